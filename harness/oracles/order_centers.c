/* The order within a check of invariants: its rows at each center, and its search for dead code. */
#include "oracles/order.h"

#include <ordeal/pattern.h>

static const ord_invariant_table *table_of(const ord_order_judge *j, const ord_check_record *check)
{
    const ord_trait *trait = check->index == SIZE_MAX
                                 ? NULL
                                 : j->ops[check->op->id].expected->checks.items[check->index].trait;
    return trait && trait->whole_graph == ord_verify_invariants ? trait->data : NULL;
}

/* A check is known by the first row that has its name. */
static size_t row_named(const ord_invariant_table *table, const char *name)
{
    size_t row = 0;
    while (row < table->count && strcmp(table->rows[row].name, name) != 0)
        row++;
    return row;
}

/* Which of a check's rows fits the center is not known here, so either outcome may be due. */
static bool may_have_outcome(const ord_invariant_table *table, const ord_center_record *at,
                             const ord_event *event)
{
    for (const ord_invariant *row = table->rows; row < table->rows + table->count; row++) {
        bool is_stopped = false;
        for (const char *const *need = row->depends_on; need && *need; need++)
            is_stopped |= at->stopped >> row_named(table, *need) & 1;
        if (strcmp(row->name, event->name) == 0 && is_stopped == (event->outcome == ORD_SKIPPED))
            return true;
    }
    return false;
}

static bool follows_in_table(const ord_invariant_table *table, ord_center_record *at,
                             const char *name)
{
    while (at->next_row < table->count && strcmp(table->rows[at->next_row].name, name) != 0)
        at->next_row++;
    return at->next_row++ < table->count;
}

static bool broken_at(ord_order_judge *j, const ord_check_record *check, const char *rule,
                      const ord_event *event)
{
    return ord_order_broken(
        j, check, rule,
        ord_format(j->scratch, ": %s, on line %u", event->name, (unsigned)event->op->at.line));
}

bool ord_order_center(ord_order_judge *j, const ord_check_record *check, const ord_event *event)
{
    const ord_invariant_table *table = table_of(j, check);
    ord_center_record *at = &j->center;
    if (!table)
        return ord_order_broken(j, check, "has centers, and no invariants", "");
    if (at->check != check)
        *at = (ord_center_record){.check = check};
    if (event->kind == ORD_EVENT_SEARCH)
        return !at->searches++ || ord_order_broken(j, check, "searches for dead code twice", "");

    const ord_op_record *center = &j->ops[event->op->id];
    if (center->expected->structural & ~center->passed)
        return broken_at(j, check, "takes a center that has not passed step 1", event);
    size_t turn = center->checks[0].turn, row = row_named(table, event->name);
    if (turn < at->turn)
        return ord_order_broken(j, check, "takes its centers out of program order", "");
    if (turn > at->turn)
        *at = (ord_center_record){check, turn, .searches = at->searches, .reports = at->reports};
    if (!follows_in_table(table, at, event->name) || at->met >> row & 1)
        return broken_at(j, check, "takes an invariant out of turn", event);
    if (!may_have_outcome(table, at, event))
        return broken_at(j, check,
                         event->outcome == ORD_SKIPPED
                             ? "skips an invariant though no dependency failed"
                             : "runs an invariant though a dependency has not passed",
                         event);
    if (event->outcome == ORD_FAILED && check->reports == at->reports)
        return broken_at(j, check, "fails an invariant in silence", event);
    at->reports = check->reports;
    at->met |= UINT64_C(1) << row;
    at->stopped |= (uint64_t)(event->outcome != ORD_PASSED) << row;
    return true;
}
