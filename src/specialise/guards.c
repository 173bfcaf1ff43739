/* Conditions: the check that each becomes, and what is known once it has passed. */
#include "registry/registry.h"
#include "run/machine.h"
#include "specialise/folder.h"

const ord_thing *ord_next_check(ord_folder *f, const ord_op *cause)
{
    if (!f->checks)
        return NULL;
    ord_thing *check = ord_thing_for(f, ORD_A_CHECK, cause, NULL);
    f->work += f->block->slots.count;
    if (f->out)
        check->id = f->out->successes.count;
    return check;
}

ord_op *ord_emit_value_check(ord_folder *f, ord_value *subject, const ord_source_block *resume)
{
    /* Before folding, or for a NaN, the program's own subject can be a constant. */
    if (ord_is_constant(subject->op))
        subject = ord_output_hidden(f->out, subject);
    return ord_output_check(f->out, ORD_SPEC_CHECK_VALUE, subject, resume);
}

/* ---- Values ---- */

static ord_truth decide(const ord_known *subject, const ord_known *claimed)
{
    if (!claimed->kind || subject->kind != claimed->kind)
        return ORD_UNKNOWN;
    if (claimed->kind == ORD_KNOWN_NUMBER)
        return ord_truth_of(subject->bits == claimed->bits);
    if (claimed->kind == ORD_KNOWN_MEMORY && subject->thing->kind != ORD_GLOBAL_MEMORY)
        return ORD_UNKNOWN;
    return ord_truth_of(ord_known_equal(subject, claimed));
}

static void assume_value(ord_folder *f, const ord_op *op)
{
    const ord_value *subject = op->operands[0];
    ord_known claimed = ord_known_claim(f->program, f->source->routine, op, subject->type);
    ord_truth holds = f->folds ? decide(ord_known_of(f->source, subject), &claimed) : ORD_UNKNOWN;
    f->has_failed = holds == ORD_NO && f->checks;
    if (f->has_failed && f->out)
        ord_output_check(f->out, ORD_SPEC_FAIL, NULL, f->block);
    if (holds != ORD_UNKNOWN)
        return;
    claimed = ord_resting_on(claimed, ord_next_check(f, op));
    if (ord_emits_checks(f))
        ord_copy_claim(ord_emit_value_check(f, ord_output_value(f->out, subject), f->block), op);
    /* A descriptor is worth more as a stream than as a number. */
    if (f->folds && claimed.kind && ord_known_of(f->source, subject)->kind != ORD_KNOWN_STREAM)
        ord_learn(f, subject, claimed);
}

/* ---- Memory ---- */

static ord_spot spot_of(const ord_folder *f, const ord_op *op, uint64_t length)
{
    return ord_spot_in(f->source, op->operands[0],
                       (uint64_t)ord_attr_int(ord_op_peek_attr(op, "offset")), length);
}

/* `value` is the one element if there are no contents. */
static ord_memory_fact fact_at(ord_spot spot, const ord_contents *contents, ord_known value)
{
    return (ord_memory_fact){spot.thing, spot.start, spot.end,
                             value,      contents,   .origin = spot.start};
}

static bool is_established(ord_folder *f, const ord_memory_fact *claim, const ord_term *element)
{
    enum { LONGEST = 1024 };
    for (uint64_t at = claim->start; at < claim->end && at - claim->start < LONGEST;
         at++, f->work++) {
        bool is_tentative;
        ord_known there = ord_predict(f, (ord_spot){claim->thing, at, at + 1, .is_exact = true},
                                      element, &is_tentative);
        ord_known claimed = ord_fact_element(claim, at, element);
        if (is_tentative || decide(&there, &claimed) != ORD_YES)
            return false;
        if (at + 1 == claim->end)
            return true;
    }
    return false;
}

static bool holds_descriptor(const ord_folder *f, ord_spot spot)
{
    const ord_memory_fact *fact = ord_facts_find(&f->facts, spot.thing, spot.start);
    return fact && spot.end == fact->end && fact->value.kind == ORD_KNOWN_STREAM;
}

static void assume_memory(ord_folder *f, const ord_op *op)
{
    const ord_term *element = ord_type_element(op->operands[0]->type);
    const ord_contents *contents = ord_contents_in(f->program, ord_op_peek_attr(op, "value"));
    ord_spot spot = spot_of(f, op, contents ? contents->length : 1);
    ord_memory_fact claim = fact_at(spot, contents, (ord_known){0});
    if (!contents || contents->length == 1)
        claim = fact_at(spot, NULL,
                        contents ? ord_known_number(element, ord_contents_at(contents, 0))
                                 : ord_known_claim(f->program, f->source->routine, op, element));
    if (spot.is_exact && is_established(f, &claim, element))
        return;
    claim.value.basis = ord_next_check(f, op);
    if (ord_emits_checks(f)) {
        ord_value *subject = ord_output_value(f->out, op->operands[0]);
        ord_op *check = ord_output_check(f->out, ORD_SPEC_CHECK_MEMORY, subject, f->block);
        ord_op_set_attr(check, "offset", ord_op_peek_attr(op, "offset"));
        ord_copy_claim(check, op);
    }
    if (spot.is_exact && !holds_descriptor(f, spot))
        ord_facts_learn(&f->facts, claim);
}

static void assume_unmodified(ord_folder *f, const ord_op *op)
{
    const ord_op *global = ord_named_by(f->program, f->source->routine, op, "global");
    const ord_term *initial = ord_op_peek_attr(global, "initial_value");
    const ord_thing *thing = ord_known_global(f->program, global).thing;
    const ord_contents *contents = ord_contents_in(f->program, initial);
    ord_memory_fact claim = {thing, 0, contents->length, .contents = contents};
    if (thing->constant || is_established(f, &claim, ord_type_element(ord_attr_type(initial))))
        return;
    claim.value.basis = ord_next_check(f, op);
    if (ord_emits_checks(f)) {
        ord_value *subject = ord_emit_value(f->out->place, "memref.get_global", ORD_NOTHING,
                                            ord_op_peek_attr(global, "type"));
        ord_op_set_attr(subject->op, "name", ord_op_peek_attr(op, "global"));
        ord_op *check = ord_output_check(f->out, ORD_SPEC_CHECK_MEMORY, subject, f->block);
        ord_op_set_int(check, "offset", 0);
        ord_op_set_attr(check, "value", initial);
    }
    ord_facts_learn(&f->facts, claim);
}

/* Nothing is checked here, but each read that is predicted. */
static void assume_stream(ord_folder *f, const ord_op *op)
{
    const ord_thing *stream = ord_thing_for(f, ORD_A_STREAM, op, NULL);
    ord_learn_element(f, spot_of(f, op, 1), (ord_known){ORD_KNOWN_STREAM, .thing = stream});
    ord_learn_element(f, (ord_spot){stream, 0, 1, .is_exact = true},
                      (ord_known){.kind = ORD_KNOWN_NUMBER});
}

/* ---- Pairs ---- */

static void emit_verify(ord_folder *f, const ord_op *pair, const ord_op *verify)
{
    const ord_term *type = ord_type_results(ord_function_type(verify)).items[0];
    ord_value **arguments = ORD_NEW(f->arena, ord_value *, pair->num_operands);
    for (size_t i = 0; i < pair->num_operands; i++)
        arguments[i] = ord_output_value(f->out, pair->operands[i]);
    ord_value *verdict = ord_emit_value(f->out->place, "func.call",
                                        (ord_operands){arguments, pair->num_operands}, type);
    ord_op_set_attr(verdict->op, "callee", ord_op_peek_attr(pair, "verify"));
    ord_op *check = ord_emit_value_check(f, verdict, f->block);
    ord_op_set_attr(check, "value", ord_make_integer(pair->module, type, 0));
    ord_op_set_attr(check, "assume", ord_op_peek_attr(pair, "assume"));
}

static void assume_pair(ord_folder *f, const ord_op *op)
{
    const ord_thing *check = ord_next_check(f, op);
    if (ord_emits_checks(f))
        emit_verify(f, op, ord_named_by(f->program, f->source->routine, op, "verify"));
    if (f->folds)
        ord_run_assume(f, op, check);
}

void ord_step_condition(ord_folder *f, const ord_op *op)
{
    if (ord_op_is(op, ORD_SPEC_ASSUME_VALUE))
        assume_value(f, op);
    else if (ord_op_is(op, ORD_SPEC_ASSUME_MEMORY))
        assume_memory(f, op);
    else if (ord_op_is(op, ORD_SPEC_ASSUME_UNMODIFIED))
        assume_unmodified(f, op);
    else if (ord_op_is(op, ORD_SPEC_ASSUME_STREAM))
        assume_stream(f, op);
    else
        assume_pair(f, op);
}
