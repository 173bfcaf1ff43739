/* The verifier's rules for transform ops, and for the scripts that hold them. */
#include "transform/script.h"
#include "verify/verifier.h"

typedef struct consumption {
    const ord_value *handle;
    const ord_region *scope; /* It may not happen on every path out of this region. */
} consumption;

/* Kept between checks, so that each costs only as much as its op holds. */
struct ord_handle_uses {
    ord_effect_digest digest;
    const ord_op **consumers;  /* By value id. */
    const ord_value **sources; /* By value id: the operand that a sequence's argument stands for. */
    ORD_VEC(consumption) consumed;
};

static struct ord_handle_uses *uses_of(ord_check *check)
{
    ord_verifier *v = check->verifier;
    if (!v->handle_uses) {
        struct ord_handle_uses *uses = ORD_NEW(&v->scratch, struct ord_handle_uses, 1);
        uses->digest = ord_digest_start(&v->scratch, v->module);
        uses->consumers = ORD_NEW(&v->scratch, const ord_op *, v->module->num_values);
        uses->sources = ORD_NEW(&v->scratch, const ord_value *, v->module->num_values);
        v->handle_uses = uses;
    }
    return v->handle_uses;
}

static void verify_effects(ord_check *check, const ord_op *op)
{
    /* A reload has ended both interfaces. */
    if (!op->info->transform.apply)
        return;
    ord_effect_digest *digest = &uses_of(check)->digest;
    if (!ord_digest_effects(digest, op)) {
        ord_check_fail(check, op, ORD_E_MISSING_INTERFACE, "interfaces",
                       "memory effects, as it is a transform op", "none");
        return;
    }
    for (size_t i = 0; i < op->num_operands; i++) {
        unsigned effects = digest->of_value[op->operands[i]->id];
        bool lacks_write = effects & ORD_HANDLE_IS_CONSUMED && !digest->writes_payload;
        if (!effects || effects & ORD_HANDLE_IS_ALLOCATED || lacks_write)
            ord_check_fail(
                check, op, ORD_E_HANDLE_EFFECTS, ord_check_say(check, "effects on operand #%zu", i),
                lacks_write ? "a write to the payload too, as it consumes the handle"
                            : "that it reads or consumes the handle",
                effects & ORD_HANDLE_IS_ALLOCATED && !lacks_write ? "an allocation" : "none");
    }
    for (size_t i = 0; i < op->num_results; i++)
        if (!(digest->of_value[op->results[i]->id] & ORD_HANDLE_IS_PRODUCED))
            ord_check_fail(check, op, ORD_E_HANDLE_EFFECTS,
                           ord_check_say(check, "effects on result #%zu", i),
                           "that it produces the handle", "no allocation");
}

/* After nested ops, so that `get_effects` may rely on the op's own verifier. */
const ord_trait ord_trait_transform = {.name = "transform-effects",
                                       .checks = {{ORD_AFTER_NESTED, verify_effects}},
                                       .dependent_traits = ORD_NO_TRAITS};

static const ord_value *source_of(const struct ord_handle_uses *uses, const ord_value *handle)
{
    return uses->sources[handle->id] ? uses->sources[handle->id] : handle;
}

/* Whether the named sequence's own effects show this use. A sequence in between hides what it
 * captures, unless it has no operands. As in MLIR, a hidden use may consume a read-only argument.
 */
static bool shows_in_effects(const ord_op *user, const ord_value *handle)
{
    for (const ord_op *around = ord_op_owner(user); ord_op_is(around, ORD_SEQUENCE);
         around = ord_op_owner(around)) {
        bool is_argument = handle->block && handle->block->region->op == around;
        if (is_argument && handle->index < around->num_operands)
            handle = around->operands[handle->index];
        else if (around->num_operands)
            return false;
    }
    return true;
}

static void consume(ord_check *check, const ord_op *op, size_t index, const ord_region *scope)
{
    struct ord_handle_uses *uses = uses_of(check);
    const ord_value *handle = source_of(uses, op->operands[index]);
    const ord_op *owner = handle->block ? handle->block->region->op : NULL;
    if (uses->consumers[handle->id] == op)
        ord_check_fail(check, op, ORD_E_HANDLE_CONSUMED,
                       ord_check_say(check, "operand #%zu", index),
                       "a handle that it consumes once", "one that it consumes twice");
    if (uses->consumers[handle->id])
        return;
    if (owner && ord_op_is(owner, ORD_NAMED_SEQUENCE) && scope == handle->block->region &&
        ord_argument_is_marked(owner, handle->index, ORD_READ_ONLY_MARK) &&
        shows_in_effects(op, op->operands[index])) {
        ord_check_fail(check, op, ORD_E_HANDLE_CONSUMED,
                       ord_check_say(check, "operand #%zu", index), "a handle that it may consume",
                       "an argument marked " ORD_READ_ONLY_MARK);
        ord_check_note(check, owner, "the sequence");
    }
    uses->consumers[handle->id] = op;
    ORD_PUSH(&check->verifier->scratch, uses->consumed, (consumption){handle, scope});
}

static void check_uses(ord_check *check, const ord_op *op)
{
    const struct ord_handle_uses *uses = uses_of(check);
    for (size_t i = 0; i < op->num_operands; i++) {
        const ord_op *consumer = uses->consumers[source_of(uses, op->operands[i])->id];
        if (!consumer)
            continue;
        ord_check_fail(
            check, op, ORD_E_HANDLE_CONSUMED, ord_check_say(check, "operand #%zu", i),
            "a handle that is still valid",
            ord_check_say(check, "one that %s has consumed", ord_check_quote(check, consumer)));
        ord_check_note(check, consumer, "consumed here");
    }
}

static void bind_arguments(struct ord_handle_uses *uses, const ord_op *sequence)
{
    const ord_block *body = sequence->regions[0]->first;
    for (size_t i = 0; i < ORD_MIN(body->num_arguments, sequence->num_operands); i++)
        uses->sources[body->arguments[i]->id] = source_of(uses, sequence->operands[i]);
}

static bool is_sequence(const ord_op *op)
{
    return ord_op_is(op, ORD_SEQUENCE) || ord_op_is(op, ORD_NAMED_SEQUENCE);
}

static void check_op(ord_check *check, const ord_op *op, const ord_region *scope)
{
    struct ord_handle_uses *uses = uses_of(check);
    check_uses(check, op);
    /* One whose checks have not all run has not vouched for what its `get_effects` reads. */
    if (!op->info || op->info->imported || !ord_check_unfailed(check, op) ||
        ord_before_nested(op) & ~ord_state_of(check->verifier, op)->passed)
        return;
    if (ord_op_is(op, ORD_SEQUENCE))
        bind_arguments(uses, op);
    if (!op->info->transform.apply && ord_op_is(ord_op_owner(op), ORD_SEQUENCE) && op->next)
        ord_check_fail(check, op, ORD_E_MISSING_INTERFACE, "interfaces",
                       "those of a transform op, as it is in a sequence", "no transform interface");
    if (!ord_digest_effects(&uses->digest, op))
        return;
    for (size_t i = 0; i < op->num_operands; i++)
        if (uses->digest.of_value[op->operands[i]->id] & ORD_HANDLE_IS_CONSUMED)
            consume(check, op, i, scope);
}

static bool is_in_sequence(const ord_op *op)
{
    do
        op = ord_op_owner(op);
    while (op && !is_sequence(op));
    return op;
}

static void forget(struct ord_handle_uses *uses, const ord_region *scope)
{
    while (uses->consumed.count && uses->consumed.items[uses->consumed.count - 1].scope == scope)
        uses->consumers[uses->consumed.items[--uses->consumed.count].handle->id] = NULL;
}

/* The outermost sequence checks all that it holds, in one walk. The region of another op may not
 * run, so what is consumed there counts only there. */
static void verify_script(ord_check *check, const ord_op *op)
{
    if (ord_op_is(op, ORD_SEQUENCE) && is_in_sequence(op))
        return;
    ORD_VEC(const ord_region *) scopes = {0};
    ORD_WALK (walk, op) {
        bool is_scope = walk.op == op || !ord_op_is(walk.op, ORD_SEQUENCE);
        if (walk.event == ORD_ENTER_REGION && is_scope) {
            ORD_PUSH(&check->verifier->scratch, scopes, walk.region);
        } else if (walk.event == ORD_LEAVE_REGION && is_scope) {
            forget(uses_of(check), walk.region);
            scopes.count--;
        } else if (walk.event == ORD_ENTER_OP && scopes.count) {
            walk.skip = ord_op_is(walk.op, ORD_NAMED_SEQUENCE);
            check_op(check, walk.op, scopes.items[scopes.count - 1]);
        }
    }
}

const ord_trait ord_trait_script = {.name = "transform-handles",
                                    .checks = {{ORD_AFTER_NESTED, verify_script}},
                                    .dependent_traits = ORD_NO_TRAITS};
