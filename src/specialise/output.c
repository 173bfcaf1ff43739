/* Emitting values, checks, and the copy. */
#include "specialise/output.h"
#include "run/numbers.h"

ord_output ord_output_create(const ord_source_graph *source, ord_arena *arena)
{
    ord_module *module = source->flow.region->module;
    ord_output out = {arena,
                      source,
                      ord_cloner_create(module, module, source->flow.since, arena),
                      ord_region_create(module),
                      .literals = {.arena = arena, .copy_keys = true},
                      .copies = ORD_NEW(arena, ord_block *, source->flow.count)};
    out.cloner.keeps_positions = true;
    return out;
}

/* ---- Values ---- */

static const ord_term *claim_of(ord_module *module, const ord_known *known, const ord_term *type)
{
    const ord_op *symbol = known->thing ? known->thing->op : known->function;
    return symbol ? ord_reference_to(symbol) : ord_make_number(module, type, known->bits);
}

void ord_set_claim(ord_op *op, const ord_known *known, const ord_term *type)
{
    ord_op_set_attr(op,
                    known->thing      ? "global"
                    : known->function ? "function"
                                      : "value",
                    claim_of(op->module, known, type));
}

static ord_value *emit_literal(ord_place place, const ord_known *known, const ord_term *type)
{
    bool is_address = known->kind == ORD_KNOWN_NUMBER && known->function;
    const char *name = known->thing      ? "memref.get_global"
                       : is_address      ? ORD_SPEC_ADDRESS
                       : known->function ? "func.constant"
                                         : "arith.constant";
    ord_value *result = ord_emit_value(place, name, ORD_NOTHING, type);
    ord_op_set_attr(result->op,
                    known->thing ? "name"
                    : is_address ? "function"
                                 : "value",
                    claim_of(result->op->module, known, type));
    return result;
}

static ord_value *emit_assumed(ord_place place, const ord_known *known, const ord_term *type)
{
    ord_value *result = ord_emit_value(place, ORD_SPEC_ASSUMED, ORD_NOTHING, type);
    ord_op_set_int(result->op, "check", (int64_t)known->basis->id);
    ord_set_claim(result->op, known, type);
    return result;
}

/* Each stands once, as early as it holds: at the entry, or just after the check that it rests on.
 */
static ord_value *shared_literal(ord_output *out, const ord_known *known, const ord_value *value)
{
    const uint64_t key[] = {
        value->type->id, known->bits, known->function ? known->function->id + 1 : 0,
        known->thing ? known->thing->serial : 0, known->basis ? known->basis->serial : 0};
    void **shared = ord_map_at(&out->literals, (ord_span){(const char *)key, sizeof key});
    if (*shared)
        return *shared;
    ord_literal_run *top = known->basis ? &out->successes.items[known->basis->id] : &out->entry;
    ord_place place = {top->block, top->last ? top->last->next : top->block->first,
                       out->place.model};
    ord_value *literal = (known->basis ? emit_assumed : emit_literal)(place, known, value->type);
    top->last = literal->op;
    return *shared = literal;
}

ord_value *ord_output_value(ord_output *out, const ord_value *value)
{
    ord_value **copy = ord_copy_of(&out->cloner, value);
    if (!*copy)
        *copy = shared_literal(out, ord_known_of(out->source, value), value);
    return *copy;
}

static ord_block *add_block_after(const ord_output *out)
{
    ord_block *block = ord_block_create(out->region->module);
    ord_region_insert(out->region, out->place.block->next, block);
    return block;
}

ord_value *ord_output_hidden(ord_output *out, ord_value *value)
{
    ord_block *next = add_block_after(out);
    ord_emit_jump(out->place, next, ORD_USING(value));
    out->place.block = next;
    return ord_add_argument(next, value->type);
}

/* A step that is known not to be positive is undefined to run, but invalid as a constant. */
static bool must_hide(const ord_output *out, const ord_op *user, const ord_value *value)
{
    const ord_source_value *v = ord_source_value_of(out->source, value);
    return !v->is_literal && v->known.kind == ORD_KNOWN_NUMBER && (int64_t)v->known.bits <= 0 &&
           ord_op_is(user, "scf.parallel");
}

ord_op *ord_output_clone(ord_output *out, const ord_op *op)
{
    ORD_EACH_NESTED (user, op)
        for (size_t i = 0; i < user->num_operands; i++) {
            const ord_value *value = user->operands[i];
            if (!ord_is_top_value(out->source, value))
                continue;
            ord_value *copy = ord_output_value(out, value);
            if (copy->op && must_hide(out, user, value))
                *ord_copy_of(&out->cloner, value) = ord_output_hidden(out, copy);
        }
    ord_op *clone = ord_clone(&out->cloner, op);
    ord_block_insert(out->place.block, NULL, clone);
    return clone;
}

void ord_output_branch(ord_output *out, const ord_op *like, ord_block **targets,
                       ord_value_list operands)
{
    ord_op *branch = ord_clone(&out->cloner, like);
    ord_block_insert(out->place.block, NULL, branch);
    ord_op_splice_operands(branch, 0, branch->num_operands, operands.items, operands.count);
    ord_op_splice_successors(branch, 0, branch->num_successors, targets, like->num_successors);
    ord_set_segments(branch, out->arena);
}

/* ---- Checks and the copy ---- */

static ord_block *copy_of(ord_output *out, const ord_source_block *b)
{
    ord_block **copy = &out->copies[b->vertex->number];
    if (!*copy) {
        *copy = ord_add_block(out->region);
        ord_add_arguments(*copy, (ord_operands){b->slots.items, b->slots.count}, out->arena);
        ORD_PUSH(out->arena, out->to_copy, b);
    }
    return *copy;
}

ord_op *ord_output_check(ord_output *out, const char *name, ord_value *subject,
                         const ord_source_block *resume)
{
    ord_block *failure = copy_of(out, resume);
    if (!failure->first)
        ord_op_set_int(
            ord_emit((ord_place){failure, NULL, out->place.model}, ORD_SPEC_RESUME, ORD_NOTHING),
            "point", out->num_points++);
    ord_value_list operands = {0};
    if (subject)
        ORD_PUSH(out->arena, operands, subject);
    for (size_t i = 0; i < resume->slots.count; i++) {
        ord_value *live = ord_output_value(out, resume->slots.items[i]);
        ORD_PUSH(out->arena, operands, live);
    }
    ord_op *check = ord_emit(out->place, name, (ord_operands){operands.items, operands.count});
    ord_op_set_attr(check, "point", ord_op_peek_attr(failure->first, "point"));
    ord_op_splice_successors(check, 0, 0, &failure, 1);
    if (!ord_op_is(check, ORD_SPEC_FAIL)) {
        out->place.block = add_block_after(out);
        ord_op_splice_successors(check, 0, 0, &out->place.block, 1);
        ord_op_set_int(check, "id", (int64_t)out->successes.count);
        ORD_PUSH(out->arena, out->successes, (ord_literal_run){.block = out->place.block});
    }
    return check;
}

static void copy_branch(ord_output *out, ord_op *branch)
{
    ord_value_list operands = {0};
    ord_block **targets = ORD_NEW(out->arena, ord_block *, branch->num_successors);
    if (ord_num_own_operands(branch))
        ORD_PUSH(out->arena, operands, ord_output_value(out, branch->operands[0]));
    ORD_EACH_EDGE (edge, branch) {
        const ord_source_block *to = ord_source_block_of(out->source, ord_edge_target(edge));
        targets[edge.index] = copy_of(out, to);
        for (size_t i = 0; i < to->slots.count; i++)
            ORD_PUSH(out->arena, operands, ord_output_value(out, ord_passed_to(edge, to, i)));
    }
    ord_output_branch(out, branch, targets, operands);
}

static void copy_block(ord_output *out, const ord_source_block *b)
{
    ord_block *copy = out->copies[b->vertex->number];
    for (size_t i = 0; i < b->slots.count; i++)
        *ord_copy_of(&out->cloner, b->slots.items[i]) = copy->arguments[i];
    out->place.block = copy;
    ORD_EACH_OP (op, b->block) {
        out->place.model = op;
        if (op->num_successors)
            copy_branch(out, op);
        else if (!ord_is_condition(op) && !ord_gives_literal(out->source, op))
            ord_output_clone(out, op);
    }
}

void ord_output_copy(ord_output *out)
{
    const ord_source_graph *s = out->source;
    for (size_t i = 0; i < s->num_values; i++)
        if (!s->values[i].is_literal)
            s->values[i].known = (ord_known){0};
    for (size_t i = 0; i < out->to_copy.count; i++)
        copy_block(out, out->to_copy.items[i]);
}
