/* A module with a builder on it, and assertions about what it prints and refuses. */
#ifndef TESTS_BUILDER_FIXTURE_H
#define TESTS_BUILDER_FIXTURE_H

#include "verify/fixture.h"

#include <ordeal/build.h>

typedef struct text {
    char bytes[1 << 14];
    size_t length;
} text;

static ord_module *module;
static ord_builder *builder;

static inline void add_text(void *user, const char *bytes, size_t length)
{
    text *out = user;
    assert_true(out->length + length < sizeof out->bytes);
    memcpy(out->bytes + out->length, bytes, length);
    out->length += length;
    out->bytes[out->length] = '\0';
}

static inline text printed(const ord_module *which)
{
    text out = {0};
    assert_int_equal(ord_module_print(which, add_text, &out), ORD_OK);
    return out;
}

static inline ord_module *parse_in(const ord_context *where, const char *source)
{
    ord_module *parsed;
    ord_status status =
        ord_module_parse(where, (ord_source){source, strlen(source), 1}, report, &parsed);
    if (status != ORD_OK)
        fail_msg("%s", ord_report_diagnostic(report, 0)->message);
    return parsed;
}

static inline void close_module(void)
{
    ord_builder_destroy(builder);
    ord_module_destroy(module);
    builder = NULL;
    module = NULL;
}

/* An empty one for NULL. */
static inline void open_module(const char *source)
{
    close_module();
    module = source ? parse_in(context, source) : ord_module_create_empty(context);
    builder = ord_builder_create(module, report);
    assert_non_null(builder);
}

static inline int close_and_tear_down(void **state)
{
    close_module();
    return tear_down(state);
}

#define MODULE_CASE(name) cmocka_unit_test_setup_teardown(name, set_up, close_and_tear_down)

static inline const ord_term *term(const char *source)
{
    const ord_term *built = ord_build_term(builder, source);
    assert_non_null(built);
    return built;
}

static inline const ord_op *first_in(const ord_op *op)
{
    const ord_block *block = ord_op_num_regions(op) ? ord_region_entry(ord_op_region(op, 0)) : NULL;
    return block ? ord_block_first_op(block) : NULL;
}

/* The op that has `{id = "ID"}`, among those in the entry blocks of first regions. */
static inline const ord_op *find_op(const ord_module *where, const char *id)
{
    for (const ord_op *op = ord_module_root(where); op;) {
        const ord_term *own = ord_op_find_attr(op, "id");
        if (own && strcmp(ord_term_text(own), id) == 0)
            return op;
        const ord_op *next = first_in(op);
        for (; !next && op; op = ord_op_parent(op))
            next = ord_op_next(op);
        op = next;
    }
    return NULL;
}

static inline const ord_op *op_at(const char *id)
{
    const ord_op *op = find_op(module, id);
    assert_non_null(op);
    return op;
}

static inline const ord_value *value_at(const char *id)
{
    return ord_op_result(op_at(id), 0);
}

static inline void assert_holds(const char *whole, const char *part)
{
    if (!strstr(whole, part))
        fail_msg("no \"%s\" in: %s", part, whole);
}

static inline void assert_prints(const char *part)
{
    text all = printed(module);
    assert_holds(all.bytes, part);
}

/* The module prints just as that source does. */
static inline void assert_module(const char *source)
{
    ord_module *expected = parse_in(context, source);
    text wanted = printed(expected), actual = printed(module);
    ord_module_destroy(expected);
    assert_string_equal(actual.bytes, wanted.bytes);
}

static inline void assert_valid(void)
{
    ord_status status = ord_module_verify(module, 0, report);
    assert_string_equal(errors(), "");
    assert_int_equal(status, ORD_OK);
}

/* The report's one diagnostic has that code, and names the culprit and the fix. It is cleared. */
static inline void assert_report(const char *code, const char *culprit, const char *fix)
{
    assert_int_equal(ord_report_num_diagnostics(report), 1);
    const ord_diagnostic *diagnostic = ord_report_diagnostic(report, 0);
    assert_holds(diagnostic->message, culprit);
    assert_holds(diagnostic->message, fix);
    assert_string_equal(diagnostic->code, code);
    assert_null(strchr(diagnostic->message, '\n'));
    ord_report_clear(report);
}

static text before_call, after_call;

static inline void assert_nothing_done(bool succeeded, const char *culprit, const char *fix)
{
    assert_false(succeeded);
    assert_report("bad-call", culprit, fix);
    after_call = printed(module);
    assert_string_equal(after_call.bytes, before_call.bytes);
    assert_int_equal(ord_builder_status(builder), ORD_INVALID);
}

#define assert_refused(call, culprit, fix)                                                         \
    (before_call = printed(module), assert_nothing_done(call, culprit, fix))

#define LIST(type, item, ...)                                                                      \
    ((type){(const item *[]){__VA_ARGS__}, sizeof((const item *[]){__VA_ARGS__}) / sizeof(void *)})
#define VALUES(...) LIST(ord_values, ord_value, __VA_ARGS__)
#define TERMS(...) LIST(ord_terms, ord_term, __VA_ARGS__)
#define BLOCKS(...) LIST(ord_blocks, ord_block, __VA_ARGS__)
#define NO_TERMS ((ord_terms){NULL, 0})

#endif
