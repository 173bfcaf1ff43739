/* The order oracle: replays a trace against the specification in docs/reference/verifier.md. */
#include "oracles/order.h"
#include "ir/walk.h"
#include "report/codes.h"

#include <stdlib.h>

/* A diagnostic or a skip that the report must hold. */
typedef struct reported {
    size_t turn, number;
    const ord_event *event;
    const ord_check_record *check;
    const char *cause; /* Of a check that is skipped as a whole. */
} reported;

typedef ORD_VEC(reported) due_entries;

typedef struct replay {
    ord_order_judge j;
    ord_check_record *running[2]; /* The second is a step 1 that runs on demand. */
    size_t depth;
    size_t turn, last_turn; /* Of the last check that came in its turn; and of the module. */
    bool is_in_tail;        /* Checks that waited have begun to go on. */
    ORD_VEC(ord_check_record *) all;
    due_entries reports, skips;
} replay;

bool ord_is_own_check(const char *name)
{
    return strcmp(name, "structure") == 0 || strcmp(name, "verifier") == 0 ||
           strcmp(name, "region-verifier") == 0 || strcmp(name, ORD_SYMBOL_USE) == 0;
}

bool ord_order_broken(ord_order_judge *j, const ord_check_record *check, const char *rule,
                      const char *particulars)
{
    const char *op = ord_excerpt(j->scratch, ord_term_span(check->op->name));
    const char *owner = check->op->info && ord_is_own_check(check->name)
                            ? ord_format(j->scratch, " of '%s'", op)
                            : "";
    return ord_find(j->verdict, ORD_ORDER,
                    ord_format(j->scratch, "check '%s'%s %s", check->name, owner, rule),
                    "check '%s' of '%s' on line %u %s%s", check->name, op,
                    (unsigned)check->op->at.line, rule, particulars);
}

static bool broken(replay *r, const ord_check_record *check, const char *rule)
{
    return ord_order_broken(&r->j, check, rule, "");
}

/* ---- The turns that the specification gives ---- */

static void give_turn(replay *r, ord_check_record *check, const ord_op *op, const char *name,
                      size_t index)
{
    *check = (ord_check_record){.op = op, .name = name, .index = index, .turn = ++r->last_turn};
    ORD_PUSH(r->j.scratch, r->all, check);
}

static void give_turns(replay *r, const ord_op *op, unsigned first_step, unsigned last_step)
{
    ord_op_record *record = &r->j.ops[op->id];
    for (size_t i = 0; i < record->expected->checks.count; i++) {
        const ord_expected_check *expected = &record->expected->checks.items[i];
        if (expected->step >= first_step && expected->step <= last_step)
            give_turn(r, &record->checks[i], op, expected->name, i);
    }
}

static void lay_out(replay *r, const ord_order_rules *rules, const ord_module *module)
{
    ORD_WALK (walk, module->root) {
        ord_op_record *record = &r->j.ops[walk.op->id];
        if (walk.event == ORD_ENTER_OP) {
            record->expected = ord_expected_of(rules, walk.op);
            record->checks =
                ORD_NEW(r->j.scratch, ord_check_record, record->expected->checks.count);
            bool is_outermost = record->expected->is_isolated || walk.op == module->root;
            record->isolated = is_outermost ? record : r->j.ops[ord_op_owner(walk.op)->id].isolated;
            give_turns(r, walk.op, 1, 3);
        } else if (walk.event == ORD_LEAVE_BLOCK) {
            give_turn(r, &r->j.blocks[walk.block->id], walk.op, "block", SIZE_MAX);
        } else if (walk.event == ORD_LEAVE_OP) {
            give_turns(r, walk.op, 5, 6);
            if (record->expected->is_isolated)
                give_turn(r, &record->dominance, walk.op, "dominance", SIZE_MAX);
            give_turns(r, walk.op, 7, 7);
        }
    }
}

/* ---- Following the events ---- */

static ord_check_record *check_of(replay *r, const ord_event *event)
{
    ord_op_record *record = &r->j.ops[event->op->id];
    if (event->block)
        return event->step == 4 ? &r->j.blocks[event->block->id] : NULL;
    for (size_t i = 0; i < record->expected->checks.count; i++)
        if (record->expected->checks.items[i].step == (unsigned)event->step &&
            ord_text_is(record->checks[i].name, event->name))
            return &record->checks[i];
    return event->step == 7 && record->dominance.op && strcmp(event->name, "dominance") == 0
               ? &record->dominance
               : NULL;
}

static void count_terminator(replay *r, const ord_op *op, bool was_waiting)
{
    const ord_op_record *record = &r->j.ops[op->id];
    bool is_waiting = record->waiting & record->expected->before_nested;
    if (is_waiting == was_waiting || !record->expected->is_terminator || op->next)
        return;
    while ((op = ord_op_owner(op)))
        if (is_waiting)
            r->j.ops[op->id].waiting_terminators++;
        else
            r->j.ops[op->id].waiting_terminators--;
}

static void settle(replay *r, ord_check_record *check, ord_outcome outcome)
{
    ord_op_record *record = &r->j.ops[check->op->id];
    check->outcome = outcome;
    if (check->index == SIZE_MAX) {
        record->isolated->unsound_blocks += check != &record->dominance && outcome != ORD_PASSED;
        return;
    }
    uint64_t self = UINT64_C(1) << check->index;
    bool was_waiting = record->waiting & record->expected->before_nested;
    record->waiting = outcome == ORD_WAITING ? record->waiting | self : record->waiting & ~self;
    record->passed |= outcome == ORD_PASSED ? self : 0;
    record->stopped |= outcome == ORD_FAILED || outcome == ORD_SKIPPED ? self : 0;
    count_terminator(r, check->op, was_waiting);
}

static bool check_turn(replay *r, const ord_check_record *check, const ord_event *event)
{
    bool resumes = event->kind == ORD_EVENT_RESUME;
    if (check->has_begun != resumes ||
        (check->outcome != ORD_WAITING && (resumes || check->outcome)))
        return broken(r, check, resumes ? "goes on without having waited" : "comes up twice");
    if (r->depth)
        return (r->depth == 1 && event->step == 1 && check->turn > r->turn) ||
               broken(r, check,
                      "runs inside another check, and is no step 1 that is still to come");
    if (check->outcome == ORD_WAITING) {
        r->is_in_tail = true;
        return true;
    }
    if (r->is_in_tail || check->turn < r->turn)
        return broken(r, check, "comes after a check that should follow it");
    r->turn = check->turn;
    return true;
}

static void expect_entry(replay *r, due_entries *entries, const ord_check_record *check,
                         const ord_event *event, const char *cause)
{
    reported entry = {r->is_in_tail ? SIZE_MAX : check->turn, entries->count, event, check, cause};
    ORD_PUSH(r->j.scratch, *entries, entry);
}

/* The first that has stopped of the checks that it depends on directly. */
static const char *cause_of_skip(const ord_op_record *record, const ord_check_record *check)
{
    uint64_t causes = record->expected->checks.items[check->index].direct_needs & record->stopped;
    return causes ? record->checks[__builtin_ctzll(causes)].name : NULL;
}

static bool start(replay *r, ord_check_record *check, const ord_event *event)
{
    const ord_op_record *record = &r->j.ops[check->op->id];
    uint64_t needs =
        check->index == SIZE_MAX ? 0 : record->expected->checks.items[check->index].needs;
    bool is_held = check->index != SIZE_MAX && event->step > 4 && record->waiting_terminators;
    if (!check_turn(r, check, event))
        return false;
    if (event->kind != ORD_EVENT_NOT_RUN) {
        if (is_held)
            return broken(r, check, "runs though a terminator inside its op is still waiting");
        check->has_begun = true;
        r->running[r->depth++] = check;
        return (needs & record->passed) == needs ||
               broken(r, check, "runs though a dependency has not passed");
    }
    bool skips = event->outcome == ORD_SKIPPED;
    if (!(skips ? needs & record->stopped : needs & record->waiting || is_held))
        return broken(r, check,
                      skips ? "is skipped though no dependency failed" : "waits for nothing");
    if (skips)
        expect_entry(r, &r->skips, check, event, cause_of_skip(record, check));
    settle(r, check, event->outcome);
    return true;
}

static bool finish(replay *r, ord_check_record *check, ord_outcome outcome)
{
    const ord_op_record *record = &r->j.ops[check->op->id];
    ord_outcome due = check->reports ? ORD_FAILED : check->refusals ? ORD_SKIPPED : ORD_PASSED;
    if (outcome != due && (outcome != ORD_WAITING || check->index == SIZE_MAX))
        return broken(r, check, "ends with an outcome that it did not have");
    if (check == &record->dominance && !check->refusals != !record->unsound_blocks)
        return broken(r, check, "does not skip just the regions whose blocks are unsound");
    if (check->has_stray_edges && outcome == ORD_PASSED)
        return broken(r, check, "passes though its edges cannot be followed");
    r->depth--;
    settle(r, check, outcome);
    return true;
}

static bool ask(replay *r, ord_check_record *check, const ord_event *event)
{
    const ord_op_record *other = &r->j.ops[event->op->id];
    bool granted = event->outcome == ORD_PASSED, is_sound;
    uint64_t vouching = 1;
    if (event->question == ORD_ASK_BLOCK) {
        if (!r->j.blocks[event->block->id].outcome)
            return broken(r, check, "asks for a terminator before the nested ops are verified");
        is_sound = r->j.blocks[event->block->id].outcome == ORD_PASSED;
    } else {
        uint64_t asked = event->question == ORD_ASK_STRUCTURE ? other->expected->structural
                                                              : other->expected->before_nested;
        is_sound = !(other->stopped & asked);
        vouching = other->passed & asked;
        if (is_sound && asked & ~(other->passed | other->waiting))
            return broken(r, check, "is answered about an op that has not been checked");
    }
    if (granted != is_sound)
        return broken(r, check,
                      granted ? "is told that a broken op is sound"
                              : "is refused an op that is sound");
    if (granted)
        ord_order_grant(&r->j, check, event->block ? (const void *)event->block : event->op,
                        vouching);
    check->refusals += !granted;
    if (!granted)
        expect_entry(r, &r->skips, check, event, NULL);
    return true;
}

static bool report(replay *r, ord_check_record *check, const ord_event *event)
{
    check->reports++;
    if (!check->index && check->op->block && strcmp(event->name, ORD_E_SUCCESSOR_COUNT) == 0)
        r->j.blocks[check->op->block->id].has_stray_edges = true;
    expect_entry(r, &r->reports, check, event, NULL);
    return strcmp(event->name, ORD_E_MISORDERED_CHECK) != 0 ||
           broken(r, check, "asks about nested or other ops too early for its group");
}

static bool follow(replay *r, const ord_event *event)
{
    ord_check_record *running = r->depth ? r->running[r->depth - 1] : NULL;
    if (event->kind == ORD_EVENT_BEGIN || event->kind == ORD_EVENT_RESUME ||
        event->kind == ORD_EVENT_NOT_RUN) {
        ord_check_record *check = check_of(r, event);
        return check ? start(r, check, event)
                     : broken(r, &(ord_check_record){.op = event->op, .name = event->name},
                              "is not due at that step");
    }
    if (!running)
        return ord_find(r->j.verdict, ORD_ORDER, "outside any check",
                        "the verifier works on an op outside any check");
    switch (event->kind) {
    case ORD_EVENT_END:
        return finish(r, running, event->outcome);
    case ORD_EVENT_ASK:
        return ask(r, running, event);
    case ORD_EVENT_READ:
        return ord_order_read(&r->j, running, &event->read);
    case ORD_EVENT_CENTER:
    case ORD_EVENT_SEARCH:
        if (event->outcome == ORD_SKIPPED)
            expect_entry(r, &r->skips, running, event, NULL);
        return ord_order_center(&r->j, running, event);
    default:
        return report(r, running, event);
    }
}

/* ---- The report against the trace ---- */

static int compare_turns(const void *left, const void *right)
{
    const reported *a = left, *b = right;
    return a->turn != b->turn ? (a->turn < b->turn ? -1 : 1)
                              : (a->number > b->number) - (a->number < b->number);
}

static void sort_by_turn(due_entries *entries)
{
    if (entries->count > 1)
        qsort(entries->items, entries->count, sizeof *entries->items, compare_turns);
}

static bool check_causes(replay *r, const ord_report *report)
{
    sort_by_turn(&r->skips);
    for (size_t i = 0; i < r->skips.count; i++) {
        const reported *due = &r->skips.items[i];
        const char *named = ord_report_skip(report, i)->cause_check;
        if (due->cause && strcmp(named, ord_excerpt(r->j.scratch, ord_span_of(due->cause))) != 0)
            return ord_order_broken(&r->j, due->check, "names the wrong cause of its skip",
                                    ord_format(r->j.scratch, ": '%s' for '%s'", named, due->cause));
    }
    return true;
}

static bool check_report(replay *r, const ord_report *report)
{
    size_t count = r->reports.count, skips = r->skips.count;
    sort_by_turn(&r->reports);
    bool is_in_order = count == ord_report_num_diagnostics(report);
    for (size_t i = 0; is_in_order && i < count; i++) {
        const ord_diagnostic *diagnostic = ord_report_diagnostic(report, i);
        const ord_event *event = r->reports.items[i].event;
        is_in_order = strcmp(diagnostic->code, event->name) == 0 &&
                      diagnostic->at.line == event->op->at.line &&
                      diagnostic->at.column == event->op->at.column;
    }
    if (!is_in_order)
        return ord_find(
            r->j.verdict, ORD_ORDER, "diagnostics out of order",
            "the report does not hold the checks' diagnostics in the order of their turns");
    if (skips != ord_report_num_skips(report) || (skips && !count))
        return ord_find(r->j.verdict, ORD_ORDER, "skips without cause",
                        "%zu checks were skipped, and the report has %zu skips and %zu diagnostics",
                        skips, ord_report_num_skips(report), count);
    return check_causes(r, report);
}

bool ord_judge_order(ord_arena *scratch, const ord_order_rules *rules, const ord_module *module,
                     const ord_trace *trace, const ord_report *report, ord_verdict *verdict)
{
    replay r = {.j = {scratch, verdict, ORD_NEW(scratch, ord_op_record, module->num_ops),
                      .blocks = ORD_NEW(scratch, ord_check_record, module->num_blocks)}};
    ORD_RESERVE(scratch, r.all, trace->events.count / 2);
    lay_out(&r, rules, module);
    for (size_t i = 0; i < trace->events.count; i++)
        if (!follow(&r, &trace->events.items[i]))
            return false;
    for (size_t i = 0; i < r.all.count; i++)
        if (!r.all.items[i]->outcome || r.all.items[i]->outcome == ORD_WAITING)
            return broken(&r, r.all.items[i], "neither runs to its end nor is skipped");
    return check_report(&r, report);
}
