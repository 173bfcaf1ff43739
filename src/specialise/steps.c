/* Running one op on what is known, and emitting what is left of it. */
#include "specialise/folder.h"

/* Emits the op, unless it only computes and its results are literals. */
static void finish(ord_folder *f, const ord_op *op, const ord_known *results)
{
    bool is_needed = !f->folds || !results || !ord_is_removable(op);
    for (size_t i = 0; !is_needed && i < op->num_results; i++)
        is_needed = !ord_is_literal(&results[i], op->results[i]->type);
    if (is_needed && f->out)
        ord_output_clone(f->out, op);
    for (size_t i = 0; i < op->num_results; i++)
        ord_learn(f, op->results[i], results ? results[i] : (ord_known){0});
}

static const ord_source_block *block_after(const ord_folder *f)
{
    return ord_source_block_of(f->source, f->block->block->last->successors[0]);
}

static bool has_point_after(const ord_folder *f, const ord_op *op)
{
    return f->block->ends_at_point && op->next == f->block->block->last;
}

static void mark_point(ord_folder *f, const ord_source_block *resume)
{
    if (ord_emits_checks(f) && !f->folds)
        ord_output_check(f->out, ORD_SPEC_CHECKPOINT, NULL, resume);
}

/* ---- Effects ---- */

static bool is_stream(const ord_thing *thing, const void *data)
{
    (void)data;
    return thing->kind == ORD_A_STREAM;
}

static bool is_shared(const ord_thing *thing, const void *data)
{
    return thing->kind != ORD_PRIVATE_MEMORY && !is_stream(thing, data);
}

static bool is_alias_of(const ord_thing *thing, const void *other)
{
    return thing != other && ord_may_overlap(thing, other);
}

static bool is_in_domain(const ord_thing *thing, const ord_term *domain)
{
    if (!domain || domain->kind != ORD_ATTR_ARRAY || thing->kind == ORD_ANY_MEMORY)
        return is_shared(thing, NULL);
    for (size_t i = 0; thing->kind == ORD_GLOBAL_MEMORY && i < domain->num_children; i++) {
        const ord_term *name = domain->children[i];
        if (name->kind != ORD_ATTR_SYMBOL_REF ||
            ord_span_equal(ord_term_span(name->children[0]), ord_name_of(thing->op)))
            return true;
    }
    return false;
}

static void apply_effects(ord_folder *f, unsigned effects, const ord_term *domain)
{
    if (effects & ORD_WRITES_MEMORY)
        ord_facts_forget_if(&f->facts, is_shared, NULL);
    if (effects & ORD_READS_STREAM)
        ord_facts_forget_if(&f->facts, is_stream, NULL);
    for (size_t i = 0; effects & ORD_YIELDS && i < f->facts.count; i++)
        f->facts.items[i].is_tentative |= is_in_domain(f->facts.items[i].thing, domain);
}

/* ---- Memory ---- */

static void write_to(ord_folder *f, ord_spot spot, ord_known value)
{
    ord_facts_forget_if(&f->facts, is_alias_of, spot.thing);
    if (!spot.is_exact)
        ord_facts_forget(&f->facts, spot.thing, 0, UINT64_MAX);
    ord_learn_element(f, spot, value);
}

static ord_spot all_of(const ord_folder *f, const ord_value *memref)
{
    return (ord_spot){.thing = ord_known_of(f->source, memref)->thing};
}

/* The load stays, and is compared with the prediction, which is then trusted again. */
static void check_load(ord_folder *f, const ord_op *op, ord_spot spot, ord_known predicted)
{
    const ord_value *result = op->results[0];
    predicted.basis = ord_next_check(f, op);
    if (f->out)
        ord_set_claim(ord_emit_value_check(f, ord_output_value(f->out, result), block_after(f)),
                      &predicted, result->type);
    ord_learn_element(f, spot, predicted);
    ord_learn(f, result, predicted);
}

static void step_load(ord_folder *f, const ord_op *op)
{
    bool is_tentative;
    ord_spot spot = ord_spot_of(f->source, op, 0);
    ord_known predicted = ord_predict(f, spot, op->results[0]->type, &is_tentative);
    /* Each read of a stream is checked, whatever its descriptor has become. */
    bool is_trusted = !is_tentative || (predicted.kind == ORD_KNOWN_STREAM && f->checks);
    finish(f, op, is_trusted ? &predicted : NULL);
    if (!has_point_after(f, op) || !f->checks)
        return;
    mark_point(f, block_after(f));
    if (!is_trusted && predicted.kind)
        check_load(f, op, spot, predicted);
}

static void step_store(ord_folder *f, const ord_op *op)
{
    ord_known value = *ord_known_of(f->source, op->operands[0]);
    bool can_be_kept = value.kind == ORD_KNOWN_NUMBER || value.kind == ORD_KNOWN_STREAM;
    write_to(f, ord_spot_of(f->source, op, 1), can_be_kept ? value : (ord_known){0});
    finish(f, op, NULL);
}

static void step_copy(ord_folder *f, const ord_op *op)
{
    write_to(f, all_of(f, op->operands[1]), (ord_known){0});
    ord_learn_copy(f, f->source, op, NULL);
    finish(f, op, NULL);
}

static void step_dealloc(ord_folder *f, const ord_op *op)
{
    ord_facts_forget(&f->facts, all_of(f, op->operands[0]).thing, 0, UINT64_MAX);
    finish(f, op, NULL);
}

static void step_atomic(ord_folder *f, const ord_op *op)
{
    apply_effects(f, ORD_YIELDS, NULL);
    write_to(f, ord_spot_of(f->source, op, 1), (ord_known){0});
    finish(f, op, NULL);
}

static void step_yield(ord_folder *f, const ord_op *op)
{
    apply_effects(f, ORD_YIELDS, ord_op_peek_attr(op, "domain"));
    finish(f, op, NULL);
}

/* ---- Streams ---- */

/* Two conditions name two streams, but one that is passed twice may name the same again. */
static bool is_twin_of(const ord_thing *thing, const void *stream)
{
    return thing != stream && thing->op == ((const ord_thing *)stream)->op;
}

/* The read stays, as it moves the stream on. */
static void step_read(ord_folder *f, const ord_op *op)
{
    const ord_known *descriptor = ord_known_of(f->source, op->operands[0]);
    const ord_thing *stream = descriptor->kind == ORD_KNOWN_STREAM ? descriptor->thing : NULL;
    ord_facts_forget_if(&f->facts, stream ? is_twin_of : is_stream, stream);
    const ord_memory_fact *position = stream ? ord_facts_find(&f->facts, stream, 0) : NULL;
    if (!op->previous)
        mark_point(f, f->block);
    if (!position) {
        finish(f, op, NULL);
        return;
    }
    ord_span contents = ord_term_span(ord_op_peek_attr(stream->op, "contents"));
    ord_known next = position->value;
    bool has_ended = next.bits == contents.length;
    ord_known byte = ord_known_number(
        op->results[0]->type, has_ended ? UINT64_MAX : (unsigned char)contents.text[next.bits++]);
    byte.basis = ord_next_check(f, op);
    if (ord_emits_checks(f)) {
        ord_value *subject = ord_output_value(f->out, op->operands[0]);
        ord_set_claim(ord_output_check(f->out, ORD_SPEC_CHECK_STREAM, subject, f->block), &byte,
                      op->results[0]->type);
    }
    ord_learn_element(f, (ord_spot){stream, 0, 1, .is_exact = true}, next);
    finish(f, op, &byte);
}

/* ---- Calls ---- */

/* A direct call for either kind. Returns the flag, if it is to have one. */
static ord_value *emit_call(ord_folder *f, const ord_op *op, const ord_term *callee, bool has_flag)
{
    ord_module *module = op->module;
    ord_op *call = ord_output_clone(f->out, op);
    if (ord_op_is(op, "func.call_indirect"))
        ord_op_splice_operands(call, 0, 1, NULL, 0);
    ord_op_rename(call,
                  ord_make_string(module, ord_span_of(has_flag ? ORD_SPEC_CALL : "func.call")));
    if (has_flag)
        call->properties = NULL;
    ord_op_set_attr(call, "callee", ord_make_symbol_ref(module, callee));
    return has_flag ? ord_add_result(call, ord_make_integer_type(module, 1, ORD_SIGNLESS)) : NULL;
}

static void call_known(ord_folder *f, const ord_op *op, const ord_op *function)
{
    ord_routine *callee = ord_routine_of(f->program, function);
    bool can_fail = callee && callee->can_fail;
    apply_effects(f, ord_effects_of_calling(f->program, function),
                  callee ? NULL : ord_op_peek_attr(function, ORD_SPEC_YIELDS));
    ord_value *flag = NULL;
    if (f->out)
        flag = emit_call(f, op,
                         can_fail ? ord_flagged_name(f->program, callee)
                                  : ord_op_peek_attr(function, "sym_name"),
                         can_fail);
    for (size_t i = 0; i < op->num_results; i++)
        ord_learn(f, op->results[i], (ord_known){0});
    const ord_thing *check = can_fail ? ord_next_check(f, op) : NULL;
    if (flag)
        ord_set_claim(ord_emit_value_check(f, flag, block_after(f)),
                      &(ord_known){ORD_KNOWN_NUMBER, .bits = 1}, flag->type);
    for (size_t i = 0; callee && callee->results && i < op->num_results; i++)
        ord_learn(f, op->results[i], ord_resting_on(callee->results[i], check));
}

static void step_call(ord_folder *f, const ord_op *op)
{
    bool is_direct = ord_op_is(op, "func.call");
    const ord_op *function = is_direct  ? ord_named_by(f->program, f->source->routine, op, "callee")
                             : f->folds ? ord_known_of(f->source, op->operands[0])->function
                                        : NULL;
    if (ord_op_is(function, "func.func")) {
        call_known(f, op, function);
        return;
    }
    apply_effects(f, ORD_DOES_ANYTHING, NULL);
    finish(f, op, NULL);
    if (!is_direct)
        mark_point(f, block_after(f));
}

/* ---- The rest ---- */

static void step_assert(ord_folder *f, const ord_op *op)
{
    if (!f->folds || !ord_known_of(f->source, op->operands[0])->bits)
        finish(f, op, NULL);
}

static void step_select(ord_folder *f, const ord_op *op)
{
    const ord_known *condition = ord_known_of(f->source, op->operands[0]);
    ord_known results[2];
    ord_compute(f, f->source, op, results);
    if (!f->folds || condition->kind != ORD_KNOWN_NUMBER) {
        finish(f, op, NULL);
        return;
    }
    if (f->out)
        *ord_copy_of(&f->out->cloner, op->results[0]) =
            *ord_copy_of(&f->out->cloner, op->operands[condition->bits ? 1 : 2]);
    ord_learn(f, op->results[0], results[0]);
}

static void step_other(ord_folder *f, const ord_op *op)
{
    ord_known results[2];
    bool only_computes = ord_is_removable(op) && op->num_results <= 2;
    if (only_computes)
        ord_compute(f, f->source, op, results);
    else
        apply_effects(f, ord_effects_of(f->program, f->source->routine, op), NULL);
    finish(f, op, only_computes ? results : NULL);
}

void ord_step_op(ord_folder *f, const ord_op *op)
{
    static const struct {
        const char *name;
        void (*step)(ord_folder *f, const ord_op *op);
    } rows[] = {{"memref.load", step_load},         {"memref.store", step_store},
                {"memref.copy", step_copy},         {"memref.dealloc", step_dealloc},
                {"memref.atomic_rmw", step_atomic}, {ORD_SPEC_YIELD, step_yield},
                {ORD_SPEC_READ, step_read},         {"func.call", step_call},
                {"func.call_indirect", step_call},  {"cf.assert", step_assert},
                {"arith.select", step_select}};
    size_t i = 0;
    while (i < ORD_COUNT(rows) && !ord_op_is(op, rows[i].name))
        i++;
    if (i < ORD_COUNT(rows))
        rows[i].step(f, op);
    else if (ord_is_condition(op))
        ord_step_condition(f, op);
    else if (!ord_gives_literal(f->source, op))
        step_other(f, op);
}
