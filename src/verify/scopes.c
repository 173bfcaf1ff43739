/* Traits that bound what nested ops may use: isolation and allocation scopes. */
#include "verify/verifier.h"

static void check_operands(ord_check *check, const ord_op *op, const ord_region *region)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const ord_value *value = op->operands[i];
        if (ord_region_contains(check->verifier, region, ord_value_block(value)->region))
            continue;
        ord_check_fail(check, op, ORD_E_NOT_ISOLATED, ord_check_say(check, "operand #%zu", i),
                       ord_check_say(check, "a value from inside the isolated %s",
                                     ord_check_quote(check, region->op)),
                       "one from outside");
        ord_check_note_at(check, value->op ? value->op->at : value->block->at, "defined here");
        ord_check_note(check, region->op, "the isolated op");
    }
}

/* It needs no fact about the ops inside, as it goes by the operands that they have. */
static void verify_isolated(ord_check *check, const ord_op *isolated)
{
    const ord_region *region = NULL;
    for (const ord_op *op = ord_op_following(isolated, isolated); op;
         op = ord_op_flagged(op, ORD_IS_ISOLATED) ? ord_op_past(op, isolated)
                                                  : ord_op_following(op, isolated)) {
        region = !region || ord_op_owner(op) == isolated ? op->block->region : region;
        check_operands(check, op, region);
    }
}

const ord_trait ord_trait_isolated = {.name = "isolated",
                                      .checks = {{ORD_AFTER_NESTED, verify_isolated}},
                                      .dependent_traits = ORD_NO_TRAITS};

const ord_trait ord_trait_allocation_scope = {.name = "allocation-scope"};

static void verify_in_allocation_scope(ord_check *check, const ord_op *op)
{
    if (ord_state_of(check->verifier, op)->in_allocation_scope == ORD_NO)
        ord_check_fail(check, op, ORD_E_WRONG_PARENT, "place",
                       "the inside of an allocation scope, such as a function", "none around it");
}

const ord_trait ord_trait_in_allocation_scope = {
    .name = "in-allocation-scope",
    .checks = {{ORD_BEFORE_NESTED, verify_in_allocation_scope}},
    .dependent_traits = ORD_NO_TRAITS};
