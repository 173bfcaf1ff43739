/* Schemas merge, and their references by C++ name reach from one to another. */
#include "schema/fixture.h"
#include "system/fatal.h"

#include <setjmp.h>

#include <cmocka.h>

static const char first[] =
    "\xEF\xBB\xBF{'format':1,'new':0,'dialects':[{'name':'b','spellings':['!b.x']}],\r\n"
    "'rules':[{'predicate':'p'}],"
    "'traits':[{'name':'HasParent','arguments':['TopOp','a::TopOp','ModuleOp','FarOp']}],"
    "'terms':[{'class':'n::b::T','dialect':'b','parameters':[{'class':'a::E'},{'class':'E'}]}],"
    "'ops':[{'name':'b.top','class':'n::b::TopOp','operands':[{'rule':0}]},"
    "{'name':'b.in','class':'n::b::InOp','traits':[0]}]}";

static const char second[] =
    "{'format':1,'dialects':[{'name':'b','spellings':['!b.x','!b.y']},{'name':'a'}],"
    "'enums':[{'class':'n::a::E','attribute_class':'n::a::EAttr','width':32,'cases':[['e',7]]}],"
    "'rules':[{'predicate':'q','enum':0},{'predicate':'p'}],"
    "'ops':[{'name':'b.top','class':'n::b::TopOp','verifier':true},"
    "{'name':'a.top','class':'n::a::TopOp','results':[{'rule':0},{'rule':1}]}]}";

static void schemas_merge(void **state)
{
    (void)state;
    ord_arena arena = ord_fatal_arena();
    ord_schema *schema = ord_schema_create(&arena);
    add_definitions(schema, first);
    add_definitions(schema, second);

    assert_int_equal(schema->ops.count, 3);
    assert_string_equal(schema->ops.items[0]->name, "a.top");
    assert_string_equal(schema->dialects.items[0]->name, "a");
    assert_int_equal(schema->dialects.items[1]->spellings.count, 2);
    const ord_schema_op *a = schema->ops.items[0],
                        *b = ord_schema_op_named(schema, ord_span_of("b.top"));
    assert_false(b->has_verifier);
    assert_ptr_equal(a->fields.items[1].rule, b->fields.items[0].rule);
    assert_int_equal(a->fields.items[0].rule->index, 1);

    ord_words parents =
        ord_schema_trait_of(ord_schema_op_named(schema, ord_span_of("b.in")), "HasParent")
            ->arguments;
    const char *wanted[] = {"b.top", "a.top", "builtin.module", "FarOp"};
    for (size_t i = 0; i < ORD_COUNT(wanted); i++)
        assert_string_equal(parents.items[i], wanted[i]);

    const ord_schema_enum *e = ord_map_get(&schema->enums_by_class, ord_span_of("n::a::EAttr"));
    assert_int_equal(e->cases.items[0].value, 7);
    assert_ptr_equal(a->fields.items[0].rule->enumeration, e);
    assert_ptr_equal(schema->terms.items[0]->parameters.items[0].enumeration, e);
    assert_null(schema->terms.items[0]->parameters.items[1].enumeration);
    ord_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(schemas_merge)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
