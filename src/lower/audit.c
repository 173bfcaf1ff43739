/* Invariants 11 to 13: what a pass has emitted, held to what it says that it has replaced. This
 * shares no analysis with the passes. */
#include "lower/lower.h"

#include <stdlib.h>

/* A member of a slot, from the start of its first statement to the end of its last. */
typedef struct tenancy {
    const ord_value *slot;
    const ord_op *first, *last;
    size_t start, end;
} tenancy;

typedef struct auditor {
    ord_pass_run *run;
    const ord_replacement **gone, **moved; /* By the id of the old value, and of its successor. */
    tenancy **of_member;                   /* By id. */
    ORD_VEC(tenancy *) tenancies;
    const ord_op *
        *statements;       /* By the id of a block: its op that the walk is in, or was in last. */
    size_t *starts, *ends; /* By the id of an op. */
} auditor;

static void expect_gone(const auditor *a, const ord_op *op, const char *noun,
                        ord_value *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const ord_replacement *r = a->gone[values[i]->id];
        if (!r)
            continue;
        const char *subject = ord_format(&a->run->scratch, "%s #%zu", noun, i);
        if (r->is_of_replaced_root)
            ord_pass_report(a->run, op, ORD_E_REPLACED_ROOT, subject,
                            "nothing of a root that the pass has replaced",
                            "that root or a view of it");
        else
            ord_pass_report(a->run, op, ORD_E_STALE_BUFFER, subject,
                            "nothing that the pass has replaced or deleted", "the old value");
    }
}

static void occupy(auditor *a, const ord_replacement *r)
{
    tenancy **t = &a->of_member[r->member->id];
    const ord_op *statement = a->statements[r->home->id];
    if (!statement)
        return; /* The verifier will report such a use. */
    if (!*t) {
        *t = ORD_NEW(&a->run->scratch, tenancy, 1);
        **t = (tenancy){r->slot, .first = statement};
        ORD_PUSH(&a->run->scratch, a->tenancies, *t);
    }
    (*t)->last = statement;
}

static void enter_op(auditor *a, const ord_op *op)
{
    a->statements[op->block->id] = op;
    expect_gone(a, op, "operand", op->operands, op->num_operands);
    expect_gone(a, op, "result", op->results, op->num_results);
    if (ord_op_is(op, "buf.data") || ord_op_is(op, "buf.decl"))
        return;
    for (size_t i = 0; i < op->num_operands; i++)
        if (a->moved[op->operands[i]->id])
            occupy(a, a->moved[op->operands[i]->id]);
}

static int compare_tenancies(const void *left, const void *right)
{
    const tenancy *a = *(tenancy *const *)left, *b = *(tenancy *const *)right;
    if (a->slot != b->slot)
        return a->slot->id < b->slot->id ? -1 : 1;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                                : (a->end > b->end) - (a->end < b->end);
}

static void expect_disjoint(auditor *a)
{
    tenancy **all = a->tenancies.items;
    for (size_t i = 0; i < a->tenancies.count; i++) {
        all[i]->start = a->starts[all[i]->first->id];
        all[i]->end = a->ends[all[i]->last->id];
    }
    if (a->tenancies.count)
        qsort(all, a->tenancies.count, sizeof *all, compare_tenancies);
    for (size_t i = 1; i < a->tenancies.count; i++) {
        if (all[i]->slot != all[i - 1]->slot || all[i]->start > all[i - 1]->end)
            continue;
        ord_pass_report(a->run, all[i]->first, ORD_E_SLOT_OVERLAP, "slot",
                        "one whose earlier root is dead", "one whose earlier root is still in use");
        ord_report_note(a->run->report, &a->run->report->entries, all[i - 1]->last->at,
                        "its last use");
    }
}

void ord_lower_audit(ord_pass_run *run)
{
    ord_arena *scratch = &run->scratch;
    const ord_module *module = run->module;
    auditor a = {.run = run,
                 .gone = ORD_NEW(scratch, const ord_replacement *, module->num_values),
                 .moved = ORD_NEW(scratch, const ord_replacement *, module->num_values),
                 .of_member = ORD_NEW(scratch, tenancy *, module->num_values),
                 .statements = ORD_NEW(scratch, const ord_op *, module->num_blocks),
                 .starts = ORD_NEW(scratch, size_t, module->num_ops),
                 .ends = ORD_NEW(scratch, size_t, module->num_ops)};
    for (size_t i = 0; i < run->replacements.count; i++) {
        const ord_replacement *r = &run->replacements.items[i];
        if (r->with != r->old)
            a.gone[r->old->id] = r;
        if (r->member)
            a.moved[r->with->id] = r;
    }
    size_t time = 0;
    ORD_WALK (walk, module->root) {
        if (walk.event == ORD_ENTER_OP) {
            a.starts[walk.op->id] = ++time;
            enter_op(&a, walk.op);
        } else if (walk.event == ORD_LEAVE_OP) {
            a.ends[walk.op->id] = ++time;
        } else if (walk.event == ORD_ENTER_BLOCK) {
            expect_gone(&a, walk.op, "block argument", walk.block->arguments,
                        walk.block->num_arguments);
        }
    }
    expect_disjoint(&a);
}
