/* Which ops count in a campaign's coverage. */
#include "campaign/campaign.h"
#include "input/dialect_files.h"
#include "registry/registry.h"

ord_coverage *ord_plan_coverage(const ord_campaign *c)
{
    const ord_schema *schema = ord_harness_schema();
    size_t in_schema = schema ? schema->ops.count : 0;
    return ord_coverage_create(in_schema + c->context->ops.count);
}

static void expect(const ord_campaign *c, ord_subject subject, const char *op)
{
    if (ord_subject_has(subject, op) &&
        (ord_is_own_op(c, op) || ord_lacks(&c->sandbox.tool->facts, op)))
        ord_coverage_expect(c->coverage, op);
}

void ord_expect_ops(const ord_campaign *c, ord_subject of_schema)
{
    for (size_t i = 0; of_schema.count && i < c->schema->ops.count; i++)
        expect(c, of_schema, c->schema->ops.items[i]->name);
    for (size_t i = 0; i < c->context->ops.count; i++)
        if (c->context->ops.items[i]->origin == ORD_FROM_USER)
            expect(c, c->plan.subject, c->context->ops.items[i]->def->name);
}

ord_account ord_take_account(const ord_campaign *c, ord_arena *arena)
{
    ord_account account = {.arena = arena};
    ord_op_coverages rows = ord_coverage_rows(c->coverage, arena);
    /* With no definitions, the ops that were met are all that is known. */
    bool has_expected = false;
    for (size_t i = 0; i < rows.count; i++)
        has_expected |= rows.items[i].is_expected;
    for (size_t i = 0; i < rows.count; i++) {
        const ord_op_coverage *row = &rows.items[i];
        if (has_expected ? !row->is_expected : !ord_subject_has(c->plan.subject, row->op))
            ORD_PUSH(arena, account.others, *row);
        else if (ord_lacks(&c->sandbox.tool->facts, row->op))
            ord_count_op(arena, &account.lacked, row);
        else
            ORD_PUSH(arena, account.ops, *row);
    }
    ord_words found = {0};
    for (size_t i = 0; i < c->findings.count; i++)
        ORD_PUSH(arena, found, c->findings.items[i].op);
    ord_sum_up_account(&account, found);
    return account;
}
