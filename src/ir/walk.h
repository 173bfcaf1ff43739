/* Walks in program order. They keep no stack, so the input cannot overflow one. */
#ifndef ORD_IR_WALK_H
#define ORD_IR_WALK_H

#include "ir/ir.h"

typedef enum ord_walk_event {
    ORD_ENTER_OP,
    ORD_ENTER_REGION,
    ORD_ENTER_BLOCK,
    ORD_LEAVE_BLOCK,
    ORD_LEAVE_REGION,
    ORD_LEAVE_OP,
    ORD_WALK_END
} ord_walk_event;

/* At a region or block event, `op` is the op that holds it. */
typedef struct ord_walk {
    ord_walk_event event;
    ord_op *op;
    ord_region *region;
    ord_block *block;
    const ord_op *root;
    bool skip; /* Set at ORD_ENTER_OP to go straight to that op's ORD_LEAVE_OP. */
} ord_walk;

#define ORD_WALK(walk, top)                                                                        \
    for (ord_walk walk = {.op = (ord_op *)(top), .root = (top)}; walk.event != ORD_WALK_END;       \
         ord_walk_advance(&walk))

static inline void ord_walk_to_region(ord_walk *walk, size_t index)
{
    bool more = index < walk->op->num_regions && !walk->skip;
    walk->region = more ? walk->op->regions[index] : NULL;
    walk->event = more ? ORD_ENTER_REGION : ORD_LEAVE_OP;
    walk->skip = false;
}

static inline void ord_walk_to_block(ord_walk *walk, ord_block *block)
{
    walk->block = block;
    walk->event = block ? ORD_ENTER_BLOCK : ORD_LEAVE_REGION;
}

static inline void ord_walk_to_op(ord_walk *walk, ord_block *block, ord_op *op)
{
    walk->block = block;
    walk->region = block->region;
    walk->op = op ? op : block->region->op;
    walk->event = op ? ORD_ENTER_OP : ORD_LEAVE_BLOCK;
}

static inline void ord_walk_advance(ord_walk *walk)
{
    /* Most ops hold no region, and have another after them. */
    if (walk->event == ORD_LEAVE_OP && walk->op->next && walk->op != walk->root) {
        ord_walk_to_op(walk, walk->op->block, walk->op->next);
        return;
    }
    switch (walk->event) {
    case ORD_ENTER_OP:
        ord_walk_to_region(walk, 0);
        break;
    case ORD_ENTER_REGION:
        ord_walk_to_block(walk, walk->region->first);
        break;
    case ORD_ENTER_BLOCK:
        ord_walk_to_op(walk, walk->block, walk->block->first);
        break;
    case ORD_LEAVE_BLOCK:
        ord_walk_to_block(walk, walk->block->next);
        break;
    case ORD_LEAVE_REGION:
        ord_walk_to_region(walk, (size_t)walk->region->index + 1);
        break;
    default:
        if (walk->op == walk->root)
            walk->event = ORD_WALK_END;
        else
            ord_walk_to_op(walk, walk->op->block, walk->op->next);
    }
}

/* The first op in a region of `holder`, from this one on; in that region, only after `block`. */
static inline ord_op *ord_first_op_from(const ord_op *holder, size_t region, const ord_block *block)
{
    for (; region < holder->num_regions; region++, block = NULL)
        for (block = block ? block->next : holder->regions[region]->first; block;
             block = block->next)
            if (block->first)
                return block->first;
    return NULL;
}

/* The op that follows `op` and all that it holds, within `root`; NULL after the last. */
static inline ord_op *ord_op_past(const ord_op *op, const ord_op *root)
{
    for (; op != root; op = ord_op_owner(op)) {
        ord_op *next =
            op->next ? op->next
                     : ord_first_op_from(ord_op_owner(op), op->block->region->index, op->block);
        if (next)
            return next;
    }
    return NULL;
}

/* The op that follows `op` in program order, within `root`; NULL after the last. */
static inline ord_op *ord_op_following(const ord_op *op, const ord_op *root)
{
    ord_op *inner = ord_first_op_from(op, 0, NULL);
    return inner ? inner : ord_op_past(op, root);
}

/* Visits `top` and every op inside it. */
#define ORD_EACH_NESTED(op, top)                                                                   \
    for (ord_op *op = (ord_op *)(top); op; op = ord_op_following(op, top))

#endif
