/* What is known of the results of ops that change nothing, and of the places that ops touch. */
#include "run/evaluators.h"
#include "run/machine.h"
#include "specialise/folder.h"

ord_thing *ord_thing_for(ord_folder *f, ord_thing_kind kind, const ord_op *op,
                         const ord_value *value)
{
    const uint64_t key[] = {f->variant, kind, op ? op->id : value->id};
    void **known = ord_map_at(&f->things, (ord_span){(const char *)key, sizeof key});
    if (!*known)
        *known = ord_arena_copy(f->arena, &(ord_thing){kind, ++f->program->num_things, .op = op}, 1,
                                sizeof(ord_thing));
    return *known;
}

void ord_learn(ord_folder *f, const ord_value *value, ord_known known)
{
    if (!f->folds)
        known = (ord_known){0};
    if (!known.kind && ord_type_is_memref(value->type)) {
        ord_thing_kind kind = ORD_ANY_MEMORY;
        /* In a later block it may be any of the op's allocations, which other values can hold. */
        if (ord_is_allocation(value->op))
            kind = !ord_source_value_of(f->source, value)->escapes ? ORD_PRIVATE_MEMORY
                   : value->op->block == f->block->block           ? ORD_FRESH_MEMORY
                                                                   : ORD_ANY_MEMORY;
        known = (ord_known){ORD_KNOWN_MEMORY, .thing = ord_thing_for(f, kind, NULL, value)};
    }
    *ord_known_of(f->source, value) = known;
    if (f->out && ord_is_literal(&known, value->type))
        *ord_copy_of(&f->out->cloner, value) = NULL;
}

/* ---- Computing ---- */

static void compute_numbers(const ord_folder *f, const ord_source_graph *s, const ord_op *op,
                            ord_known results[2])
{
    uint64_t operands[2], bits[2];
    if (op->num_operands > 2)
        return;
    for (size_t i = 0; i < op->num_operands; i++) {
        const ord_known *known = ord_known_of(s, op->operands[i]);
        if (known->kind != ORD_KNOWN_NUMBER)
            return;
        operands[i] = known->bits;
    }
    ord_status status = ord_fold(op, operands, bits);
    if (status == ORD_NO_MEMORY)
        ord_arena_raise(f->arena, status);
    for (size_t r = 0; status == ORD_OK && r < op->num_results; r++)
        results[r] = ord_known_number(op->results[r]->type, bits[r]);
}

/* 0 for a product or a conjunction with 0, and all ones for a disjunction with that. */
static ord_known compute_absorbed(const ord_source_graph *s, const ord_op *op)
{
    bool is_or = ord_op_is(op, "arith.ori");
    if (!is_or && !ord_op_is(op, "arith.andi") && !ord_op_is(op, "arith.muli"))
        return (ord_known){0};
    ord_known absorbing = ord_known_number(op->results[0]->type, is_or ? UINT64_MAX : 0);
    bool is_given = ord_known_equal(ord_known_of(s, op->operands[0]), &absorbing) ||
                    ord_known_equal(ord_known_of(s, op->operands[1]), &absorbing);
    return is_given ? absorbing : (ord_known){0};
}

/* Facts count elements in row-major order from the start, which only such a memref does. */
static bool is_plain(const ord_term *type)
{
    ord_numeric numeric;
    return type->kind == ORD_TYPE_MEMREF && !ord_type_layout(type) &&
           ord_numeric_of(ord_type_element(type), &numeric);
}

static ord_known compute_extent(const ord_op *op, const ord_known *axis)
{
    const ord_term *type = op->operands[0]->type;
    ord_ints shape = type->kind == ORD_TYPE_MEMREF ? ord_type_shape(type) : (ord_ints){0};
    if (axis->kind != ORD_KNOWN_NUMBER || axis->bits >= shape.count ||
        shape.items[axis->bits] == ORD_DYNAMIC)
        return (ord_known){0};
    return ord_known_number(op->results[0]->type, (uint64_t)shape.items[axis->bits]);
}

void ord_compute(const ord_folder *f, const ord_source_graph *s, const ord_op *op,
                 ord_known results[2])
{
    results[0] = results[1] = (ord_known){0};
    if (ord_op_is(op, "memref.get_global"))
        results[0] = ord_known_claim(f->program, s->routine, op, op->results[0]->type);
    if (!op->num_operands || !op->info)
        return;
    const ord_known *first = ord_known_of(s, op->operands[0]);
    if (ord_op_is(op, "arith.select")) {
        if (first->kind == ORD_KNOWN_NUMBER)
            results[0] =
                ord_resting_on(*ord_known_of(s, op->operands[first->bits ? 1 : 2]), first->basis);
        return;
    }
    if (ord_op_is(op, "memref.cast")) {
        if (is_plain(op->operands[0]->type) && is_plain(op->results[0]->type))
            results[0] = *first;
    } else if (ord_op_is(op, "memref.dim")) {
        results[0] = compute_extent(op, ord_known_of(s, op->operands[1]));
    } else if (ord_op_is(op, ORD_SPEC_FUNCTION)) {
        if (first->function &&
            ord_term_equal(ord_function_type(first->function), op->results[0]->type))
            results[0] = (ord_known){ORD_KNOWN_FUNCTION, .function = first->function};
    } else {
        results[0] = compute_absorbed(s, op);
        compute_numbers(f, s, op, results);
    }
    for (size_t i = 0; i < op->num_operands; i++)
        for (size_t r = 0; r < 2; r++)
            results[r] = ord_resting_on(results[r], ord_known_of(s, op->operands[i])->basis);
}

size_t ord_way_taken(const ord_folder *f, const ord_source_graph *s, const ord_op *branch)
{
    if (branch->num_successors <= 1)
        return 0;
    const ord_known *flag = ord_known_of(s, branch->operands[0]);
    if (!f->folds || flag->kind != ORD_KNOWN_NUMBER)
        return branch->num_successors;
    if (ord_op_is(branch, "cf.cond_br"))
        return !flag->bits;
    const ord_contents *cases =
        ord_contents_in(f->program, ord_op_peek_attr(branch, "case_values"));
    for (size_t i = 0; cases && i < cases->length; i++)
        if (ord_contents_at(cases, i) == flag->bits)
            return i + 1;
    return cases ? 0 : branch->num_successors;
}

/* ---- Places ---- */

ord_spot ord_spot_in(const ord_source_graph *s, const ord_value *memref, uint64_t start,
                     uint64_t length)
{
    const ord_known *known = ord_known_of(s, memref);
    return (ord_spot){known->thing, start, start + length, known->thing && is_plain(memref->type),
                      known->basis};
}

ord_spot ord_spot_of(const ord_source_graph *s, const ord_op *op, size_t memref)
{
    ord_spot spot = ord_spot_in(s, op->operands[memref], 0, 1);
    ord_ints shape = spot.is_exact ? ord_type_shape(op->operands[memref]->type) : (ord_ints){0};
    int64_t offset = 0;
    for (size_t i = 0; i < shape.count && spot.is_exact; i++) {
        const ord_known *index = ord_known_of(s, op->operands[memref + 1 + i]);
        int64_t at = (int64_t)index->bits, extent = shape.items[i];
        spot.is_exact = index->kind == ORD_KNOWN_NUMBER && at >= 0 &&
                        (extent == ORD_DYNAMIC ? !offset : at < extent) &&
                        !__builtin_mul_overflow(offset, extent, &offset) &&
                        !__builtin_add_overflow(offset, at, &offset);
        spot.basis = spot.basis ? spot.basis : index->basis;
    }
    spot.start = (uint64_t)offset;
    spot.end = spot.start + 1;
    return spot;
}

ord_known ord_predict(const ord_folder *f, ord_spot spot, const ord_term *type, bool *is_tentative)
{
    *is_tentative = false;
    if (!spot.is_exact || !f->folds)
        return (ord_known){0};
    const ord_contents *constant = spot.thing->constant;
    if (constant && spot.start < constant->length)
        return ord_resting_on(ord_known_number(type, ord_contents_at(constant, spot.start)),
                              spot.basis);
    const ord_memory_fact *fact = ord_facts_find(&f->facts, spot.thing, spot.start);
    if (!fact)
        return (ord_known){0};
    *is_tentative = fact->is_tentative;
    return ord_resting_on(ord_fact_element(fact, spot.start, type), spot.basis);
}

void ord_learn_element(ord_folder *f, ord_spot spot, ord_known value)
{
    if (spot.is_exact)
        ord_facts_learn(&f->facts,
                        (ord_memory_fact){spot.thing, spot.start, spot.end, .value = value});
}

/* Tentative facts stay so in the target, where a load of them is checked in turn. */
void ord_learn_copy(ord_folder *f, const ord_source_graph *s, const ord_op *copy,
                    const ord_thing *basis)
{
    ord_spot from = ord_spot_in(s, copy->operands[0], 0, 0);
    ord_spot to = ord_spot_in(s, copy->operands[1], 0, 0);
    if (!from.is_exact || !to.is_exact)
        return;
    const ord_contents *constant = from.thing->constant;
    if (constant) {
        ord_memory_fact all = {to.thing, 0, constant->length, .contents = constant};
        all.value.basis = basis ? basis : from.basis;
        ord_facts_learn(&f->facts, all);
    }
    for (uint64_t done = 0;; f->work++) {
        size_t at = ord_facts_search(&f->facts, from.thing, done);
        if (at == f->facts.count || f->facts.items[at].thing != from.thing)
            return;
        ord_memory_fact fact = f->facts.items[at];
        done = fact.end;
        fact.thing = to.thing;
        fact.value.basis = basis ? basis : fact.value.basis;
        ord_facts_learn(&f->facts, fact);
    }
}
