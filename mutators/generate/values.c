/* Recipes for ops that compute values: those derived from the registry, casts, and calls. */
#include "generate/generator.h"
#include "traits/traits.h"

/* Do the fields and the traits say all that there is to know? */
static bool is_derivable(const ord_op_info *info)
{
    /* Their verifiers ask for a mask in the shape of the values, which is what is made below. */
    bool is_known = ord_name_is_listed(ORD_NAMES("arith.cmpi", "arith.cmpf", "arith.select"),
                                       info->def->name) ||
                    (!info->def->checks[0].run && !info->def->checks[1].run);
    for (const ord_trait *const *trait = info->def->traits; trait && *trait; trait++)
        is_known &=
            *trait == &ord_trait_elementwise || *trait == &ord_trait_same_operands_and_result_type;
    for (const ord_field *field = info->def->fields; field && field->name; field++)
        is_known &= field->kind <= ORD_FIELD_ATTRIBUTE && !field->split_by;
    return is_known && info->origin == ORD_FROM_CORE &&
           !ord_info_segments_name(info, ORD_FIELD_OPERAND) &&
           !ord_info_segments_name(info, ORD_FIELD_RESULT);
}

static const ord_term *draw_base_type(ord_generator *g, const ord_op_info *info)
{
    const ord_field *leader = NULL;
    for (const ord_field *field = info->def->fields; field && field->name; field++)
        if (field->kind != ORD_FIELD_ATTRIBUTE &&
            (!leader || (field->variable && !leader->variable)))
            leader = field;
    const ord_constraint *constraint = leader ? leader->constraint : NULL;
    size_t at = ord_gen_below(g, g->visible.count);
    if (at < g->visible.count &&
        ord_constraint_test(constraint, g->visible.items[at]->type) == ORD_YES)
        return g->visible.items[at]->type;
    return ord_draw(g->e, ord_random_type, constraint, ORD_YES);
}

/* The base type wherever it is allowed, so that variables and sameness hold. */
static const ord_term *type_for(ord_generator *g, const ord_op_info *info, const ord_field *field,
                                const ord_term *base)
{
    const ord_term *bit = ord_int_type(g->e, 1),
                   *mask = ord_make_with_element(g->e->module, base, bit);
    if (ord_constraint_test(field->constraint, base) == ORD_YES)
        return base;
    if (field->variable || ord_info_trait(info, ord_trait_same_operands_and_result_type.name))
        return NULL;
    if (ord_info_trait(info, ord_trait_elementwise.name))
        return ord_constraint_test(field->constraint, mask) == ORD_YES ? mask : NULL;
    return ord_draw(g->e, ord_random_type, field->constraint, ORD_YES);
}

static void make_from_definition(ord_generator *g, const ord_op_info *info)
{
    const ord_term *base = draw_base_type(g, info);
    const ord_field *fields = info->def->fields;
    size_t count = 0;
    while (fields && fields[count].name)
        count++;
    const ord_term **terms = ORD_NEW(g->e->scratch, const ord_term *, count);
    ord_value_list operands = {0};
    for (size_t i = 0; base && i < count; i++) {
        if (fields[i].arity != ORD_SINGLE && ord_one_in(g->e->random, 2))
            continue;
        terms[i] = fields[i].kind == ORD_FIELD_ATTRIBUTE
                       ? ord_draw(g->e, ord_random_attribute, fields[i].constraint, ORD_YES)
                       : type_for(g, info, &fields[i], base);
        if (!terms[i] && fields[i].arity == ORD_SINGLE)
            return;
        if (terms[i] && fields[i].kind == ORD_FIELD_OPERAND)
            ORD_PUSH(g->e->scratch, operands, ord_gen_value(g, terms[i]));
    }
    if (!base)
        return;
    ord_op *op = ord_gen_op(g, info->def->name, (ord_operands){operands.items, operands.count});
    for (size_t i = 0; i < count; i++) {
        if (terms[i] && fields[i].kind == ORD_FIELD_RESULT)
            ord_gen_result(g, op, terms[i]);
        else if (fields[i].kind == ORD_FIELD_ATTRIBUTE)
            ord_op_set_attr(op, fields[i].name, terms[i]);
    }
}

static void make_derived(ord_generator *g)
{
    enum { TRIES = 32 };
    const ord_context *context = g->e->module->context;
    for (int i = 0; i < TRIES; i++) {
        const ord_op_info *info = context->ops.items[ord_gen_below(g, context->ops.count)];
        if (ord_subject_has(g->subject, info->def->name) && is_derivable(info)) {
            make_from_definition(g, info);
            return;
        }
    }
}

static const ord_term *scalar_named(ord_generator *g, const char *name)
{
    if (strcmp(name, "index") == 0)
        return ord_make_index_type(g->e->module);
    return name[0] == 'f' ? ord_float_type(g->e, name)
                          : ord_int_type(g->e, name[1] == '8' ? 8 : 32);
}

static void make_cast(ord_generator *g)
{
    static const char *const casts[][3] = {
        {"arith.extsi", "i8", "i32"},           {"arith.extui", "i8", "i32"},
        {"arith.trunci", "i32", "i8"},          {"arith.extf", "f16", "f32"},
        {"arith.truncf", "f64", "f32"},         {"arith.sitofp", "i32", "f32"},
        {"arith.uitofp", "i8", "f64"},          {"arith.fptosi", "f32", "i32"},
        {"arith.fptoui", "f64", "i8"},          {"arith.index_cast", "i32", "index"},
        {"arith.index_castui", "index", "i32"}, {"arith.bitcast", "f32", "i32"},
    };
    const char *const *cast = ORD_PICK(g->e->random, casts);
    const ord_term *from = scalar_named(g, cast[1]);
    if (ord_one_in(g->e->random, 3))
        from =
            ord_shaped_type(g->e, ord_one_in(g->e->random, 2) ? ORD_TYPE_VECTOR : ORD_TYPE_TENSOR,
                            ORD_INTS(4), from);
    ord_op *op = ord_gen_op(g, cast[0], ORD_USING(ord_gen_value(g, from)));
    ord_gen_result(g, op, ord_make_with_element(g->e->module, from, scalar_named(g, cast[2])));
}

static void make_call(ord_generator *g)
{
    if (!g->functions.count)
        return;
    const ord_op *callee = g->functions.items[ord_gen_below(g, g->functions.count)];
    const ord_term *type = ord_op_peek_attr(callee, "function_type");
    const ord_term *ref = ord_reference_to(callee);
    ord_operands arguments = ord_gen_values(g, ord_type_inputs(type));
    ord_op *call;
    if (ord_one_in(g->e->random, 4)) {
        ord_op *address = ord_gen_op(g, "func.constant", ORD_NOTHING);
        ord_op_set_attr(address, "value", ref);
        ord_value *function = ord_gen_result(g, address, type);
        call = ord_gen_op(g, "func.call_indirect", arguments);
        ord_op_splice_operands(call, 0, 0, &function, 1);
    } else {
        call = ord_gen_op(g, "func.call", arguments);
        ord_op_set_attr(call, "callee", ref);
    }
    ord_gen_results(g, call, ord_type_results(type));
}

static void make_conversion(ord_generator *g)
{
    ord_op *op =
        ord_gen_op(g, "builtin.unrealized_conversion_cast", ord_gen_values(g, ord_gen_types(g, 2)));
    ord_gen_result(g, op, ord_random_type(g->e));
}

static const ord_recipe rows[] = {
    {NULL, 24, make_derived},
    {"arith", 6, make_cast},
    {"func", 8, make_call},
    {"builtin", 1, make_conversion},
};

const ord_recipe_table ord_value_recipes = {rows, ORD_COUNT(rows)};
