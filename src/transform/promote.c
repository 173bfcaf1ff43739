/* transform.loop.promote_if_one_iteration: taking away an scf.for that runs once, or never. */
#include "transform/script.h"

typedef enum trips { NEVER, ONCE, MORE_OR_UNKNOWN } trips;

/* Integers of the loop's width, at most 64 bits, in the low bits of a uint64_t. */
typedef struct range {
    const ord_value *low, *high, *step;
    uint64_t mask, sign_bit; /* No sign bit if the loop compares as unsigned. */
} range;

static bool read_constant(range r, const ord_value *value, uint64_t *bits)
{
    int64_t number;
    if (!ord_constant_int(value, &number))
        return false;
    *bits = (uint64_t)number & r.mask;
    return true;
}

/* Is the upper bound the lower one plus a constant, by an addition that cannot wrap? */
static bool read_offset(range r, uint64_t *offset)
{
    const ord_op *sum = r.high->op;
    const ord_term *flags =
        ord_op_is(sum, "arith.addi") ? ord_op_peek_attr(sum, "overflowFlags") : NULL;
    return flags && sum->num_operands == 2 && sum->operands[0] == r.low &&
           ord_span_find(ord_term_plain_body(flags), r.sign_bit ? "nsw" : "nuw") &&
           read_constant(r, sum->operands[1], offset);
}

/* How far the upper bound lies above the lower one: 0 if it does not. */
static bool read_distance(range r, uint64_t *distance)
{
    uint64_t low, high;
    if (r.low == r.high) {
        *distance = 0;
    } else if (read_constant(r, r.low, &low) && read_constant(r, r.high, &high)) {
        *distance = (low ^ r.sign_bit) < (high ^ r.sign_bit) ? (high - low) & r.mask : 0;
    } else if (read_offset(r, &high)) {
        *distance = high & r.sign_bit ? 0 : high;
    } else {
        return false;
    }
    return true;
}

/* The payload may have been edited since it was verified. */
static bool is_well_formed(const ord_op *loop)
{
    const ord_block *body = loop->num_regions == 1 ? loop->regions[0]->first : NULL;
    return body && body->last && loop->num_operands == loop->num_results + 3 &&
           body->num_arguments == loop->num_results + 1 &&
           body->last->num_operands == loop->num_results;
}

static trips count_trips(const ord_op *loop)
{
    const ord_term *type = is_well_formed(loop) ? loop->operands[0]->type : NULL;
    size_t width = !type ? 0 : type->kind == ORD_TYPE_INDEX ? 64 : ord_type_width(type);
    if (!width || width > 64)
        return MORE_OR_UNKNOWN;
    range r = {loop->operands[0], loop->operands[1], loop->operands[2], UINT64_MAX >> (64 - width),
               ord_op_peek_attr(loop, "unsignedCmp") ? 0 : UINT64_C(1) << (width - 1)};
    uint64_t distance, step;
    if (!read_distance(r, &distance))
        return MORE_OR_UNKNOWN;
    if (!distance)
        return NEVER;
    return read_constant(r, r.step, &step) && !(step & r.sign_bit) && distance <= step
               ? ONCE
               : MORE_OR_UNKNOWN;
}

static void inline_body(ord_transform *t, ord_builder *rewriter, const ord_op *loop)
{
    const ord_block *body = loop->regions[0]->first;
    for (size_t i = 0; i < body->num_arguments; i++)
        ord_edit_replace_uses(rewriter, body->arguments[i], loop->operands[i ? i + 2 : 0]);
    for (size_t i = 0; i < loop->num_results; i++)
        ord_edit_replace_uses(rewriter, loop->results[i], body->last->operands[i]);
    ord_builder_before(rewriter, loop);
    while (body->first != body->last && ord_edit_move(rewriter, body->first))
        ord_transform_spend(t, ORD_WORK_OF_ENTRY);
}

static void promote_one(ord_transform *t, ord_builder *rewriter, const ord_op *loop)
{
    trips count = count_trips(loop);
    if (count == ONCE)
        inline_body(t, rewriter, loop);
    for (size_t i = 0; count == NEVER && i < loop->num_results; i++)
        ord_edit_replace_uses(rewriter, loop->results[i], loop->operands[i + 3]);
    if (count != MORE_OR_UNKNOWN)
        ord_edit_erase(rewriter, loop);
}

/* MLIR takes these for loops, and leaves them as they are. */
static bool is_other_loop(const ord_op *op)
{
    return ord_op_is(op, "scf.while") || ord_op_is(op, "scf.parallel") ||
           ord_op_is(op, "affine.for") || ord_op_is(op, "affine.parallel");
}

/* A target that is no loop does not keep the others from being promoted. */
static ord_applied promote(const ord_op *op, ord_builder *rewriter, ord_transform *t, void *user)
{
    (void)user;
    ord_ops targets = ord_transform_ops(t, ord_op_operand(op, 0));
    ord_applied how = ORD_APPLIED;
    for (size_t i = 0; i < targets.count; i++) {
        const ord_op *target = targets.items[i];
        if (target->is_erased || is_other_loop(target))
            continue;
        if (ord_op_is(target, "scf.forall"))
            return ord_transform_fail(t, ORD_DEFINITE_FAILURE, "target", "an 'scf.for'",
                                      "an 'scf.forall', which is not supported");
        if (ord_op_is(target, "scf.for"))
            promote_one(t, rewriter, target);
        else if (how == ORD_APPLIED)
            how = ord_transform_fail(t, ORD_SILENCEABLE_FAILURE, "target", "a loop",
                                     ord_transform_quote(t, target));
    }
    return how;
}

const ord_transform_model ord_apply_promote = {.apply = promote,
                                               .allows_repeated_handles = ord_repeats_are_refused};
