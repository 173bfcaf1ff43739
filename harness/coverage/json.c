/* coverage.json. */
#include "coverage/account.h"
#include "system/fields.h"

static const char *const depths[] = {"unparsed", "stopped-elsewhere", "generated-check",
                                     "hand-written-check", "accepted"};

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
    json_t *list = json_array();
    for (size_t i = 0; i < ops.count; i++) {
        const ord_op_coverage *op = &ops.items[i];
        json_t *object = json_pack("{ss ss ss? sb}", "op", op->op, "furthest",
                                   op->tried ? depths[op->depth] : "untried", "blocked_by",
                                   *op->blocker ? op->blocker : NULL, "blocked_by_death",
                                   op->is_blocked_by_death);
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

static ord_op_coverages ops_of_json(ord_arena *arena, const json_t *list)
{
    ord_op_coverages ops = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *each = json_array_get(list, i);
        ord_op_coverage op = {.op = ord_format(arena, "%s", ord_text_field(each, "op")),
                              .tried = ord_count_field(each, "tried"),
                              .past_generated = ord_count_field(each, "past_generated_checks"),
                              .accepted = ord_count_field(each, "accepted"),
                              .diagnostics = ord_count_field(each, "diagnostics"),
                              .blocker =
                                  ord_format(arena, "%s", ord_text_field(each, "blocked_by")),
                              .is_blocked_by_death = ord_flag_field(each, "blocked_by_death")};
        for (unsigned depth = 0; depth < ORD_COUNT(depths); depth++)
            if (strcmp(ord_text_field(each, "furthest"), depths[depth]) == 0)
                op.depth = (ord_depth)depth;
        ORD_PUSH(arena, ops, op);
    }
    return ops;
}

ord_account ord_account_of_json(ord_arena *arena, const json_t *json)
{
    ord_account account = {arena, ops_of_json(arena, json_object_get(json, "ops")),
                           .others = ops_of_json(arena, json_object_get(json, "other_ops"))};
    const json_t *lacked = json_object_get(json, "lacked");
    for (size_t i = 0; i < json_array_size(lacked); i++) {
        const json_t *each = json_array_get(lacked, i);
        ORD_PUSH(arena, account.lacked,
                 (ord_coverage_sum){ord_format(arena, "%s", ord_text_field(each, "dialect")),
                                    .ops = ord_count_field(each, "ops")});
    }
    return account;
}
