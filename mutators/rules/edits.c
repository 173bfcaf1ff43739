/* Edits that break the rules of several dialects. */
#include "rules/rules.h"

ord_value **ord_field_slot(ord_op *op, const char *field)
{
    const ord_field *found = ord_info_value_field(op->info, field);
    ord_slice slice = {0};
    ord_op_field_slice(op, found, &slice);
    if (!slice.count)
        return NULL;
    return (found->kind == ORD_FIELD_OPERAND ? op->operands : op->results) + slice.start;
}

const ord_term *ord_field_type(ord_op *op, const char *field)
{
    return (*ord_field_slot(op, field))->type;
}

ord_op *ord_retype_field(ord_mutation *m, ord_op *op, const char *field, const ord_term *type)
{
    ord_value **slot = ord_field_slot(op, field);
    if (ord_info_value_field(op->info, field)->kind == ORD_FIELD_OPERAND)
        *slot = ord_conjure(&m->e, op->block, op, type);
    else
        ord_orphan(&m->e, *slot)->type = type;
    return op;
}

void ord_drop_results(ord_mutation *m, ord_op *op, size_t count)
{
    for (; count; count--) {
        ord_orphan(&m->e, op->results[op->num_results - 1]);
        op->num_results--;
    }
}

int64_t *ord_copy_list(ord_mutation *m, const ord_op *op, const char *attribute, size_t *count)
{
    ord_ints list = ord_attr_ints(ord_op_peek_attr(op, attribute));
    int64_t *copy = ORD_NEW(m->e.scratch, int64_t, list.count + 1);
    for (size_t i = 0; i < list.count; i++)
        copy[i] = list.items[i];
    *count = list.count;
    return copy;
}

ord_op *ord_set_list(ord_op *op, const char *attribute, const int64_t *items, size_t count)
{
    ord_op_set_attr(op, attribute, ord_make_dense_array(op->module, 64, (ord_ints){items, count}));
    return op;
}

bool ord_is_plain_scalar(const ord_term *type)
{
    return type->kind == ORD_TYPE_INDEX || type->kind == ORD_TYPE_FLOAT ||
           (type->kind == ORD_TYPE_INTEGER && ord_type_width(type) <= 128);
}

ord_op *ord_miscount_indices(ord_mutation *m, ord_op *op, const char *subject)
{
    const ord_field *field = ord_info_value_field(op->info, subject);
    bool drops =
        ord_field_slot(op, subject) && (field->arity == ORD_OPTIONAL || ord_one_in(m->e.random, 2));
    ord_value *added =
        drops ? NULL : ord_conjure(&m->e, op->block, op, ord_make_index_type(m->e.module));
    ord_resize_field(&m->e, op, field, drops, added);
    return op;
}

/* What it adds is not in the list yet. */
ord_op *ord_miscount_list(ord_mutation *m, ord_op *op, const char *subject)
{
    size_t count;
    int64_t *items = ord_copy_list(m, op, subject, &count);
    if (count && items[count - 1] != ORD_DYNAMIC && ord_one_in(m->e.random, 2))
        return ord_set_list(op, subject, items, count - 1);
    for (size_t i = 0; i < count; i++) {
        if (items[i] == INT64_MAX)
            return NULL;
        items[count] = ORD_MAX(items[count], items[i]);
    }
    items[count]++;
    return ord_set_list(op, subject, items, count + 1);
}

/* The results of the field stand last, and an added one is like their first. */
ord_op *ord_miscount_results(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_value **first = ord_field_slot(op, subject);
    if (first && ord_one_in(m->e.random, 2))
        ord_drop_results(m, op, 1);
    else
        ord_add_result(op, first ? (*first)->type : ord_make_index_type(m->e.module));
    return op;
}

ord_op *ord_change_element(ord_mutation *m, ord_op *op, const char *subject)
{
    if (!ord_field_slot(op, subject))
        return NULL;
    const ord_term *type = ord_field_type(op, subject);
    const ord_term *element = ord_int_type(&m->e, 32);
    if (element == ord_type_element(type))
        element = ord_float_type(&m->e, "f32");
    return ord_retype_field(m, op, subject, ord_make_with_element(m->e.module, type, element));
}

ord_op *ord_replace_ending(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_block *block = op->num_regions ? op->regions[ord_below(m, op->num_regions)]->first : NULL;
    if (!block)
        return NULL;
    ord_op_detach(block->last);
    ord_add_op(&m->e, block, NULL, subject);
    return op;
}
