/* Running a pair's `assume` on what is known. None of its stores would change memory, so each says
 * what is there already, and to stop early loses only facts. Its own allocations are not followed.
 */
#include "specialise/folder.h"

enum { MOST_STEPS = 1 << 14 };

typedef struct walker {
    ord_folder *f;
    ord_source_graph *s;
    const ord_thing *check;
    ORD_VEC(ord_known) passed;
} walker;

static void run_op(const walker *w, const ord_op *op)
{
    ord_known results[2] = {{0}};
    bool is_tentative = false;
    if (ord_op_is(op, "memref.load")) {
        results[0] =
            ord_predict(w->f, ord_spot_of(w->s, op, 0), op->results[0]->type, &is_tentative);
    } else if (ord_op_is(op, "memref.store")) {
        const ord_known *value = ord_known_of(w->s, op->operands[0]);
        if (value->kind == ORD_KNOWN_NUMBER)
            ord_learn_element(w->f, ord_spot_of(w->s, op, 1), ord_resting_on(*value, w->check));
    } else if (ord_op_is(op, "memref.copy")) {
        ord_learn_copy(w->f, w->s, op, w->check);
    } else if (ord_is_removable(op)) {
        ord_compute(w->f, w->s, op, results);
    }
    for (size_t i = 0; i < op->num_results; i++)
        *ord_known_of(w->s, op->results[i]) = i < 2 && !is_tentative ? results[i] : (ord_known){0};
}

/* All are read before any is set, as a loop may swap them. */
static void enter(walker *w, const ord_block *block, const ord_source_graph *from,
                  ord_value *const *values)
{
    w->passed.count = 0;
    for (size_t i = 0; i < block->num_arguments; i++)
        ORD_PUSH(w->f->arena, w->passed, *ord_known_of(from, values[i]));
    for (size_t i = 0; i < block->num_arguments; i++)
        *ord_known_of(w->s, block->arguments[i]) = w->passed.items[i];
}

/* The first op of the block that the branch goes to; NULL if that is not known. */
static ord_op *follow(walker *w, ord_op *branch)
{
    size_t way = ord_way_taken(w->f, w->s, branch);
    ORD_EACH_EDGE (edge, branch)
        if (edge.index == way) {
            enter(w, ord_edge_target(edge), w->s, edge.values);
            return ord_edge_target(edge)->first;
        }
    return NULL;
}

void ord_run_assume(ord_folder *f, const ord_op *pair, const ord_thing *check)
{
    ord_routine *assume =
        ord_routine_of(f->program, ord_named_by(f->program, f->source->routine, pair, "assume"));
    if (!assume || !assume->source)
        return;
    walker w = {f, assume->source, .check = check};
    const ord_block *entry = w.s->flow.region->first;
    enter(&w, entry, f->source, pair->operands);
    ord_op *op = entry->first;
    for (size_t steps = 0; op && steps < MOST_STEPS; steps++, f->work++) {
        if (op->next && !ord_gives_literal(w.s, op))
            run_op(&w, op);
        op = op->next ? op->next : follow(&w, op);
    }
}
