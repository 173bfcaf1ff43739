/* A context for test dialects, and checks that write down when they run.
 *
 * A check is known as `ID.LABEL`: ID is its op's `id` attribute. It fails if its op has an
 * attribute named `fail_LABEL`, and then that name is its code. */
#ifndef TESTS_VERIFY_FIXTURE_H
#define TESTS_VERIFY_FIXTURE_H

#include <ordeal/define.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

enum { LIST_SIZE = 1024 };

static ord_context *context;
static ord_report *report;
static char ran[LIST_SIZE];

static inline int set_up(void **state)
{
    (void)state;
    context = ord_context_create();
    report = ord_report_create();
    return !context || !report;
}

static inline int tear_down(void **state)
{
    (void)state;
    ord_report_destroy(report);
    ord_context_destroy(context);
    return 0;
}

#define TEST(name) static void name(void **state __attribute__((unused)))
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

/* Adds a word to a list. What does not fit is dropped, which no expected list survives. */
static inline ORD_PRINTF(2, 3) void add_word(char list[LIST_SIZE], const char *format, ...)
{
    size_t length = strlen(list);
    if (length && length + 1 < LIST_SIZE)
        list[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(list + length, LIST_SIZE - length, format, arguments);
    va_end(arguments);
}

static inline void record(ord_check *check, const ord_op *op, const char *label)
{
    const ord_term *id = ord_op_find_attr(op, "id");
    add_word(ran, "%s.%s", id ? ord_term_text(id) : "", label);
    const char *flag = ord_check_say(check, "fail_%s", label);
    if (ord_op_find_attr(op, flag))
        ord_check_fail(check, op, flag, label, "a pass", "a failure");
}

/* The labels of a trait's checks are its data, and its data with a suffix. */
static inline void before(ord_check *check, const ord_op *op)
{
    record(check, op, ord_check_data(check));
}

static inline void after(ord_check *check, const ord_op *op)
{
    record(check, op, ord_check_say(check, "%s_after", (const char *)ord_check_data(check)));
}

static inline void whole(ord_check *check, const ord_op *op)
{
    record(check, op, ord_check_say(check, "%s_whole", (const char *)ord_check_data(check)));
}

static inline void own(ord_check *check, const ord_op *op)
{
    record(check, op, "own");
}

static inline void own_after(ord_check *check, const ord_op *op)
{
    record(check, op, "own_after");
}

// clang-format off
#define NAMED(label) .name = label, .data = label
#define BEFORE .checks = {{ORD_BEFORE_NESTED, before}}
#define AFTER .checks = {{ORD_AFTER_NESTED, after}}
#define BOTH .checks = {{ORD_BEFORE_NESTED, before}, {ORD_AFTER_NESTED, after}}
#define OWN .checks = {{ORD_BEFORE_NESTED, own}, {ORD_AFTER_NESTED, own_after}}
// clang-format on

static inline void define(const ord_op_def *def)
{
    assert_int_equal(ord_context_register(context, def, report), ORD_OK);
}

static inline void verify(const char *text)
{
    ord_report_clear(report);
    ran[0] = '\0';
    ord_module *module;
    assert_int_equal(
        ord_module_parse(context, (ord_source){text, strlen(text), 1}, report, &module), ORD_OK);
    ord_status status = ord_module_verify(module, 0, report);
    ord_module_destroy(module);
    assert_int_equal(status, ord_report_num_diagnostics(report) ? ORD_INVALID : ORD_OK);
}

/* The diagnostics in their order, each as `LINE:CODE`. */
static inline const char *errors(void)
{
    static char list[LIST_SIZE];
    list[0] = '\0';
    const ord_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = ord_report_diagnostic(report, i)); i++)
        add_word(list, "%u:%s", (unsigned)diagnostic->at.line, diagnostic->code);
    return list;
}

/* The skips in their order, each as `LINE:CHECK<LINE:CAUSE`. */
static inline const char *skips(void)
{
    static char list[LIST_SIZE];
    list[0] = '\0';
    const ord_skip *skip;
    for (size_t i = 0; (skip = ord_report_skip(report, i)); i++)
        add_word(list, "%u:%s<%u:%s", (unsigned)skip->at.line, skip->check,
                 (unsigned)skip->cause_at.line, skip->cause_check);
    return list;
}

#define assert_outcome(wanted_ran, wanted_errors, wanted_skips)                                    \
    do {                                                                                           \
        assert_string_equal(ran, wanted_ran);                                                      \
        assert_string_equal(errors(), wanted_errors);                                              \
        assert_string_equal(skips(), wanted_skips);                                                \
    } while (0)

#endif
