/* The rules of an imported op that go beyond its single fields. */
#include "schema/cpp.h"
#include "schema/import.h"
#include "traits/traits.h"

/* ---- MLIR's traits on types ----
 *
 * Those of src/traits are stricter in places, as they stand in for the built-in ops' inferred
 * types too. These refuse only what the trait itself does, and know of dialects' shaped types. */

typedef ord_truth comparison(const ord_schema *schema, const ord_term *a, const ord_term *b);

struct ord_native_relation {
    const char *name, *code, *summary;
    comparison *compare; /* Of the first type with each other. */
    bool with_results;
};

static ord_truth same_type(const ord_schema *schema, const ord_term *a, const ord_term *b)
{
    (void)schema;
    return ord_terms_same(a, b);
}

static ord_truth same_element(const ord_schema *schema, const ord_term *a, const ord_term *b)
{
    const ord_term *left = ord_cpp_element_or_self(schema, a);
    const ord_term *right = ord_cpp_element_or_self(schema, b);
    return left && right ? ord_terms_same(left, right) : ORD_UNKNOWN;
}

static ord_truth same_rank(const ord_schema *schema, const ord_term *a, const ord_term *b)
{
    (void)schema;
    return ord_truth_of(!ord_type_is_ranked(a) || !ord_type_is_ranked(b) ||
                        ord_type_shape(a).count == ord_type_shape(b).count);
}

static ord_truth same_shape(const ord_schema *schema, const ord_term *a, const ord_term *b)
{
    if (!ord_cpp_element_or_self(schema, a) || !ord_cpp_element_or_self(schema, b))
        return ORD_UNKNOWN;
    if (ord_type_is_shaped(a) != ord_type_is_shaped(b) || same_rank(schema, a, b) == ORD_NO)
        return ORD_NO;
    ord_ints left = ord_type_shape(a), right = ord_type_shape(b);
    for (size_t i = 0; i < left.count && i < right.count; i++)
        if (!ord_sizes_agree(left.items[i], right.items[i]))
            return ORD_NO;
    return ORD_YES;
}

static ord_truth compatible(const ord_schema *schema, const ord_term *a, const ord_term *b)
{
    return ord_truth_both(same_element(schema, a, b), same_shape(schema, a, b));
}

#define TYPES ORD_E_TYPE_MISMATCH
#define SHAPES ORD_E_SHAPE_MISMATCH

static const struct ord_native_relation natives[] = {
    {"SameOperandsAndResultType", TYPES, "the same type for all operands and results", compatible,
     true},
    {"SameTypeOperands", TYPES, "the same type for all operands", same_type, false},
    {"SameOperandsAndResultElementType", TYPES,
     "the same element type for all operands and results", same_element, true},
    {"SameOperandsElementType", TYPES, "the same element type for all operands", same_element,
     false},
    {"SameOperandsAndResultShape", SHAPES, "the same shape for all operands and results",
     same_shape, true},
    {"SameOperandsShape", SHAPES, "the same shape for all operands", same_shape, false},
    {"SameOperandsAndResultRank", SHAPES, "the same rank for all operands and results", same_rank,
     true},
    {"Elementwise", SHAPES, "one kind and shape for all but scalar operands", NULL, true},
};

static const ord_term *type_at(const ord_op *op, size_t index)
{
    return ord_value_at(op, index)->type;
}

static ord_truth test_elementwise(const ord_schema *schema, const ord_op *op)
{
    const ord_term *model = NULL;
    ord_truth all = ORD_YES;
    for (size_t i = 0; i < (size_t)op->num_operands + op->num_results; i++) {
        const ord_term *type = type_at(op, i);
        /* Versions of MLIR differ on which other shaped types count. */
        if (!ord_cpp_element_or_self(schema, type) || ord_type_is_memref(type))
            return ORD_UNKNOWN;
        if (i < op->num_operands && !model && ord_type_is_mappable(type))
            model = type;
        if (i < op->num_operands && !ord_type_is_mappable(type))
            continue;
        if (model ? type->kind != model->kind || same_shape(schema, model, type) == ORD_NO
                  : ord_type_is_mappable(type))
            all = ORD_NO;
    }
    return all;
}

static ord_truth test_native(const ord_op_relation *relation, const ord_op *op)
{
    const struct ord_native_relation *native = relation->native;
    if (!native->compare)
        return test_elementwise(relation->schema, op);
    size_t count = (size_t)op->num_operands + (native->with_results ? op->num_results : 0);
    ord_truth all = ORD_YES;
    for (size_t i = 1; op->num_operands && i < count && all != ORD_NO; i++)
        all =
            ord_truth_both(all, native->compare(relation->schema, type_at(op, 0), type_at(op, i)));
    return all;
}

/* ---- Relations ---- */

bool ord_relation_of(ord_arena *arena, const ord_schema *schema, const ord_schema_op *op,
                     const ord_schema_trait *trait, ord_op_relation *relation)
{
    *relation = (ord_op_relation){.schema = schema};
    if (trait->kind == ORD_RELATION) {
        relation->code = TYPES;
        relation->summary = ord_format(
            arena, "that %s",
            ord_excerpt(arena, ord_span_of(*trait->summary ? trait->summary : "it holds")));
        relation->predicate = ord_cpp_read_relation(arena, schema, op, trait->predicate);
    }
    for (size_t i = 0; trait->kind == ORD_NATIVE_TRAIT && i < ORD_COUNT(natives); i++)
        if (strcmp(trait->name, natives[i].name) == 0)
            *relation =
                (ord_op_relation){natives[i].code, natives[i].summary, schema, NULL, &natives[i]};
    return relation->code;
}

static bool breaks(const ord_op *op, const ord_op_relation *relation)
{
    return (relation->predicate ? ord_cpp_test_op(relation->predicate, op)
                                : test_native(relation, op)) == ORD_NO;
}

static const char *show_types(ord_check *check, ord_value *const *values, size_t count)
{
    enum { MOST_SHOWN = 8 };
    const char *text = "";
    for (size_t i = 0; i < count && i <= MOST_SHOWN; i++)
        text = ord_check_say(check, "%s%s%s", text, i ? ", " : "",
                             i < MOST_SHOWN ? ord_check_show(check, values[i]->type) : "...");
    return text;
}

void ord_verify_relation(ord_check *check, const ord_op *op)
{
    const ord_op_relation *relation = ord_check_data(check);
    if (breaks(op, relation))
        ord_check_fail(check, op, relation->code, "fields", relation->summary,
                       ord_check_say(check, "(%s) -> (%s)",
                                     show_types(check, op->operands, op->num_operands),
                                     show_types(check, op->results, op->num_results)));
}

bool ord_has_relations(const ord_op_info *info)
{
    for (size_t i = 0; info && i < info->checks.count; i++)
        if (info->checks.items[i].run == ord_verify_relation)
            return true;
    return false;
}

const ord_op_relation *ord_broken_relation(const ord_op *op)
{
    for (size_t i = 0; op->info && i < op->info->checks.count; i++) {
        const ord_planned_check *check = &op->info->checks.items[i];
        if (check->run == ord_verify_relation && breaks(op, check->trait->data))
            return check->trait->data;
    }
    return NULL;
}

/* ---- Regions ---- */

static const ord_imported_rule *rule_of_region(const ord_op *op, size_t region)
{
    const ord_trait *trait =
        ord_is_imported(op->info) ? ord_info_trait(op->info, ORD_REGION_RULES) : NULL;
    const ord_field *field = trait ? ord_op_field_at(op, ORD_FIELD_REGION, region) : NULL;
    for (size_t i = 0; field && i < op->info->by_kind[ORD_FIELD_REGION].fields.count; i++)
        if (op->info->by_kind[ORD_FIELD_REGION].fields.items[i] == field)
            return ((const ord_imported_rule *const *)trait->data)[i];
    return NULL;
}

bool ord_region_rule_refuses(const ord_op *op, size_t region, size_t num_blocks)
{
    const ord_imported_rule *rule = rule_of_region(op, region);
    return rule && ord_cpp_test_blocks(rule->predicate, num_blocks) == ORD_NO;
}

void ord_verify_region_rules(ord_check *check, const ord_op *op)
{
    for (size_t i = 0; i < op->num_regions; i++)
        if (ord_region_rule_refuses(op, i, op->regions[i]->num_blocks))
            ord_check_fail(check, op, ORD_E_BLOCK_COUNT,
                           ord_check_say(check, "blocks of region #%zu", i),
                           rule_of_region(op, i)->summary,
                           ord_check_say(check, "%u", (unsigned)op->regions[i]->num_blocks));
}
