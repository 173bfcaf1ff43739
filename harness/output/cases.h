/* Results for CI services: one list of cases, written as SARIF or as JUnit. */
#ifndef ORD_HARNESS_OUTPUT_CASES_H
#define ORD_HARNESS_OUTPUT_CASES_H

#include "support/buffer.h"

typedef enum ord_case_result {
    ORD_CASE_PASSED,
    ORD_CASE_FAILED,
    ORD_CASE_KNOWN,  /* It fails, and the user has accepted that. */
    ORD_CASE_FIXED,  /* It once failed. */
    ORD_CASE_SKIPPED /* It was not put to the test. */
} ord_case_result;

typedef struct ord_case {
    const char *suite, *name; /* The cases of a suite stand together. */
    ord_case_result result;
    const char *rule; /* A diagnostic code or a kind of finding; NULL if nothing has failed. */
    const char *message;
    const char *signature; /* The same in every run, or NULL. */
    const char *path;      /* NULL if it is about no file. */
    unsigned line, column; /* 0 if unknown. A column counts characters. */
    ord_span log;
} ord_case;
typedef ORD_VEC(ord_case) ord_cases;

/* All three write to the standard output. */
void ord_show_cases_as_sarif(ord_arena *arena, ord_cases cases);
void ord_show_cases_as_junit(ord_arena *arena, ord_cases cases);

/* `format` is "sarif" or "junit". */
static inline void ord_show_cases(ord_arena *arena, ord_cases cases, const char *format)
{
    (strcmp(format, "sarif") == 0 ? ord_show_cases_as_sarif : ord_show_cases_as_junit)(arena,
                                                                                       cases);
}

#endif
