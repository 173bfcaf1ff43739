/* Editing a module, and the lists of uses that keep each edit's cost to what it touches. */
#include "build/builder.h"
#include "ir/walk.h"

/* It is stale if its op is gone, or has another operand there by now. */
typedef struct use {
    ord_op *op;
    uint32_t index;
    struct use *next;
} use;

struct ord_edits {
    ORD_VEC(use *) uses; /* By the id of a value. */
    ord_block *erased;   /* Outside the module and empty: an erased op has no parent and no next. */
};

typedef struct call {
    ord_builder *b;
    const ord_op *op;
    const char *name;
    const ord_term *term;
    const ord_value *old, *with;
} call;

static use **uses_of(ord_module *module, struct ord_edits *edits, const ord_value *value)
{
    while (edits->uses.count <= value->id)
        ORD_PUSH(&module->arena, edits->uses, NULL);
    return &edits->uses.items[value->id];
}

static void note(struct ord_edits *edits, ord_op *op)
{
    for (uint32_t i = 0; i < op->num_operands; i++) {
        use *added = ORD_NEW(&op->module->arena, use, 1);
        use **first = uses_of(op->module, edits, op->operands[i]);
        *added = (use){op, i, *first};
        *first = added;
    }
}

void ord_note_uses(ord_op *op)
{
    if (op->module->edits)
        note(op->module->edits, op);
}

static struct ord_edits *edits_of(ord_module *module)
{
    if (module->edits)
        return module->edits;
    struct ord_edits *edits = ORD_NEW(&module->arena, struct ord_edits, 1);
    edits->erased = ord_block_create(module);
    ord_region_insert(ord_region_create(module), NULL, edits->erased);
    ORD_EACH_NESTED (op, module->root)
        note(edits, op);
    return module->edits = edits;
}

static bool is_live(const use *u, const ord_value *value)
{
    return u->op->block && !u->op->is_erased && u->op->operands[u->index] == value;
}

static void set_attr(void *data)
{
    call *c = data;
    ord_builder *b = c->b;
    ord_builder_check_writable(b);
    ord_op *op = ord_builder_own_op(b, "op", c->op);
    if (!c->name || !*c->name)
        ord_builder_refuse(b, "name", "one", "none", "name the attribute");
    const ord_term *value = c->term ? ord_builder_own_term(b, "value", c->term, false) : NULL;
    if (ord_info_attribute_field(op->info, c->name) || ord_op_peek_attr(op, c->name))
        ord_op_set_attr(op, c->name, value);
    else if (value)
        op->attributes =
            ord_make_dictionary_with(b->module, op->attributes, ord_span_of(c->name), value);
}

bool ord_edit_attr(ord_builder *builder, const ord_op *op, const char *name, const ord_term *value)
{
    return ord_builder_call(builder, "ord_edit_attr()", set_attr,
                            &(call){.b = builder, .op = op, .name = name, .term = value});
}

static void replace_uses(void *data)
{
    call *c = data;
    ord_module *module = c->b->module;
    ord_builder_check_writable(c->b);
    ord_value *old = ord_builder_own_value(c->b, "old", c->old);
    ord_value *with = ord_builder_own_value(c->b, "with", c->with);
    struct ord_edits *edits = edits_of(module);
    uses_of(module, edits, old->id > with->id ? old : with);
    use **from = uses_of(module, edits, old), **into = uses_of(module, edits, with);
    while (*from && old != with) {
        use *u = *from;
        *from = u->next;
        if (!is_live(u, old))
            continue;
        u->op->operands[u->index] = with;
        u->next = *into;
        *into = u;
    }
}

bool ord_edit_replace_uses(ord_builder *builder, const ord_value *old, const ord_value *with)
{
    return ord_builder_call(builder, "ord_edit_replace_uses()", replace_uses,
                            &(call){.b = builder, .old = old, .with = with});
}

static bool is_within(const ord_op *op, const ord_op *outer)
{
    while (op && op != outer)
        op = ord_op_owner(op);
    return op;
}

static ord_op *own_inner_op(const call *c)
{
    ord_builder_check_writable(c->b);
    ord_op *op = ord_builder_own_op(c->b, "op", c->op);
    if (op == c->b->module->root)
        ord_builder_refuse(c->b, "op", "one in a block", "the root", "edit what it holds");
    return op;
}

static void move(void *data)
{
    call *c = data;
    ord_op *op = own_inner_op(c);
    ord_block *block = ord_builder_place(c->b);
    /* The usual moves need no search, whose cost would grow with the depth. */
    bool is_near = block == op->block || block == ord_op_owner(op)->block;
    if (op->num_regions && !is_near && is_within(block->region->op, op))
        ord_builder_refuse(c->b, "place", "one outside the op", "one inside it",
                           "move the builder out");
    if (op->num_successors && block->region != op->block->region)
        ord_builder_refuse(c->b, "place", "one in the region of the op's successors", "another",
                           "move the builder there");
    if (op == c->b->before)
        return;
    ord_op_detach(op);
    ord_block_insert(block, c->b->before, op);
}

bool ord_edit_move(ord_builder *builder, const ord_op *op)
{
    return ord_builder_call(builder, "ord_edit_move()", move, &(call){.b = builder, .op = op});
}

static void mark(ord_op *top, bool is_erased)
{
    ORD_EACH_NESTED (op, top)
        op->is_erased = is_erased;
}

static const ord_op *find_user(const struct ord_edits *edits, ord_value *const *values,
                               size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (const use *u = values[i]->id < edits->uses.count ? edits->uses.items[values[i]->id]
                                                              : NULL;
             u; u = u->next)
            if (is_live(u, values[i]))
                return u->op;
    return NULL;
}

static void erase(void *data)
{
    call *c = data;
    ord_builder *b = c->b;
    ord_op *op = own_inner_op(c);
    struct ord_edits *edits = edits_of(b->module);
    const ord_op *user = NULL;
    mark(op, true);
    ORD_WALK (walk, op) {
        if (!user && walk.event == ORD_ENTER_OP)
            user = find_user(edits, walk.op->results, walk.op->num_results);
        else if (!user && walk.event == ORD_ENTER_BLOCK)
            user = find_user(edits, walk.block->arguments, walk.block->num_arguments);
    }
    if (user) {
        mark(op, false);
        ord_builder_refuse(b, "op", "one whose values are not used",
                           ord_format(&b->scratch, "a use in '%s'",
                                      ord_excerpt(&b->scratch, ord_term_span(user->name))),
                           "replace the uses first");
    }
    if (b->before == op) {
        b->block = op->block;
        b->before = op->next;
    }
    ord_op_detach(op);
    op->block = edits->erased;
}

bool ord_edit_erase(ord_builder *builder, const ord_op *op)
{
    return ord_builder_call(builder, "ord_edit_erase()", erase, &(call){.b = builder, .op = op});
}
