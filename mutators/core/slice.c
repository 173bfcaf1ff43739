/* Cutting a module down to one op and what it needs, so that a run on it is short. */
#include "core/mutation.h"

typedef struct slicer {
    ord_editor *e;
    const ord_op *focus;
    bool *is_kept, *is_used, *is_seen; /* By the id of an op, a value and a term. */
    ORD_VEC(ord_op *) work;
    ord_map symbols; /* From a name to a list of the ops that define it. */
} slicer;

typedef struct definition {
    ord_op *op;
    struct definition *next;
} definition;

static void keep(slicer *s, ord_op *op)
{
    if (!s->is_kept[op->id])
        ORD_PUSH(s->e->scratch, s->work, op);
    s->is_kept[op->id] = true;
}

static void keep_whole(slicer *s, ord_op *top)
{
    ORD_EACH_NESTED (op, top)
        keep(s, op);
}

static void keep_symbols(slicer *s, const ord_term *term)
{
    if (!term || s->is_seen[term->id])
        return;
    s->is_seen[term->id] = true;
    for (size_t i = 0; i < term->num_children; i++) {
        if (term->kind != ORD_ATTR_SYMBOL_REF) {
            keep_symbols(s, term->children[i]);
            continue;
        }
        const definition *each = ord_map_get(&s->symbols, ord_term_span(term->children[i]));
        for (; each; each = each->next)
            (ord_op_is(each->op, "func.func") ? keep : keep_whole)(s, each->op);
    }
}

static void keep_terminators(slicer *s, const ord_op *op)
{
    for (size_t i = 0; i < op->num_regions && !ord_op_is(op, "builtin.module"); i++)
        ORD_EACH_BLOCK (block, op->regions[i])
            if (block->last && !s->is_kept[block->last->id] &&
                !ord_op_peek_attr(block->last, "sym_name"))
                keep_whole(s, block->last);
}

static void keep_needs(slicer *s, ord_op *op)
{
    if (op != s->e->module->root)
        keep(s, ord_op_owner(op));
    keep_terminators(s, op);
    keep_symbols(s, op->properties);
    keep_symbols(s, op->attributes);
    for (size_t i = 0; i < op->num_operands; i++) {
        ord_op *definer = op->operands[i]->op;
        s->is_used[op->operands[i]->id] = true;
        /* Verifiers look at what defines an operand, and most of all at constants. */
        if (definer && !definer->num_regions && (op == s->focus || !definer->num_operands))
            keep(s, definer);
    }
}

static void keep_chain(slicer *s, ord_op *op, size_t length)
{
    for (; length && op->num_operands && (op = op->operands[0]->op); length--)
        keep_whole(s, op);
}

/* What the ops that stay still use comes from a cast in the place of its definer. */
static void drop(slicer *s, ord_op *op)
{
    ord_op *cast =
        ord_op_is(op->previous, ORD_CAST_NAME) && !op->previous->num_operands ? op->previous : NULL;
    for (size_t i = 0; i < op->num_results; i++) {
        if (!s->is_used[op->results[i]->id])
            continue;
        cast = cast ? cast : ord_add_op(s->e, op->block, op, ORD_CAST_NAME);
        ord_op_splice_results(cast, cast->num_results, 0, &op->results[i], 1);
    }
    ord_op_detach(op);
}

static void drop_the_rest(slicer *s)
{
    for (size_t i = 0; i < s->work.count; i++)
        for (size_t r = 0; r < s->work.items[i]->num_regions; r++)
            ORD_EACH_BLOCK (block, s->work.items[i]->regions[r])
                for (ord_op *op = block->first, *next; op; op = next) {
                    next = op->next;
                    if (!s->is_kept[op->id])
                        drop(s, op);
                }
}

static void fold_properties(ord_module *module, ord_op *op)
{
    const ord_term *properties = op->properties;
    if (!properties || properties->kind != ORD_ATTR_DICTIONARY)
        return;
    for (size_t i = 0; i < properties->num_children; i += 2) {
        ord_span key = ord_term_span(properties->children[i]);
        op->attributes = ord_make_dictionary_with(
            module, op->attributes,
            ord_span_is(key, ORD_SEGMENTS_NAME) ? ord_span_of("operand_segment_sizes") : key,
            properties->children[i + 1]);
    }
    op->properties = NULL;
}

/* A data layout, say, can be longer than all the rest. */
static void drop_large_attributes(ord_op *op)
{
    enum { LARGE = 32 };
    const ord_term *all = op->attributes;
    for (size_t i = 0; all && i < all->num_children; i += 2)
        if (all->children[i + 1]->size > LARGE)
            op->attributes = ord_make_dictionary_with(op->module, op->attributes,
                                                      ord_term_span(all->children[i]), NULL);
}

static void tidy(ord_module *module, bool folds_properties)
{
    ORD_WALK (walk, module->root) {
        for (size_t i = 0; walk.event == ORD_ENTER_BLOCK && i < walk.block->num_arguments; i++)
            walk.block->arguments[i]->location = NULL;
        if (walk.event != ORD_ENTER_OP)
            continue;
        walk.op->location = NULL;
        if (folds_properties)
            fold_properties(module, walk.op);
    }
}

/* Returns the op at that place, or NULL. */
static ord_op *survey(slicer *s, size_t place)
{
    ord_op *focus = NULL;
    ORD_EACH_NESTED (op, s->e->module->root) {
        focus = place-- ? focus : op;
        const ord_term *name = ord_op_peek_attr(op, "sym_name");
        if (!name || name->kind != ORD_ATTR_STRING)
            continue;
        void **list = ord_map_at(&s->symbols, ord_term_span(name));
        *list = ord_arena_copy(s->e->scratch, &(definition){op, *list}, 1, sizeof(definition));
    }
    return focus;
}

bool ord_cut_to_slice(ord_editor *e, ord_slicing slicing)
{
    ord_module *module = e->module;
    slicer s = {e, .symbols = {.arena = e->scratch}};
    ord_op *focus = survey(&s, slicing.op), *root = module->root;
    if (!focus || (focus == root && slicing.breadth != ORD_WHOLE_MODULE))
        return false;
    while (slicing.breadth == ORD_WHOLE_UNIT && !ord_op_is(ord_op_owner(focus), "builtin.module"))
        focus = ord_op_owner(focus);
    if (slicing.breadth == ORD_OP_ALONE) {
        if (focus->num_successors || !root->regions[0]->first)
            return false;
        ord_lift_op(e, focus, root->regions[0]->first, NULL);
    }
    if (slicing.breadth == ORD_OP_ALONE)
        root->attributes = NULL;
    else if (slicing.breadth == ORD_OP_IN_PLACE)
        drop_large_attributes(root);
    s.focus = focus;
    s.is_kept = ORD_NEW(e->scratch, bool, module->num_ops);
    s.is_used = ORD_NEW(e->scratch, bool, module->num_values);
    s.is_seen = ORD_NEW(e->scratch, bool, module->num_terms);
    keep_whole(&s, slicing.breadth == ORD_WHOLE_MODULE ? root : focus);
    keep_chain(&s, focus, slicing.chain);
    for (size_t i = 0; i < s.work.count; i++)
        keep_needs(&s, s.work.items[i]);
    drop_the_rest(&s);
    tidy(module, slicing.folds_properties);
    return true;
}
