/* The checks that the specification gives each op, and what each depends on. This is worked out
 * from the definitions again, on purpose: the verifier's plan is what is being judged. */
#include "ideal/ideal.h"
#include "oracles/order.h"

struct ord_order_rules {
    ord_map by_name;
    ord_expected_op undefined;
};

static bool has_check(const ord_check_def checks[2], ord_group group)
{
    return (checks[0].run && checks[0].group == group) ||
           (checks[1].run && checks[1].group == group);
}

static bool trait_runs_at(const ord_trait *trait, unsigned step)
{
    switch (step) {
    case 1:
    case 2:
        return has_check(trait->checks, ORD_BEFORE_NESTED) && trait->structural == (step == 1);
    case 5:
        return has_check(trait->checks, ORD_AFTER_NESTED);
    default:
        return step == 7 && trait->whole_graph;
    }
}

/* Does `from` list `to`, itself or through the op's other traits? `seen` is by place in the op. */
static bool lists(const ord_op_def *def, const ord_trait *from, const ord_trait *to, uint64_t *seen)
{
    for (const ord_trait *const *listed = from->dependent_traits; listed && *listed; listed++)
        for (size_t i = 0; def->traits[i]; i++) {
            if (strcmp(def->traits[i]->name, (*listed)->name) != 0 || *seen >> i & 1)
                continue;
            *seen |= UINT64_C(1) << i;
            if (def->traits[i] == to || lists(def, def->traits[i], to, seen))
                return true;
        }
    return false;
}

static bool depends(const ord_op_def *def, const ord_expected_check *later,
                    const ord_expected_check *earlier)
{
    if (earlier->step == 1 && (later->step > 1 || !earlier->trait))
        return true;
    if (earlier->step < later->step && later->step != 7)
        return true;
    if (!later->trait || !earlier->trait)
        return false;
    return later->trait->dependent_traits ? lists(def, later->trait, earlier->trait, &(uint64_t){0})
                                          : earlier->step == later->step;
}

static void expect(ord_arena *arena, ord_expected_op *op, const char *name, unsigned step,
                   const ord_trait *trait)
{
    ord_expected_check check = {.name = name, .step = step, .trait = trait};
    for (size_t i = 0; i < op->checks.count; i++)
        if (depends(op->def, &check, &op->checks.items[i])) {
            check.direct_needs |= UINT64_C(1) << i;
            check.needs |= UINT64_C(1) << i | op->checks.items[i].needs;
        }
    op->structural |= (uint64_t)(step == 1) << op->checks.count;
    op->before_nested |= (uint64_t)(step <= 3) << op->checks.count;
    ORD_PUSH(arena, op->checks, check);
}

static ord_expected_op *expect_op(ord_arena *arena, const ord_op_def *def)
{
    ord_expected_op *op = ORD_NEW(arena, ord_expected_op, 1);
    op->def = def;
    expect(arena, op, "structure", 1, NULL);
    for (unsigned step = 1; step <= 7; step++) {
        for (const ord_trait *const *trait = def->traits; trait && *trait; trait++) {
            op->is_isolated |= *trait == &ord_trait_isolated;
            op->is_terminator |= *trait == &ord_trait_terminator;
            if (trait_runs_at(*trait, step))
                expect(arena, op, (*trait)->name, step, *trait);
        }
        if (step == 3 && has_check(def->checks, ORD_BEFORE_NESTED))
            expect(arena, op, "verifier", step, NULL);
        if (step == 6 && has_check(def->checks, ORD_AFTER_NESTED))
            expect(arena, op, "region-verifier", step, NULL);
    }
    return op;
}

const ord_order_rules *ord_order_rules_create(ord_arena *arena, const ord_context *context)
{
    ord_order_rules *rules = ORD_NEW(arena, ord_order_rules, 1);
    rules->by_name.arena = arena;
    expect(arena, &rules->undefined, "structure", 1, NULL);
    /* The context's own come last, and so take the place of any namesake. */
    size_t imported = context->imported ? context->imported->ops.count : 0;
    for (size_t i = 0; i < imported + context->ops.count; i++) {
        const ord_op_def *def =
            (i < imported ? context->imported->ops.items[i] : context->ops.items[i - imported])
                ->def;
        ord_expected_op *op = expect_op(arena, def);
        if (ord_context_find(context, ord_span_of(def->name)))
            *ord_map_at(&rules->by_name, ord_span_of(def->name)) = op;
    }
    return rules;
}

const ord_expected_op *ord_expected_of(const ord_order_rules *rules, const ord_op *op)
{
    const ord_expected_op *expected = ord_map_get(&rules->by_name, ord_term_span(op->name));
    /* One definition serves every class of node. */
    if (!expected && ord_span_starts(ord_term_span(op->name), ORD_IDEAL "."))
        expected = ord_map_get(&rules->by_name, ord_span_of(ORD_IDEAL_NODE));
    return expected ? expected : &rules->undefined;
}
