/* Mutators that rearrange ops and their lists, and claim nothing. They are given invalid modules
 * too, so they assume no more than that the text parsed. */
#include "core/mutation.h"

static bool resize_operands(ord_mutation *m, ord_op *op)
{
    size_t at = ord_below(m, op->num_operands);
    bool repeats = ord_one_in(m->e.random, 2);
    const ord_field *field = ord_op_field_at(op, ORD_FIELD_OPERAND, at);
    if (field)
        ord_resize_field(&m->e, op, field, !repeats, repeats ? op->operands[at] : NULL);
    else
        ord_resize_segment(&m->e, op, at, repeats ? op->operands[at] : NULL);
    return true;
}

static bool resize_results(ord_mutation *m, ord_op *op)
{
    size_t at = ord_below(m, op->num_results);
    if (!op->num_results || ord_one_in(m->e.random, 2)) {
        ord_add_result(op, op->num_results ? op->results[at]->type : ord_random_type(&m->e));
        return true;
    }
    size_t count = ord_one_in(m->e.random, 3) ? op->num_results : 1;
    for (at = ORD_MIN(at, op->num_results - count); count; count--) {
        ord_orphan(&m->e, op->results[at]);
        ord_op_splice_results(op, at, 1, NULL, 0);
    }
    return true;
}

static void resize_arguments(ord_mutation *m, ord_block *block)
{
    size_t at = ord_below(m, block->num_arguments);
    if (!block->num_arguments || ord_one_in(m->e.random, 2)) {
        ord_add_argument(block, ord_random_type(&m->e));
    } else {
        ord_orphan(&m->e, block->arguments[at]);
        ord_block_splice_arguments(block, at, 1, NULL, 0);
    }
}

static bool resize_regions(ord_mutation *m, ord_op *op)
{
    size_t at = ord_below(m, op->num_regions), edit = ord_below(m, 6);
    ord_region *region = op->regions[at];
    if (edit == 0) {
        ord_op_splice_regions(op, at, 1, NULL, 0);
    } else if (edit == 1) {
        ord_region *empty = ord_region_create(m->e.module);
        ord_op_splice_regions(op, at, ord_below(m, 2), &empty, 1);
    } else if (edit == 2 && !op->num_results) {
        ord_op_splice_regions(op, at, 0, &ord_op_clone(m->e.module, op, m->e.scratch)->regions[at],
                              1);
    } else if (edit == 3 || !region->first) {
        ord_add_block(region);
    } else {
        resize_arguments(m, ord_one_in(m->e.random, 2) ? region->first : region->last);
    }
    return true;
}

static bool rewire_successor(ord_mutation *m, ord_op *op)
{
    ord_block *target = ord_random_block(&m->e, op->block->region);
    size_t at = ord_below(m, op->num_successors), edit = ord_below(m, 4);
    if (edit > 1 && op->successors[at] == target)
        return false;
    ord_op_splice_successors(op, at, edit != 0, &target, edit != 1);
    return true;
}

static bool rewire_operand(ord_mutation *m, ord_op *op)
{
    ord_value_list visible = ord_visible_values(&m->e, op);
    /* The next op's results let a use come before its definition. */
    for (size_t i = 0; op->next && i < op->next->num_results; i++)
        ORD_PUSH(m->e.scratch, visible, op->next->results[i]);
    ord_value **slot = &op->operands[ord_below(m, op->num_operands)];
    ord_value *other = visible.count ? visible.items[ord_below(m, visible.count)] : *slot;
    bool differs = other != *slot;
    *slot = other;
    return differs;
}

static bool has_next(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return op->next;
}

static bool move_op(ord_mutation *m, ord_op *op)
{
    ord_block *block = op->block;
    ord_op *before = op->next->next;
    while (before && !ord_one_in(m->e.random, 3))
        before = before->next;
    ord_op_detach(op);
    ord_block_insert(block, before, op);
    return true;
}

static bool delete_op(ord_mutation *m, ord_op *op)
{
    ord_delete_op(&m->e, op);
    return true;
}

static bool has_named_attributes(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return op->attributes || (op->properties && op->properties->kind == ORD_ATTR_DICTIONARY &&
                              op->properties->num_children);
}

static bool delete_attribute(ord_mutation *m, ord_op *op)
{
    bool has_properties = op->properties && op->properties->kind == ORD_ATTR_DICTIONARY &&
                          op->properties->num_children;
    const ord_term **slot = has_properties ? &op->properties : &op->attributes;
    const ord_term *key = (*slot)->children[2 * ord_below(m, (*slot)->num_children / 2)];
    *slot = ord_make_dictionary_with(m->e.module, *slot, ord_term_span(key), NULL);
    return true;
}

/* NULL if the subject has no definitions. */
static const char *random_defined_name(ord_mutation *m, const ord_op *op)
{
    const ord_context *context = m->request->context;
    if (ord_is_imported(op->info)) {
        ord_op_infos kin = ord_context_imported(context, ord_dialect_part(ord_term_span(op->name)));
        return kin.items[ord_below(m, kin.count)]->def->name;
    }
    const char *chosen = NULL;
    for (size_t i = 0, seen = 0; i < context->ops.count; i++) {
        const char *name = context->ops.items[i]->def->name;
        if (ord_subject_has(m->request->subject, name) && ord_random_keeps(m->e.random, &seen))
            chosen = name;
    }
    return chosen;
}

static bool swap_op(ord_mutation *m, ord_op *op)
{
    const ord_op *model = ord_one_in(m->e.random, 2) ? ord_donor_op(m, NULL) : NULL;
    const char *name = model ? model->name->text : random_defined_name(m, op);
    if (!name || ord_op_is(op, name))
        return false;
    ord_op_rename(op, ord_make_string(m->e.module, ord_span_of(name)));
    if (model && ord_one_in(m->e.random, 2))
        op->properties = ord_op_clone(m->e.module, model, m->e.scratch)->properties;
    return true;
}

/* Gives a home to each value that the copy used from outside itself. */
static void supply_operands(ord_mutation *m, ord_op *copy)
{
    ord_value_list visible = ord_visible_values(&m->e, copy);
    ORD_EACH_NESTED (user, copy)
        for (size_t i = 0; i < user->num_operands; i++) {
            ord_value *wanted = user->operands[i];
            if (wanted->op || wanted->block)
                continue;
            for (size_t k = 0, seen = 0; k < visible.count; k++)
                if (visible.items[k]->type == wanted->type && ord_random_keeps(m->e.random, &seen))
                    user->operands[i] = visible.items[k];
            if (user->operands[i] == wanted)
                ORD_PUSH(m->e.scratch, visible,
                         user->operands[i] = ord_conjure(&m->e, copy->block, copy, wanted->type));
        }
}

static bool splice(ord_mutation *m, ord_op *op)
{
    const ord_op *model = ord_donor_op(m, NULL);
    if (!model)
        return false;
    ord_op *copy = ord_add_copy(&m->e, op->block, op, model);
    supply_operands(m, copy);
    for (size_t i = 0; i < copy->num_successors; i++)
        copy->successors[i] = ord_random_block(&m->e, op->block->region);
    return true;
}

static const ord_mutator rows[] = {
    {"resize-operands", "repeat or drop an operand, keeping segment sizes right", ord_has_operands,
     resize_operands, .family = ORD_EXPLORES},
    {"resize-results", "repeat or drop a result, or drop all", ord_is_inner_op, resize_results,
     .family = ORD_EXPLORES},
    {"resize-regions", "add or drop a region, a block or a block argument", ord_has_regions,
     resize_regions, .family = ORD_EXPLORES},
    {"rewire-successor", "add, drop or retarget a successor", ord_has_successors, rewire_successor,
     .family = ORD_EXPLORES},
    {"rewire-operand", "use another value", ord_has_operands, rewire_operand,
     .family = ORD_EXPLORES},
    {"move-op", "move an op down its block", has_next, move_op, .family = ORD_EXPLORES},
    {"delete-op", "take out an op", ord_is_inner_op, delete_op, .family = ORD_EXPLORES},
    {"delete-attribute", "take out any attribute", has_named_attributes, delete_attribute,
     .family = ORD_EXPLORES},
    {"swap-op", "give an op another op's name", ord_is_inner_op, swap_op, .family = ORD_EXPLORES},
    {"splice", "copy in an op from another module", ord_is_inner_op, splice,
     .family = ORD_EXPLORES},
};

ORD_MUTATOR_TABLE(ord_tree_edits, rows);
