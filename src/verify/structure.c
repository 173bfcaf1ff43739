/* Step 1: everything that follows from an op's fields. It assumes nothing. */
#include "verify/verifier.h"

static const struct {
    const char *noun, *count_code, *type_code;
} kinds[] = {
    [ORD_FIELD_OPERAND] = {"operand", ORD_E_OPERAND_COUNT, ORD_E_OPERAND_TYPE},
    [ORD_FIELD_RESULT] = {"result", ORD_E_RESULT_COUNT, ORD_E_RESULT_TYPE},
    [ORD_FIELD_REGION] = {"region", ORD_E_REGION_COUNT, NULL},
    [ORD_FIELD_SUCCESSOR] = {"successor", ORD_E_SUCCESSOR_COUNT, NULL},
};

static const char *allowed_count(ord_check *check, const ord_field_list *list)
{
    if (list->fields.count - list->num_single > 1)
        return ord_check_say(check, "%zu, and as many more for each of %zu fields",
                             list->num_single, list->fields.count - list->num_single);
    for (size_t i = 0; i < list->fields.count; i++) {
        if (list->fields.items[i]->arity == ORD_VARIADIC)
            return ord_check_say(check, "at least %zu", list->num_single);
        if (list->fields.items[i]->arity == ORD_OPTIONAL)
            return ord_check_say(check, "%zu or %zu", list->num_single, list->num_single + 1);
    }
    return ord_check_say(check, "%zu", list->num_single);
}

static const char *allowed_segments(ord_check *check, const ord_op *op, ord_field_kind kind,
                                    ord_fit fit)
{
    if (fit == ORD_NO_SEGMENTS)
        return ord_check_say(check, "an array<i32> of %zu sizes",
                             op->info->by_kind[kind].fields.count);
    if (fit == ORD_WRONG_SEGMENT)
        return "1 for a single field, 0 or 1 for an optional one, and no negative size";
    return ord_check_say(check, "sizes that add up to its %zu %ss", ord_op_count(op, kind),
                         kinds[kind].noun);
}

ORD_APART static void refuse_count(ord_check *check, const ord_op *op, ord_field_kind kind,
                                   ord_fit fit)
{
    if (fit == ORD_WRONG_COUNT)
        ord_check_fail(check, op, kinds[kind].count_code,
                       ord_check_say(check, "%s count", kinds[kind].noun),
                       allowed_count(check, &op->info->by_kind[kind]),
                       ord_check_say(check, "%zu", ord_op_count(op, kind)));
    else
        ord_check_fail(check, op, ORD_E_SEGMENT_SIZES, ord_info_segments_name(op->info, kind),
                       allowed_segments(check, op, kind, fit),
                       ord_check_show(check, ord_op_segments(op, kind)));
}

ORD_INLINE bool check_count(ord_check *check, const ord_op *op, ord_field_kind kind,
                            ord_sharing *sharing)
{
    ord_fit fit = ord_op_share(op, kind, sharing);
    if (fit != ORD_FITS)
        refuse_count(check, op, kind, fit);
    return fit == ORD_FITS;
}

static void check_block_counts(ord_check *check, const ord_op *op)
{
    for (size_t i = 0; i < op->num_regions; i++) {
        const ord_field *field = ord_op_field_at(op, ORD_FIELD_REGION, i);
        size_t count = op->regions[i]->num_blocks;
        size_t exact = field->blocks == ORD_ONE_BLOCK ? 1 : field->num_blocks;
        bool at_most_one =
            field->blocks != ORD_ANY_BLOCKS || ord_op_flagged(op, ORD_HAS_GRAPH_REGIONS);
        if ((count > 1 && at_most_one) || (exact && count != exact))
            ord_check_fail(check, op, ORD_E_BLOCK_COUNT,
                           ord_check_say(check, "blocks of region #%zu ('%s')", i, field->name),
                           exact ? ord_check_say(check, "%zu", exact) : "at most 1",
                           ord_check_say(check, "%zu", count));
    }
}

const ord_trait ord_trait_no_properties = {.name = "no-properties"};

/* Returns false if the properties are of no use, so that what they lack is not reported too. */
static bool check_properties(ord_check *check, const ord_op *op)
{
    if (!op->properties)
        return true;
    bool takes_some = ord_info_takes_properties(op->info);
    if (takes_some && op->properties->kind == ORD_ATTR_DICTIONARY)
        return true;
    ord_check_fail(check, op, ORD_E_UNEXPECTED_PROPERTIES, "properties",
                   takes_some ? "a dictionary" : "none", ord_check_show(check, op->properties));
    return !takes_some;
}

/* Reports a term that has just failed to match. */
ORD_APART static void refuse(ord_check *check, const char *code, const char *subject,
                             const ord_constraint *constraint, const ord_term *term,
                             const ord_bindings *b)
{
    bool is_clash;
    const char *wanted =
        ord_match_wanted(&check->verifier->scratch, constraint, term, b, &is_clash);
    ord_check_fail(check, check->op, is_clash ? ORD_E_TYPE_MISMATCH : code, subject, wanted,
                   ord_check_show(check, term));
}

static void check_attributes(ord_check *check, const ord_op *op, ord_bindings *b)
{
    const ord_field_list *list = &op->info->by_kind[ORD_FIELD_ATTRIBUTE];
    for (size_t i = 0; i < list->fields.count; i++) {
        const ord_field *field = list->fields.items[i];
        const ord_term *attr = ord_op_field_attr(op, field);
        if (attr ? ord_field_match(field, attr, b) != ORD_NO : field->arity != ORD_SINGLE)
            continue;
        const char *subject = ord_check_say(check, "attribute '%s'", field->name);
        if (attr)
            refuse(check, ORD_E_ATTRIBUTE_KIND, subject, field->constraint, attr, b);
        else
            ord_check_fail(check, op, ORD_E_MISSING_ATTRIBUTE, subject,
                           field->constraint ? field->constraint->summary : "a value", "none");
    }
}

static void check_groups(ord_check *check, const ord_op *op, const ord_field *field, size_t count)
{
    const ord_term *attr = ord_op_peek_attr(op, field->split_by);
    const ord_field *sizes = ord_info_attribute_field(op->info, field->split_by);
    if (!attr || ord_constraint_test(sizes->constraint, attr) == ORD_NO)
        return; /* Reported as an attribute. */
    bool is_array = ord_constraint_test(&ord_is_i32_array, attr) == ORD_YES;
    int64_t total = 0, least = 0;
    for (size_t i = 0; is_array && i < attr->num_ints; i++) {
        total += attr->ints[i];
        least = ORD_MIN(least, attr->ints[i]);
    }
    if (!is_array || least < 0 || total != (int64_t)count)
        ord_check_fail(check, op, ORD_E_SEGMENT_SIZES, field->split_by,
                       ord_check_say(check, "sizes that add up to the %zu of '%s', none negative",
                                     count, field->name),
                       ord_check_show(check, attr));
}

static void check_types(ord_check *check, const ord_op *op, ord_field_kind kind,
                        ord_sharing sharing, ord_bindings *b)
{
    const ord_field_list *list = &op->info->by_kind[kind];
    ord_value *const *values = kind == ORD_FIELD_OPERAND ? op->operands : op->results;
    ord_slice slice = {0};
    for (size_t i = 0; i < list->fields.count; i++) {
        const ord_field *field = list->fields.items[i];
        ord_slice_advance(&slice, sharing, field, i);
        if (field->split_by)
            check_groups(check, op, field, slice.count);
        for (size_t at = slice.start; at < slice.start + slice.count; at++)
            if (ord_field_match(field, values[at]->type, b) == ORD_NO)
                refuse(check, kinds[kind].type_code,
                       ord_check_say(check, "%s #%zu ('%s')", kinds[kind].noun, at, field->name),
                       field->constraint, values[at]->type, b);
    }
}

static void check_arguments(ord_check *check, const ord_region *region, const ord_field *field,
                            ord_bindings *b)
{
    size_t wanted = 0, count = region->first ? region->first->num_arguments : 0;
    while (field->arguments[wanted])
        wanted++;
    /* A region that lacks its block has been reported for that. */
    if (!region->first && (field->num_blocks || field->blocks == ORD_ONE_BLOCK))
        return;
    if (count != wanted)
        ord_check_fail(check, region->op, ORD_E_REGION_ARGUMENTS,
                       ord_check_say(check, "argument count of region #%u ('%s')",
                                     (unsigned)region->index, field->name),
                       ord_check_say(check, "%zu", wanted), ord_check_say(check, "%zu", count));
    b->field = field;
    for (size_t i = 0; count == wanted && i < count; i++) {
        const ord_term *type = region->first->arguments[i]->type;
        if (ord_constraint_match(field->arguments[i], type, b) == ORD_NO)
            refuse(check, ORD_E_REGION_ARGUMENTS,
                   ord_check_say(check, "argument #%zu of region #%u ('%s')", i,
                                 (unsigned)region->index, field->name),
                   field->arguments[i], type, b);
    }
}

static void check_is_defined(ord_check *check, const ord_op *op)
{
    const ord_dialect_info *dialect =
        ord_context_dialect(op->module->context, ord_term_span(op->name));
    const ord_imported *imported = op->module->context->imported;
    if (dialect && !dialect->is_partial)
        ord_check_fail(check, op, ORD_E_UNKNOWN_OP, "definition",
                       ord_check_say(check, "one in the dialect '%s'", dialect->def->name), "none");
    else if (check->verifier->flags & ORD_VERIFY_STRICT &&
             !(imported && ord_map_get(&imported->named, ord_term_span(op->name))))
        ord_check_fail(check, op, ORD_E_UNKNOWN_OP, "definition", "a registered op", "none");
}

void ord_verify_structure(ord_check *check, const ord_op *op)
{
    if (!op->info) {
        check_is_defined(check, op);
        return;
    }
    if (!check_properties(check, op))
        return;
    ord_sharing operands, results, others;
    bool operands_fit = check_count(check, op, ORD_FIELD_OPERAND, &operands);
    bool results_fit = check_count(check, op, ORD_FIELD_RESULT, &results);
    bool regions_fit = check_count(check, op, ORD_FIELD_REGION, &others);
    if (regions_fit)
        check_block_counts(check, op);
    check_count(check, op, ORD_FIELD_SUCCESSOR, &others);
    ord_bindings b;
    ord_bindings_clear(&b);
    check_attributes(check, op, &b);
    if (operands_fit && op->info->by_kind[ORD_FIELD_OPERAND].fields.count)
        check_types(check, op, ORD_FIELD_OPERAND, operands, &b);
    if (results_fit && op->info->by_kind[ORD_FIELD_RESULT].fields.count)
        check_types(check, op, ORD_FIELD_RESULT, results, &b);
    for (size_t i = 0; regions_fit && i < op->num_regions; i++) {
        const ord_field *field = ord_op_field_at(op, ORD_FIELD_REGION, i);
        if (field->arguments)
            check_arguments(check, op->regions[i], field, &b);
    }
}
