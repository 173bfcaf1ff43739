/* Telling one death from another, by what the process wrote. */
#ifndef ORD_HARNESS_TRIAGE_CRASH_H
#define ORD_HARNESS_TRIAGE_CRASH_H

#include "oracles/verdict.h"
#include "system/ending.h"

typedef struct ord_death {
    ord_ending ending;
    ord_limits limits;
    ord_span log;
    ord_span input;    /* A tool shows lines of it, which may look like anything. */
    const char *place; /* What it was doing, for when there is no stack; may be NULL. */
} ord_death;

/* Whether the run counts as a death: a signal, an overrun, or a report in its log. A sanitizer or
 * a fatal error may end a tool with any exit status. */
bool ord_has_died(const ord_death *death);

/* The crash, hang or memory finding. docs/reference/triage.md says how it is signed. */
ord_verdict ord_judge_death(const ord_death *death);

#endif
