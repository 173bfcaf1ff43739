/* Finding a module's functions, refusing what cannot be done, and naming globals. */
#include "specialise/program.h"
#include "buf/buf.h"
#include "registry/registry.h"
#include "run/machine.h"
#include "specialise/flatten.h"
#include "transform/script.h"

ord_routine *ord_routine_of(const ord_program_plan *p, const ord_op *function)
{
    return ord_map_get(&p->routines, ORD_ADDRESS_KEY(function));
}

const ord_op *ord_named_by(ord_program_plan *p, const ord_routine *r, const ord_op *op,
                           const char *attribute)
{
    return ord_find_symbol(&p->symbols, r->op, ord_op_peek_attr(op, attribute));
}

const ord_contents *ord_contents_in(ord_program_plan *p, const ord_term *attr)
{
    void **known = ord_map_at(&p->contents, ORD_ADDRESS_KEY(attr));
    ord_contents contents;
    if (!*known && attr && ord_contents_of_value(attr, p->arena, &contents))
        *known = ord_arena_copy(p->arena, &contents, 1, sizeof contents);
    return *known;
}

/* A run lays a global out when it first gets it, which it may never do. */
enum { LONGEST_LITERAL = 4096 };

ord_known ord_known_global(ord_program_plan *p, const ord_op *global)
{
    if (!ord_op_is(global, "memref.global"))
        return (ord_known){0};
    ord_thing *thing = ord_map_get(&p->globals, ORD_ADDRESS_KEY(global));
    if (!thing) {
        const ord_term *initial = ord_op_peek_attr(global, "initial_value");
        const ord_term *type = ord_op_peek_attr(global, "type");
        const ord_contents *contents = ord_contents_in(p, initial);
        thing = ORD_NEW(p->arena, ord_thing, 1);
        *thing = (ord_thing){ORD_GLOBAL_MEMORY, ++p->num_things, global,
                             .constant = ord_op_peek_attr(global, "constant") ? contents : NULL,
                             .is_literal = contents && contents->length <= LONGEST_LITERAL &&
                                           !ord_type_layout(type)};
        *ord_map_at(&p->globals, ORD_ADDRESS_KEY(global)) = thing;
    }
    return (ord_known){ORD_KNOWN_MEMORY, .thing = thing};
}

static ord_known known_function(const ord_op *function, const ord_term *type)
{
    if (!ord_op_is(function, "func.func"))
        return (ord_known){0};
    if (type->kind == ORD_TYPE_FUNCTION)
        return (ord_known){ORD_KNOWN_FUNCTION, .function = function};
    ord_span name = ord_name_of(function);
    return (ord_known){ORD_KNOWN_NUMBER, ord_function_address(name), .function = function};
}

ord_known ord_known_claim(ord_program_plan *p, const ord_routine *r, const ord_op *op,
                          const ord_term *type)
{
    const ord_term *value = ord_op_peek_attr(op, "value");
    if (ord_op_is(op, "func.constant"))
        return known_function(ord_named_by(p, r, op, "value"), type);
    if (ord_op_is(op, "memref.get_global"))
        return ord_known_global(p, ord_named_by(p, r, op, "name"));
    if (value && !ord_op_is(op, ORD_SPEC_ADDRESS)) {
        bool is_number = value->kind == ORD_ATTR_INTEGER || value->kind == ORD_ATTR_FLOAT;
        const ord_contents *number = is_number ? ord_contents_in(p, value) : NULL;
        return number ? ord_known_number(type, ord_contents_at(number, 0)) : (ord_known){0};
    }
    return ord_op_peek_attr(op, "function")
               ? known_function(ord_named_by(p, r, op, "function"), type)
               : ord_known_global(p, ord_named_by(p, r, op, "global"));
}

/* ---- Planning ---- */

/* Would it still mean the same, and still verify, in a spec.body with other blocks around it? */
static bool can_move(const ord_op *op, bool is_in_flat_region)
{
    bool is_own = ord_span_starts(ord_term_span(op->name), ORD_SPEC ".");
    if (ord_op_is(op, ORD_SPEC_BODY) || ord_op_peek_attr(op, ORD_BUF_THREADS) ||
        (op->info && op->info->origin == ORD_FROM_STOCK && !is_own))
        return false;
    if (!is_in_flat_region || (op->info && op->info->origin == ORD_FROM_CORE))
        return true;
    return op->next ? !op->num_successors && !ord_info_trait(op->info, "parent")
                    : ord_op_is(op, "ub.unreachable") && !op->num_successors;
}

static void note_condition(ord_program_plan *p, ord_routine *r, const ord_op *op,
                           const ord_op *opaque)
{
    if (opaque)
        ord_pass_refuse(p->run, op, "place",
                        "one in a function's blocks, or in sequential ops of scf",
                        "one in another op", opaque);
    r->condition = r->condition ? r->condition : op;

    if (!ord_op_is(op, ORD_SPEC_ASSUME_PAIR))
        return;
    ord_routine *assume = ord_routine_of(p, ord_named_by(p, r, op, "assume"));
    if (assume)
        assume->is_assumed = true;
}

/* The attributes by which an op may come to call a function. */
static const char *const references[] = {"callee", "value", "function", "verify"};

static void survey(ord_program_plan *p, ord_routine *r)
{
    const ord_op *opaque = NULL; /* The outermost op around that cannot be flattened. */
    ORD_WALK (walk, r->op) {
        const ord_op *op = walk.op;
        if (walk.event == ORD_LEAVE_OP && op == opaque)
            opaque = NULL;
        if (walk.event != ORD_ENTER_OP || op == r->op)
            continue;
        if (!r->obstacle && !can_move(op, !opaque))
            r->obstacle = op;
        if (ord_is_condition(op))
            note_condition(p, r, op, opaque);
        for (size_t i = 0; i < ORD_COUNT(references); i++) {
            ord_routine *named = ord_routine_of(p, ord_named_by(p, r, op, references[i]));
            if (named)
                ORD_PUSH(p->arena, r->named, named);
        }
        if (!opaque && op->num_regions && !ord_can_flatten(op))
            opaque = op;
    }
    if (r->condition && r->obstacle)
        ord_pass_refuse(p->run, r->condition, "function",
                        "one whose ops can all be moved and copied", "one with an op that cannot",
                        r->obstacle);
}

typedef ORD_VEC(ord_routine *) routine_list;

static routine_list find_routines(ord_program_plan *p)
{
    routine_list all = {0};
    ORD_WALK (walk, p->run->module->root) {
        const ord_op *op = walk.op;
        if (walk.event != ORD_ENTER_OP)
            continue;
        if (ord_is_condition(op))
            ord_pass_refuse(p->run, op, "place", "one in a function of a module", "another", NULL);
        walk.skip = ord_function_has_body(op) && ord_op_is(ord_op_owner(op), "builtin.module");
        if (!walk.skip)
            continue;
        ord_routine *r = ORD_NEW(p->arena, ord_routine, 1);
        *r = (ord_routine){walk.op, .effects = ORD_DOES_ANYTHING};
        *ord_map_at(&p->routines, ORD_ADDRESS_KEY(op)) = r;
        ORD_PUSH(p->arena, all, r);
    }
    return all;
}

static void order_from(ord_program_plan *p, ord_routine *next, routine_list *stack)
{
    for (;;) {
        if (next && !next->is_seen) {
            next->is_seen = true;
            ORD_PUSH(p->arena, *stack, next);
        }
        if (!stack->count)
            return;
        ord_routine *top = stack->items[stack->count - 1];
        next = top->num_ordered < top->named.count ? top->named.items[top->num_ordered++] : NULL;
        if (!next) {
            ORD_PUSH(p->arena, p->order, top);
            stack->count--;
        }
    }
}

void ord_plan_program(ord_program_plan *p, ord_pass_run *run)
{
    ord_map empty = {.arena = &run->scratch, .copy_keys = true};
    *p =
        (ord_program_plan){run,
                           &run->scratch,
                           ord_cloner_create(run->module, run->module, (ord_ids){0}, &run->scratch),
                           .symbols = empty,
                           .routines = empty,
                           .globals = empty,
                           .contents = empty};
    p->originals.keeps_positions = true;
    routine_list all = find_routines(p), stack = {0};
    for (size_t i = 0; i < all.count; i++)
        survey(p, all.items[i]);
    for (size_t i = 0; i < all.count; i++)
        order_from(p, all.items[i], &stack);
}
