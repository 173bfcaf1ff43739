/* Which ops count, their sums, and coverage.json. */
#include "campaign/coverage_report.h"
#include "input/dialect_files.h"
#include "registry/registry.h"

ord_coverage *ord_plan_coverage(const ord_campaign *c)
{
    const ord_schema *schema = ord_harness_schema();
    size_t in_schema = schema ? schema->ops.count : 0;
    ord_coverage *coverage = ord_coverage_create(in_schema + c->context->ops.count);

    for (size_t i = 0; i < c->context->ops.count; i++) {
        const ord_op_info *info = c->context->ops.items[i];
        if (info->origin == ORD_FROM_USER && ord_subject_has(c->plan.subject, info->def->name))
            ord_coverage_expect(coverage, info->def->name);
    }
    return coverage;
}

static void add(ord_coverage_sum *sum, const ord_op_coverage *op)
{
    sum->ops++;
    sum->tried += op->tried > 0;
    sum->past_generated += op->past_generated > 0;
    sum->accepted += op->accepted > 0;
    sum->diagnostics += op->diagnostics;
    sum->findings += op->findings;
}

static void count_findings(const ord_campaign *c, ord_arena *arena, ord_op_coverages rows)
{
    ord_map by_name = {.arena = arena};
    for (size_t i = 0; i < rows.count; i++)
        *ord_map_at(&by_name, ord_span_of(rows.items[i].op)) = &rows.items[i];
    for (size_t i = 0; i < c->findings.count; i++) {
        ord_op_coverage *row = ord_map_get(&by_name, ord_span_of(c->findings.items[i].op));
        if (row)
            row->findings++;
    }
}

ord_account ord_take_account(const ord_campaign *c, ord_arena *arena)
{
    ord_account account = {.arena = arena};
    if (!c->coverage)
        return account;
    ord_op_coverages rows = ord_coverage_rows(c->coverage, arena);
    count_findings(c, arena, rows);
    /* With no definitions, the ops that were met are all that is known. */
    bool has_expected = false;
    for (size_t i = 0; i < rows.count; i++)
        has_expected |= rows.items[i].is_expected;
    for (size_t i = 0; i < rows.count; i++) {
        const ord_op_coverage *row = &rows.items[i];
        if (has_expected ? !row->is_expected : !ord_subject_has(c->plan.subject, row->op)) {
            ORD_PUSH(arena, account.others, *row);
            continue;
        }
        bool is_lacked = ord_lacks(&c->sandbox.tool->facts, row->op);
        ord_coverage_sums *sums = is_lacked ? &account.lacked : &account.dialects;
        ord_span dialect = ord_dialect_part(ord_span_of(row->op));
        if (!sums->count || !ord_span_is(dialect, sums->items[sums->count - 1].dialect))
            ORD_PUSH(arena, *sums,
                     (ord_coverage_sum){.dialect = ord_span_copy(arena, dialect).text});
        add(&sums->items[sums->count - 1], row);
        if (!is_lacked) {
            add(&account.total, row);
            ORD_PUSH(arena, account.ops, *row);
        }
    }
    return account;
}

static json_t *with_counts(json_t *object, uint64_t tried, uint64_t past_generated,
                           uint64_t accepted, uint64_t diagnostics, uint64_t findings)
{
    json_object_update_new(object,
                           json_pack("{sI sI sI sI sI}", "tried", (json_int_t)tried,
                                     "past_generated_checks", (json_int_t)past_generated,
                                     "accepted", (json_int_t)accepted, "diagnostics",
                                     (json_int_t)diagnostics, "findings", (json_int_t)findings));
    return object;
}

json_t *ord_sum_as_json(const ord_coverage_sum *sum)
{
    return with_counts(json_pack("{ss* sI}", "dialect", sum->dialect, "ops", (json_int_t)sum->ops),
                       sum->tried, sum->past_generated, sum->accepted, sum->diagnostics,
                       sum->findings);
}

static json_t *ops_as_json(ord_op_coverages ops)
{
    static const char *const depths[] = {"unparsed", "stopped-elsewhere", "generated-check",
                                         "hand-written-check", "accepted"};
    json_t *list = json_array();
    for (size_t i = 0; i < ops.count; i++) {
        const ord_op_coverage *op = &ops.items[i];
        json_t *object = json_pack("{ss ss ss?}", "op", op->op, "furthest",
                                   op->tried ? depths[op->depth] : "untried", "blocked_by",
                                   *op->blocker ? op->blocker : NULL);
        json_array_append_new(list, with_counts(object, op->tried, op->past_generated, op->accepted,
                                                op->diagnostics, op->findings));
    }
    return list;
}

json_t *ord_account_as_json(const ord_account *account)
{
    json_t *dialects = json_array(), *lacked = json_array();
    for (size_t i = 0; i < account->dialects.count; i++)
        json_array_append_new(dialects, ord_sum_as_json(&account->dialects.items[i]));
    for (size_t i = 0; i < account->lacked.count; i++)
        json_array_append_new(lacked,
                              json_pack("{ss sI}", "dialect", account->lacked.items[i].dialect,
                                        "ops", (json_int_t)account->lacked.items[i].ops));
    return json_pack("{si so so so so so}", "format", ORD_COVERAGE_FORMAT, "total",
                     ord_sum_as_json(&account->total), "dialects", dialects, "lacked", lacked,
                     "ops", ops_as_json(account->ops), "other_ops", ops_as_json(account->others));
}
