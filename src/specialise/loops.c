/* A function's loops, and the values that decide when they end. These only guide unrolling, so a
 * loop with a second entry need not be found whole. */
#include "specialise/source.h"

typedef struct finder {
    ord_source_graph *s;
    ord_arena *arena;
    size_t *outermost; /* By number: towards the head of the outermost loop found so far. */
    size_t *sizes;
    ORD_VEC(size_t) pending;
} finder;

static size_t outermost_of(const finder *f, size_t at)
{
    while (f->outermost[at] != at)
        at = f->outermost[at] = f->outermost[f->outermost[at]];
    return at;
}

/* Adds the predecessors of `to` that the search reached through the head. Returns whether any. */
static bool add_members(finder *f, ord_source_block *head, const ord_vertex *to)
{
    bool has_any = false;
    for (size_t i = 0; i < to->num_in; i++) {
        const ord_vertex *from = ord_vertex_of(&f->s->flow, to->in[i].branch->block);
        size_t member = outermost_of(f, from->number), first = f->s->blocks[member].vertex->first;
        if (first < head->vertex->first || first > head->vertex->last)
            continue;
        has_any = true;
        if (member == head->vertex->number)
            continue;
        f->outermost[member] = head->vertex->number;
        f->sizes[head->vertex->number] += f->sizes[member];
        f->s->blocks[member].loop = head;
        ORD_PUSH(f->arena, f->pending, member);
    }
    return has_any;
}

static void rank_blocks(ord_source_graph *s, ord_arena *arena)
{
    size_t count = s->flow.count;
    finder f = {s, arena, ORD_NEW(arena, size_t, count), .sizes = ORD_NEW(arena, size_t, count)};
    bool *is_head = ORD_NEW(arena, bool, count);
    for (size_t i = 0; i < count; i++) {
        f.outermost[i] = i;
        f.sizes[i] = 1;
    }
    for (size_t i = count; i-- > 0;) {
        is_head[i] = add_members(&f, &s->blocks[i], s->blocks[i].vertex);
        while (f.pending.count)
            add_members(&f, &s->blocks[i], s->blocks[f.pending.items[--f.pending.count]].vertex);
    }
    /* A head's end counts up as its members get their ranks. */
    for (size_t i = 0, outside = 0; i < count; i++) {
        ord_source_block *b = &s->blocks[i];
        size_t *next = b->loop ? &b->loop->loop_end : &outside;
        b->rank = *next;
        *next += f.sizes[i];
        b->loop_end = is_head[i] ? b->rank + 1 : 0;
    }
}

bool ord_may_leave(const ord_source_graph *s, const ord_source_block *block,
                   const ord_source_block *head)
{
    const ord_op *branch = block->block->last;
    for (size_t i = 0; branch->num_successors > 1 && i < branch->num_successors; i++)
        if (!ord_loop_holds(head, ord_source_block_of(s, branch->successors[i])))
            return true;
    return false;
}

static void steer(ord_source_graph *s, ord_arena *arena, ord_value *value, ord_value_list *pending)
{
    if (!ord_source_value_of(s, value)->steers)
        ORD_PUSH(arena, *pending, value);
    ord_source_value_of(s, value)->steers = true;
}

void ord_find_loops(ord_source_graph *s, ord_arena *arena)
{
    rank_blocks(s, arena);
    ord_value_list pending = {0};
    for (const ord_source_block *b = s->blocks; b < s->blocks + s->flow.count; b++) {
        const ord_source_block *head = b->loop_end ? b : b->loop;
        if (head && ord_may_leave(s, b, head))
            steer(s, arena, b->block->last->operands[0], &pending);
    }
    while (pending.count) {
        const ord_value *value = pending.items[--pending.count];
        for (size_t i = 0; value->op && i < value->op->num_operands; i++)
            steer(s, arena, value->op->operands[i], &pending);
        const ord_vertex *vertex = value->block ? ord_vertex_of(&s->flow, value->block) : NULL;
        for (size_t i = 0; vertex && i < vertex->num_in; i++)
            steer(s, arena, vertex->in[i].values[value->index], &pending);
    }
}
