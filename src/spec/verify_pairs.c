/* Invariants 3 and 13: the functions of a pair, and the check that stands for it. */
#include "spec/checks.h"

static bool accepts_operands(ord_check *check, const ord_op *pair, const ord_op *function,
                             const char *source)
{
    if (ord_expect_types((ord_rule){check, pair, ORD_E_PAIR_SIGNATURE, "argument", source},
                         ord_type_inputs(ord_op_attr(function, "function_type")),
                         ord_op_values(pair, "arguments")))
        return true;
    ord_check_note(check, function, "the function");
    return false;
}

void ord_spec_verify_assume(ord_check *check, const ord_op *user, const ord_op *target)
{
    if (accepts_operands(check, user, target, "the type of 'assume'"))
        ord_spec_verify_uncalled(check, user, target);
}

void ord_spec_verify_verify(ord_check *check, const ord_op *user, const ord_op *target)
{
    const ord_term *type = ord_op_attr(target, "function_type");
    ord_terms results = ord_type_results(type);
    if (!accepts_operands(check, user, target, "the type of 'verify'") ||
        (results.count == 1 && ord_term_kind(results.items[0]) == ORD_TYPE_INTEGER &&
         ord_type_width(results.items[0]) <= 64))
        return;
    ord_check_fail(check, user, ORD_E_PAIR_SIGNATURE, "function 'verify'",
                   "one that returns just an integer of at most 64 bits",
                   ord_check_show(check, type));
    ord_check_note(check, target, "the function");
}

/* ---- Nothing calls `assume` ---- */

/* For each name of a symbol table, the first op that uses it other than as a pair's `assume`. */
struct ord_callers {
    const ord_op *table;
    ord_map by_name;
};

static void note_uses(struct ord_callers *callers, ord_op *op)
{
    for (size_t i = 0; i < op->info->symbol_uses.count; i++) {
        const ord_symbol_use *use = op->info->symbol_uses.items[i];
        const ord_term *ref = ord_op_peek_attr(op, use->attribute);
        if (!ref || ord_constraint_test(&ord_is_flat_symbol, ref) != ORD_YES ||
            strcmp(use->target, "func.func") != 0 || strcmp(use->attribute, "assume") == 0)
            continue;
        void **first = ord_map_at(&callers->by_name, ord_term_span(ref->children[0]));
        *first = *first ? *first : op;
    }
}

/* An op with no definition may be a table of its own, so what it holds is passed over. */
static ord_map *callers_in(ord_verifier *v, const ord_op *table)
{
    if (v->callers && v->callers->table == table)
        return &v->callers->by_name;
    v->callers = ORD_NEW(&v->scratch, struct ord_callers, 1);
    *v->callers = (struct ord_callers){table, {.arena = &v->scratch}};
    ORD_WALK (walk, table) {
        if (walk.event != ORD_ENTER_OP || walk.op == table)
            continue;
        if (walk.op->info)
            note_uses(v->callers, walk.op);
        walk.skip = !walk.op->info || ord_op_flagged(walk.op, ORD_IS_SYMBOL_TABLE);
    }
    return &v->callers->by_name;
}

/* To take its address counts too: folding turns a call through that into a direct one. */
void ord_spec_verify_uncalled(ord_check *check, const ord_op *user, const ord_op *target)
{
    const ord_term *name = ord_op_attr(target, "sym_name");
    void **caller =
        ord_map_find(callers_in(check->verifier, ord_op_parent(target)), ord_term_span(name));
    if (!caller || !*caller)
        return;
    ord_check_fail(check, *caller, ORD_E_ASSUME_CALLED,
                   ord_check_say(check, "function %s", ord_check_show(check, name)),
                   "one that may run", "the 'assume' of a pair");
    ord_check_note(check, user, "the pair");
    *caller = NULL; /* Other pairs may name it too. */
}

/* ---- Specialised code goes on only if `verify` returns 0 ---- */

void ord_spec_verify_pair_check(ord_check *check, const ord_op *op)
{
    if (!ord_op_find_attr(op, "assume"))
        return;
    const ord_term *value = ord_op_find_attr(op, "value");
    const ord_value *subject = ord_op_value(op, "subject");
    if (!value || ord_term_kind(value) != ORD_ATTR_INTEGER || ord_attr_int(value))
        ord_check_fail(check, op, ORD_E_INVERTED_CHECK, "attribute 'value'",
                       "0, as it tests a pair", ord_check_show(check, value));
    else if (!ord_op_is(ord_value_definer(subject), "func.call"))
        ord_check_fail(check, op, ORD_E_INVERTED_CHECK, "subject",
                       "the result of a call, as it tests a pair", ord_show_source(check, subject));
}
