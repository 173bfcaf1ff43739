/* Invariants 6, 7 and 9: the edges between specialised code and the copy. */
#include "spec/checks.h"

#include <inttypes.h>

static const ord_block *failure_of(const ord_op *op)
{
    return op->successors[op->num_successors - 1];
}

/* Those that are no failure edge. */
static size_t num_ordinary_edges(const ord_block *block)
{
    return block->last->num_successors - ord_is_check(block->last);
}

/* ---- The partition ---- */

static bool is_sound(ord_check *check, const ord_op *body)
{
    if (!ord_check_unfailed(check, body))
        return false;
    ORD_EACH_BLOCK (block, body->regions[0]) {
        if (!ord_check_block_is_sound(check, block))
            return false;
        /* The ops that the body's checks read are those that may stand only there. */
        ORD_EACH_OP (op, block)
            if (ord_info_trait(op->info, "parent") && !ord_check_unfailed(check, op))
                return false;
    }
    return true;
}

/* It stops at blocks that have a side, so a stray edge is one fault and moves no block. */
static void flood(ord_verifier *v, const ord_block *start, ord_side side)
{
    ORD_VEC(const ord_block *) work = {0};
    v->body->blocks[start->id].side = side;
    for (const ord_block *block = start; block;
         block = work.count ? work.items[--work.count] : NULL)
        for (size_t i = 0; i < num_ordinary_edges(block); i++) {
            const ord_block *next = block->last->successors[i];
            if (v->body->blocks[next->id].side || ord_resumes(next))
                continue;
            v->body->blocks[next->id].side = side;
            ORD_PUSH(&v->scratch, work, next);
        }
}

void ord_spec_verify_partition(ord_check *check, const ord_op *body)
{
    ord_verifier *v = check->verifier;
    if (!is_sound(check, body))
        return;
    if (!v->body) {
        v->body = ORD_NEW(&v->scratch, ord_body, 1);
        v->body->blocks = ORD_NEW(&v->scratch, ord_body_block, v->module->num_blocks);
    }
    v->body->checks_by_id = (ord_map){.arena = &v->scratch, .copy_keys = true};
    flood(v, body->regions[0]->first, ORD_SPECIALISED);
    ORD_EACH_BLOCK (block, body->regions[0])
        if (ord_resumes(block))
            flood(v, block, ORD_IN_COPY);
}

/* ---- 6 and 7 ---- */

static const char *show_side(const ord_check *check, const ord_block *block)
{
    static const char *const names[] = {[ORD_NEITHER_SIDE] = "a block outside the copy",
                                        [ORD_SPECIALISED] = "specialised code",
                                        [ORD_IN_COPY] = "a block of the copy"};
    return names[ord_side_of(check, block)];
}

void ord_spec_verify_failures(ord_check *check, const ord_op *body)
{
    ORD_EACH_BLOCK (block, body->regions[0]) {
        const ord_block *target = ord_is_check(block->last) ? failure_of(block->last) : NULL;
        if (!target || ord_resumes(target))
            continue;
        ord_check_fail(check, block->last, ORD_E_FAILURE_EDGE, "failure edge",
                       "a block that starts with '" ORD_SPEC_RESUME "'", show_side(check, target));
        ord_check_note_at(check, target->at, "it leads here");
    }
}

static void expect_same_side(ord_check *check, const ord_block *block)
{
    for (size_t i = 0; i < num_ordinary_edges(block); i++) {
        const ord_block *target = block->last->successors[i];
        if (ord_side_of(check, target) == ord_side_of(check, block))
            continue;
        ord_check_fail(check, block->last, ORD_E_CROSSING_EDGE,
                       ord_check_say(check, "successor #%zu", i), show_side(check, block),
                       show_side(check, target));
        ord_check_note_at(check, target->at, "it leads here");
    }
}

void ord_spec_verify_sides(ord_check *check, const ord_op *body)
{
    ORD_EACH_BLOCK (block, body->regions[0]) {
        ord_side side = ord_side_of(check, block);
        if (side == ORD_IN_COPY && ord_is_check(block->last))
            ord_check_fail(check, block->last, ORD_E_CROSSING_EDGE, "place", "specialised code",
                           "the copy");
        else if (side)
            expect_same_side(check, block);
    }
}

/* ---- 9, and what makes a success edge stand for one check ---- */

static bool is_first_with(ord_check *check, ord_map *seen, const ord_op *op, const char *attribute,
                          const char *code)
{
    int64_t number = ord_number_of(op, attribute);
    void **first = ord_map_at(seen, ORD_NUMBER_KEY(number));
    if (!*first) {
        *first = (void *)op;
        return true;
    }
    ord_check_fail(check, op, code, ord_check_say(check, "%s %" PRId64, attribute, number),
                   "one op that has it in the body", "a second");
    ord_check_note(check, *first, "the first");
    return false;
}

static void expect_point(ord_check *check, const ord_op *op)
{
    const ord_op *resume = failure_of(op)->first;
    int64_t wanted = ord_number_of(op, "point"), actual = ord_number_of(resume, "point");
    if (wanted == actual)
        return;
    ord_check_fail(check, op, ORD_E_RESUME_POINT, "failure edge",
                   ord_check_say(check, "one to point %" PRId64, wanted),
                   ord_check_say(check, "one to point %" PRId64, actual));
    ord_check_note(check, resume, "it resumes here");
}

void ord_spec_verify_points(ord_check *check, const ord_op *body)
{
    ord_map points = {.arena = &check->verifier->scratch, .copy_keys = true};
    bool are_unique = true;
    ORD_EACH_BLOCK (block, body->regions[0])
        if (ord_resumes(block))
            are_unique &= is_first_with(check, &points, block->first, "point", ORD_E_RESUME_POINT);
    ORD_EACH_BLOCK (block, body->regions[0])
        if (are_unique && ord_is_check(block->last))
            expect_point(check, block->last);
}

static void expect_no_bypass(ord_check *check, const ord_op *branch)
{
    for (size_t i = 0; i < branch->num_successors; i++) {
        const ord_op *guard = check->verifier->body->blocks[branch->successors[i]->id].guard;
        if (!guard || guard == branch)
            continue;
        ord_check_fail(check, branch, ORD_E_AMBIGUOUS_CHECK,
                       ord_check_say(check, "successor #%zu", i),
                       "a block that is no other check's success block", "one that is");
        ord_check_note(check, guard, "that check");
    }
}

void ord_spec_verify_guards(ord_check *check, const ord_op *body)
{
    ord_body *known = check->verifier->body;
    ORD_EACH_BLOCK (block, body->regions[0]) {
        const ord_op *op = block->last;
        if (!ord_is_check(op) || ord_op_is(op, ORD_SPEC_FAIL))
            continue;
        is_first_with(check, &known->checks_by_id, op, "id", ORD_E_AMBIGUOUS_CHECK);
        known->blocks[op->successors[0]->id].guard = op;
    }
    ORD_EACH_BLOCK (block, body->regions[0])
        expect_no_bypass(check, block->last);
}
