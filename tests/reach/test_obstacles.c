/* The breeder against a verifier that dies, and on definitions that are odd or leave things out. */
#include "reach/reach.h"
#include "schema/fixture.h"
#include "system/fatal.h"

#include <setjmp.h>

#include <cmocka.h>

/* m.knot is its own terminator, though not marked as one. */
static const char definitions[] =
    "{'format':1,'rules':[{'predicate':'isa<::mlir::FlatSymbolRefAttr>($_self)'},"
    "{'predicate':'true'}],"
    "'traits':[{'name':'SingleBlockImplicitTerminator','arguments':['m.knot']}],'ops':["
    "{'name':'m.call','attributes':[{'name':'callee','rule':0}]},"
    "{'name':'m.knot','regions':[{'rule':1},{'rule':1},{'rule':1}],'traits':[0]}]}";

/* How many of the op's specimens have the text, if each of the others kills the target. */
static size_t count_survivors(size_t op, size_t rounds, const char *text)
{
    ord_arena arena = ord_fatal_arena();
    ord_context *context = ord_context_create();
    ord_schema *schema = ord_schema_create(&arena);
    add_definitions(schema, definitions);
    ord_breeder *b = ord_breeder_create(
        (ord_breeding){context, schema, {0}, &(ord_tool_facts){0}, &(ord_random){1}});
    size_t survivors = 0;
    for (size_t i = 0; i < rounds; i++) {
        ord_offspring offspring = ord_breed(b, schema->ops.items[op], &arena);
        ord_query query = {offspring.text,
                           .reply = ord_span_find(offspring.text, text) ? ORD_ACCEPTED : ORD_DIED};
        ord_breeder_learn(b, offspring.specimen, &query,
                          ord_depth_of(&arena, &query, schema->ops.items[op]->name), &arena);
        survivors += query.reply == ORD_ACCEPTED;
    }
    ord_breeder_destroy(b);
    ord_context_destroy(context);
    ord_arena_release(&arena);
    return survivors;
}

static void gives_a_deadly_call_a_function(void **state)
{
    (void)state;
    assert_in_range(count_survivors(0, 40, "sym_name = \"s\", sym_visibility"), 10, 39);
}

static void ends_an_op_that_ends_itself(void **state)
{
    (void)state;
    assert_int_equal(count_survivors(1, 200, "\"m.knot\""), 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(gives_a_deadly_call_a_function),
                                       cmocka_unit_test(ends_an_op_that_ends_itself)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
