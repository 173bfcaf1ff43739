/* When each allocation is born and dies, and how far up its slot may stand. */
#include "lower/reuse.h"
#include "traits/traits.h"

/* One of the blocks that the walk is in. */
typedef struct level {
    ord_block *block, *top;
    const ord_op *statement;
    size_t fence; /* The depth of the nearest block that may run at any time, or 0. */
    bool is_in_threads;
} level;

typedef struct finder {
    ord_reuse *r;
    ORD_VEC(level) levels;
    size_t *depths; /* By the id of a block. */
    ORD_VEC(ord_life *) lives;
    size_t time;
} finder;

static bool runs_side_by_side(const ord_op *op)
{
    return ord_is_thread_loop(op) || ord_op_is(op, "scf.parallel") || ord_op_is(op, "scf.forall");
}

static bool runs_in_turn(const ord_op *op)
{
    return ord_name_is_listed(ORD_NAMES("scf.for", "scf.if", "scf.while", "scf.execute_region",
                                        "scf.index_switch", "memref.alloca_scope"),
                              op->name->text);
}

static void note_times(finder *f, ord_value *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        f->r->times[values[i]->id] = f->time;
}

static void enter_block(finder *f, ord_block *block)
{
    const ord_op *op = block->region->op;
    size_t depth = f->depths[block->id] = f->levels.count;
    level here = depth ? f->levels.items[depth - 1] : (level){0};
    if (ord_op_is(op, "func.func"))
        here = (level){.top = block->region->first};
    else if (runs_side_by_side(op))
        here.top = block;
    else if (!runs_in_turn(op))
        here = (level){.fence = depth};
    here.block = block;
    here.is_in_threads |= ord_is_thread_loop(op);
    ORD_PUSH(&f->r->run->scratch, f->levels, here);
    f->r->block_times[block->id] = f->time;
    note_times(f, block->arguments, block->num_arguments);
}

static bool is_reusable(const ord_op *alloc, const ord_buf_layout *layout)
{
    enum { LEAST_BYTES = 5 };
    if (layout->rank != 1 || ord_op_peek_attr(alloc, "volatile") ||
        ord_name_is_listed(ORD_NAMES("local", "warp"), layout->scope))
        return false;
    return alloc->num_operands
               ? ord_buf_is_plain(layout)
               : ord_buf_span(layout) * ord_buf_bytes(layout->element) >= LEAST_BYTES;
}

static void begin_life(finder *f, const level *here, const ord_op *alloc)
{
    ord_buf_layout layout = ord_buf_layout_of(alloc->results[0]->type);
    ord_life *life = ORD_NEW(&f->r->run->scratch, ord_life, 1);
    *life = (ord_life){alloc->results[0], here->block, here->top,
                       .is_among_threads =
                           here->is_in_threads && strcmp(layout.scope, ORD_BUF_SHARED) == 0};
    /* Deeper in, it is not known which barriers lie between two uses of a shared buffer. */
    if (!is_reusable(alloc, &layout) ||
        (life->is_among_threads && !ord_is_thread_loop(ord_op_owner(alloc))))
        life->top = NULL;
    f->r->lives[life->root->id] = life;
    ORD_PUSH(&f->r->run->scratch, f->lives, life);
}

static void touch(const finder *f, ord_life *life, bool escapes)
{
    size_t depth = f->depths[life->home->id];
    const level *at_home = depth < f->levels.count ? &f->levels.items[depth] : NULL;
    /* In another block of its region, the order of the text is not that of a run. */
    if (escapes || !at_home || at_home->block != life->home ||
        f->levels.items[f->levels.count - 1].fence > depth)
        life->top = NULL;
    life->death = at_home ? at_home->statement : life->root->op;
    life->birth = life->birth ? life->birth : life->death;
}

static void enter_op(finder *f, const ord_op *op)
{
    level *here = &f->levels.items[f->levels.count - 1];
    here->statement = op;
    if (ord_op_is(op, "buf.alloc"))
        begin_life(f, here, op);
    for (size_t i = 0; i < op->num_operands; i++) {
        const ord_value *root = ord_root_of(&f->r->roots, op->operands[i]);
        ord_use use = ord_use_of(op, i);
        if (!root || use == ORD_USE_ALIAS)
            continue;
        f->r->is_handed_on[op->operands[i]->id] = true;
        ord_life *life = f->r->lives[root->id];
        if (life)
            touch(f, life, use == ORD_USE_ESCAPES);
    }
}

static void file_by_statement(const ord_reuse *r, ord_life *life)
{
    ord_statement *first = &r->statements[life->birth->id], *last = &r->statements[life->death->id];
    *(first->born ? &first->last_born->next_born : &first->born) = life;
    first->last_born = life;
    life->next_dying = last->dying;
    last->dying = life;
}

void ord_find_lifetimes(ord_reuse *r)
{
    const ord_module *module = r->run->module;
    finder f = {r, .depths = ORD_NEW(&r->run->scratch, size_t, module->num_blocks)};
    ORD_WALK (walk, module->root) {
        f.time++;
        if (walk.event == ORD_ENTER_BLOCK)
            enter_block(&f, walk.block);
        else if (walk.event == ORD_LEAVE_BLOCK)
            f.levels.count--;
        else if (walk.event == ORD_ENTER_OP && f.levels.count)
            enter_op(&f, walk.op);
        else if (walk.event == ORD_LEAVE_OP)
            note_times(&f, walk.op->results, walk.op->num_results);
    }
    for (size_t i = 0; i < f.lives.count; i++)
        if (f.lives.items[i]->top && f.lives.items[i]->birth)
            file_by_statement(r, f.lives.items[i]);
}
