/* When handles stop being valid.
 *
 * Consuming a handle stamps its ops, and all inside them, with the time. Any older handle to a
 * stamped op or to one of its values is invalid, so no consumption searches the other handles. */
#include "ir/walk.h"
#include "transform/interpreter.h"

static ord_consumption *stamp_of(ord_transform *t, ord_consumptions *stamps, uint32_t id)
{
    while (stamps->count <= id)
        ORD_PUSH(&t->arena, *stamps, (ord_consumption){0});
    return &stamps->items[id];
}

static ord_consumption last_consumption(ord_transform *t, ord_handle_kind kind, const void *item)
{
    ord_consumption of_op = *stamp_of(t, &t->consumed_ops, ord_holder_of(kind, item)->id);
    if (kind == ORD_OF_OPS)
        return of_op;
    ord_consumption own = *stamp_of(t, &t->consumed_values, ((const ord_value *)item)->id);
    return own.time > of_op.time ? own : of_op;
}

static bool refuse(ord_transform *t, const ord_op *op, size_t index, const char *wanted,
                   const char *actual)
{
    t->reason = (ord_failure_reason){.op = op,
                                     .subject = ord_format(&t->scratch, "operand #%zu", index),
                                     .wanted = wanted,
                                     .actual = actual};
    return false;
}

static bool is_valid(ord_transform *t, const ord_op *op, size_t index)
{
    ord_handle handle = t->handles[op->operands[index]->id];
    if (handle.kind == ORD_UNSET)
        return refuse(t, op, index, "a handle that the script has set",
                      "one from outside the entry point");
    ord_transform_spend(t, 1 + handle.count);
    for (size_t k = 0; handle.kind != ORD_OF_TERMS && k < handle.count; k++) {
        ord_consumption last = last_consumption(t, handle.kind, handle.items[k]);
        if (last.time <= handle.born)
            continue;
        refuse(t, op, index, "a handle that is still valid",
               ord_format(&t->scratch, "one to what %s has consumed",
                          ord_transform_quote(t, last.consumer)));
        t->reason.cause = last.consumer;
        t->reason.code = ORD_E_HANDLE_CONSUMED;
        return false;
    }
    return true;
}

bool ord_operands_are_valid(ord_transform *t, const ord_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++)
        if (!is_valid(t, op, i))
            return false;
    return true;
}

static void consume_op(ord_transform *t, const ord_op *top)
{
    ORD_WALK (walk, top) {
        ord_transform_spend(t, 1);
        if (walk.event != ORD_ENTER_OP)
            continue;
        ord_consumption *stamp = stamp_of(t, &t->consumed_ops, walk.op->id);
        walk.skip = stamp->time == t->time;
        *stamp = (ord_consumption){t->time, t->op};
    }
}

/* A result takes its op with it, and an argument the ops of its block. */
static void consume_value(ord_transform *t, const ord_value *value)
{
    *stamp_of(t, &t->consumed_values, value->id) = (ord_consumption){t->time, t->op};
    if (value->op) {
        consume_op(t, value->op);
        return;
    }
    ORD_EACH_OP (op, value->block)
        consume_op(t, op);
}

static bool consume(ord_transform *t, const ord_op *op, size_t index, bool may_repeat)
{
    ord_handle handle = t->handles[op->operands[index]->id];
    ord_map seen = {.arena = &t->scratch, .copy_keys = true};
    t->time++;
    for (size_t i = 0; handle.kind != ORD_OF_TERMS && i < handle.count; i++) {
        if (ord_holder_of(handle.kind, handle.items[i])->is_erased)
            continue;
        if (!may_repeat && !ord_is_first(&seen, handle.kind, handle.items[i]))
            return refuse(t, op, index, "a handle that lists each thing once, as it is consumed",
                          "one with a repeat");
        if (handle.kind == ORD_OF_OPS)
            consume_op(t, handle.items[i]);
        else
            consume_value(t, handle.items[i]);
    }
    return true;
}

/* Unless the op allows repeats, an operand may not overlap an earlier one that it consumes. */
bool ord_consume_operands(ord_transform *t, const ord_op *op)
{
    const ord_transform_model *model = &op->info->transform;
    bool has_consumed = false, may_repeat = false;
    for (size_t i = 0; i < op->num_operands; i++) {
        if (has_consumed && !may_repeat && !is_valid(t, op, i))
            return false;
        if (!(t->digest.of_value[op->operands[i]->id] & ORD_HANDLE_IS_CONSUMED))
            continue;
        may_repeat = has_consumed ? may_repeat : model->allows_repeated_handles(op, model->user);
        has_consumed = true;
        if (!consume(t, op, i, may_repeat))
            return false;
    }
    return true;
}
