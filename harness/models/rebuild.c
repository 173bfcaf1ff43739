/* The builder against the accessors: its parameters are the fields, and what goes in comes out. */
#include "models/model.h"
#include "report/codes.h"
#include "system/fatal.h"

typedef struct rebuilding {
    const ord_op *op;
    ord_arena arena;
    ord_random *random;
    ord_report *report;
    ord_builder *builder;
    ORD_VEC(ord_argument) arguments;
    size_t num_positional;
} rebuilding;

static ord_argument argument_of(rebuilding *r, const ord_op *op, const ord_field *field)
{
    if (field->kind == ORD_FIELD_SUCCESSOR)
        return (ord_argument)ORD_ARG_BLOCKS(ord_op_successors(op, field->name));
    if (field->kind == ORD_FIELD_OPERAND)
        return (ord_argument)ORD_ARG_VALUES(ord_op_values(op, field->name));
    ORD_VEC(const ord_term *) terms = {0};
    ord_values results =
        field->kind == ORD_FIELD_RESULT ? ord_op_values(op, field->name) : (ord_values){0};
    for (size_t i = 0; i < results.count; i++)
        ORD_PUSH(&r->arena, terms, ord_value_type(results.items[i]));
    if (field->kind == ORD_FIELD_ATTRIBUTE && ord_op_find_attr(op, field->name))
        ORD_PUSH(&r->arena, terms, ord_op_attr(op, field->name));
    return (ord_argument){ORD_GIVES_TERMS, .terms = {terms.items, terms.count}};
}

static size_t count_of(ord_argument a)
{
    return a.values.count + a.terms.count + a.blocks.count;
}

static const void *item_of(ord_argument a, size_t index)
{
    return a.values.count  ? (const void *)a.values.items[index]
           : a.terms.count ? (const void *)a.terms.items[index]
                           : (const void *)a.blocks.items[index];
}

static ord_argument in_short_form(ord_argument a)
{
    return !count_of(a)      ? (ord_argument)ORD_ARG_NONE
           : count_of(a) > 1 ? a
           : a.values.count  ? (ord_argument)ORD_ARG_VALUE(item_of(a, 0))
           : a.terms.count   ? (ord_argument)ORD_ARG_TERM(item_of(a, 0))
                             : (ord_argument)ORD_ARG_BLOCK(item_of(a, 0));
}

static void gather(rebuilding *r)
{
    const ord_op *op = r->op;
    size_t index = 0;
    bool is_by_name = false;
    for (const ord_field *field = op->info->def->fields; field->name; field++) {
        if (field->kind == ORD_FIELD_REGION)
            continue;
        ORD_MODEL_EXPECT(ord_context_parameter(op->module->context, ord_op_name(op), index++) ==
                             field,
                         NULL, "'%s' is not the next parameter", field->name);
        ord_argument argument = argument_of(r, op, field);
        bool is_default = field->marker == ORD_INFER_TYPE || (field->marker && !count_of(argument));
        if (is_default && ord_one_in(r->random, 2))
            continue;
        argument = ord_one_in(r->random, 2) ? in_short_form(argument) : argument;
        is_by_name |= field->marker || ord_one_in(r->random, 6);
        argument.name = is_by_name ? field->name : NULL;
        r->num_positional += !is_by_name;
        ORD_PUSH(&r->arena, r->arguments, argument);
    }
    ORD_MODEL_EXPECT(!ord_context_parameter(op->module->context, ord_op_name(op), index), NULL,
                     "there are more parameters than fields");
}

/* Spoils a copy of the arguments, which has room for one more. Returns words of the refusal. */
static const char *spoil(rebuilding *r, ord_argument *arguments)
{
    size_t count = r->arguments.count, at = ord_random_below(r->random, count);
    const ord_field *field =
        ord_context_parameter(r->op->module->context, ord_op_name(r->op), r->num_positional);
    switch (count ? ord_random_below(r->random, 5) : 4) {
    case 0:
        arguments[at] = (ord_argument){
            arguments[at].kind == ORD_GIVES_NONE ? ORD_GIVES_VALUE : arguments[at].kind,
            arguments[at].name, .values.count = 2, .terms.count = 2, .blocks.count = 2};
        return "field '";
    case 1:
        if (!arguments[count - 1].name)
            break;
        arguments[count] = arguments[count - 1];
        return "wanted one argument, got two";
    case 2:
        if (!field || !field->marker)
            break;
        arguments[r->num_positional] = (ord_argument)ORD_ARG_NONE;
        return "by name, as it has a marker";
    case 3:
        if (!r->num_positional)
            break;
        arguments[r->num_positional - 1].kind = 0;
        return "wanted an argument, got none";
    default:
        break;
    }
    arguments[count] = (ord_argument){ORD_GIVES_NONE, .name = "nameless"};
    return "field 'nameless'";
}

static void try_wrong_call(rebuilding *r)
{
    ord_argument *arguments = ORD_NEW(&r->arena, ord_argument, r->arguments.count + 2);
    for (size_t i = 0; i < r->arguments.count; i++)
        arguments[i] = r->arguments.items[i];
    const char *words = spoil(r, arguments);
    const ord_op *before = r->op->previous;
    ORD_MODEL_EXPECT(!ord_build(r->builder, ord_op_name(r->op), arguments) &&
                         r->op->previous == before &&
                         ord_report_says(r->report, ORD_E_BAD_CALL, words),
                     r->report, "a wrong call was not refused with \"%s\"", words);
    ord_report_clear(r->report);
}

static void compare(rebuilding *r, const ord_op *twin)
{
    for (const ord_field *field = twin->info->def->fields; field->name; field++) {
        if (field->kind == ORD_FIELD_REGION) {
            size_t count = ord_op_regions(r->op, field->name).count;
            for (size_t i = field->arity == ORD_SINGLE; i < count; i++)
                ord_build_region(r->builder, twin, field->name);
            ORD_MODEL_EXPECT(ord_op_regions(twin, field->name).count == count, r->report,
                             "'%s' has other regions", field->name);
            continue;
        }
        ord_argument given = argument_of(r, r->op, field), got = argument_of(r, twin, field);
        bool is_same = count_of(given) == count_of(got);
        for (size_t i = 0; is_same && i < count_of(given); i++)
            is_same = item_of(given, i) == item_of(got, i);
        ORD_MODEL_EXPECT(is_same, NULL, "'%s' is not what the builder was given", field->name);
    }
}

void ord_model_rebuild(ord_module *module, const ord_op *op, ord_random *random,
                       ord_model_tally *tally)
{
    rebuilding r = {op, ord_fatal_arena(), random, .report = ord_fatal_report()};
    r.builder = ord_builder_create(module, r.report);
    ORD_MODEL_EXPECT(r.builder && ord_builder_before(r.builder, op), r.report,
                     "the builder has no place");
    gather(&r);
    try_wrong_call(&r);
    ORD_PUSH(&r.arena, r.arguments, (ord_argument){0});
    const ord_op *twin = ord_build(r.builder, ord_op_name(op), r.arguments.items);
    ORD_MODEL_EXPECT(twin && ord_op_next(twin) == op, r.report, "a sound call was refused");
    compare(&r, twin);
    ORD_MODEL_EXPECT(ord_edit_erase(r.builder, twin) && !ord_op_parent(twin), r.report,
                     "an unused op was not erased");
    tally->builds++;
    tally->refused_builds++;
    ord_builder_destroy(r.builder);
    ord_report_destroy(r.report);
    ord_arena_release(&r.arena);
}
