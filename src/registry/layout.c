/* Dividing an op's operands, results, regions and successors among its fields. */
#include "registry/registry.h"
#include "schema/schema.h"

const ord_field *ord_info_field(const ord_op_info *info, ord_field_kind kind, const char *name)
{
    for (size_t i = 0; info && i < info->by_kind[kind].fields.count; i++)
        if (ord_text_is(info->by_kind[kind].fields.items[i]->name, name))
            return info->by_kind[kind].fields.items[i];
    return NULL;
}

const ord_field *ord_info_value_field(const ord_op_info *info, const char *name)
{
    const ord_field *operand = ord_info_field(info, ORD_FIELD_OPERAND, name);
    return operand ? operand : ord_info_field(info, ORD_FIELD_RESULT, name);
}

const ord_field *ord_info_attribute_field(const ord_op_info *info, const char *name)
{
    return ord_info_field(info, ORD_FIELD_ATTRIBUTE, name);
}

/* It is no attribute to MLIR, which reads it from `<{...}>` alone. */
static bool is_property(const ord_op_info *info, const ord_field *field)
{
    return info->imported && info->imported->fields.items[field - info->def->fields].is_property;
}

const ord_term *ord_op_field_attr(const ord_op *op, const ord_field *field)
{
    if (!is_property(op->info, field))
        return ord_op_peek_attr(op, field->name);
    return op->properties ? ord_attr_lookup(op->properties, field->name) : NULL;
}

bool ord_info_discards(const ord_op_info *info, const char *name)
{
    if (!ord_is_imported(info))
        return false;
    for (ord_field_kind kind = ORD_FIELD_OPERAND; kind <= ORD_FIELD_RESULT; kind++) {
        const char *segments = ord_info_segments_name(info, kind);
        if (segments && strcmp(segments, name) == 0)
            return false;
    }
    return !ord_info_attribute_field(info, name);
}

const char *ord_info_segments_name(const ord_op_info *info, ord_field_kind kind)
{
    const ord_field_list *list = &info->by_kind[kind];
    if (list->sizing ? list->sizing == ORD_SIZES_EVEN : list->fields.count - list->num_single < 2)
        return NULL;
    return kind == ORD_FIELD_OPERAND ? "operandSegmentSizes" : "resultSegmentSizes";
}

bool ord_info_takes_properties(const ord_op_info *info)
{
    return !(info->flags & ORD_TAKES_NO_PROPERTIES) &&
           (info->by_kind[ORD_FIELD_ATTRIBUTE].fields.count ||
            ord_info_segments_name(info, ORD_FIELD_OPERAND) ||
            ord_info_segments_name(info, ORD_FIELD_RESULT));
}

const ord_term *ord_op_segments(const ord_op *op, ord_field_kind kind)
{
    const ord_term *sizes = ord_op_peek_attr(op, ord_info_segments_name(op->info, kind));
    /* MLIR still reads the spelling that it used before properties. */
    return sizes || ord_op_flagged(op, ORD_TAKES_NO_PROPERTIES)
               ? sizes
               : ord_op_peek_attr(op, kind == ORD_FIELD_OPERAND ? "operand_segment_sizes"
                                                                : "result_segment_sizes");
}

static bool allows(const ord_field *field, int64_t count)
{
    return count == 1 || (count == 0 && field->arity != ORD_SINGLE) ||
           (count > 1 && field->arity == ORD_VARIADIC);
}

static ord_fit fit_segments(const ord_op *op, ord_field_kind kind, ord_sharing *sharing)
{
    const ord_field_list *list = &op->info->by_kind[kind];
    const ord_term *sizes = ord_op_segments(op, kind);
    /* In MLIR the sizes default to zeros, where they are a property. */
    if (!sizes && !list->num_single && !ord_op_count(op, kind) &&
        !ord_op_flagged(op, ORD_TAKES_NO_PROPERTIES))
        return ORD_FITS;
    if (!sizes || ord_constraint_test(&ord_is_i32_array, sizes) == ORD_NO ||
        sizes->num_ints != list->fields.count)
        return ORD_NO_SEGMENTS;
    sharing->sizes = sizes->ints;
    int64_t total = 0;
    for (size_t i = 0; i < list->fields.count; i++) {
        if (!allows(list->fields.items[i], sizes->ints[i]))
            return ORD_WRONG_SEGMENT;
        total += sizes->ints[i];
    }
    return total == (int64_t)ord_op_count(op, kind) ? ORD_FITS : ORD_WRONG_SEGMENT_TOTAL;
}

ord_fit ord_op_share_varying(const ord_op *op, ord_field_kind kind, ord_sharing *sharing)
{
    const ord_field_list *list = &op->info->by_kind[kind];
    if (ord_info_segments_name(op->info, kind))
        return fit_segments(op, kind, sharing);
    int64_t spare = (int64_t)ord_op_count(op, kind) - (int64_t)list->num_single;
    int64_t varying = (int64_t)(list->fields.count - list->num_single);
    if (varying > 1) {
        if (spare % varying)
            return ORD_WRONG_COUNT;
        spare /= varying;
    }
    sharing->spare = (size_t)spare;
    bool fits = spare == 0;
    for (size_t i = 0; !fits && i < list->fields.count; i++)
        fits = list->fields.items[i]->arity != ORD_SINGLE && allows(list->fields.items[i], spare);
    return fits ? ORD_FITS : ORD_WRONG_COUNT;
}

/* Stops at `wanted`, or if that is NULL at the field that holds `index`. */
static const ord_field *locate(const ord_op *op, ord_field_kind kind, const ord_field *wanted,
                               size_t index, ord_slice *slice)
{
    ord_sharing sharing;
    if (!op->info || ord_op_share(op, kind, &sharing) != ORD_FITS)
        return NULL;
    const ord_field_list *list = &op->info->by_kind[kind];
    *slice = (ord_slice){0};
    for (size_t i = 0; i < list->fields.count; i++) {
        const ord_field *field = list->fields.items[i];
        ord_slice_advance(slice, sharing, field, i);
        if (wanted ? field == wanted : index < slice->start + slice->count)
            return field;
    }
    return NULL;
}

bool ord_op_field_slice(const ord_op *op, const ord_field *field, ord_slice *slice)
{
    return locate(op, field->kind, field, 0, slice) != NULL;
}

const ord_field *ord_op_field_at(const ord_op *op, ord_field_kind kind, size_t index)
{
    ord_slice slice;
    return locate(op, kind, NULL, index, &slice);
}
