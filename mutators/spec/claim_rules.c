/* A fault for each way in which a claim or a pair may not fit its subject or its symbol. */
#include "rules/rules.h"
#include "spec/sites.h"

/* A fresh name. If a type is given, the op's table gets a private function or global of it. */
static const ord_term *new_symbol(ord_mutation *m, ord_op *op, const ord_term *type,
                                  const ord_term *initial)
{
    const ord_term *name = ord_fresh_name(&m->e, "misfit");
    ord_op *top = op;
    while (ord_op_owner(top) != ord_facts(m, op)->table)
        top = ord_op_owner(top);
    if (type && type->kind == ORD_TYPE_FUNCTION) {
        ord_op_set_attr(ord_add_declaration(&m->e, top->block, top, name), "function_type", type);
    } else if (type) {
        ord_op *global = ord_add_op(&m->e, top->block, top, "memref.global");
        ord_op_set_attr(global, "sym_name", name);
        ord_op_set_attr(global, "type", type);
        ord_op_set_attr(global, "initial_value", initial);
    }
    return ord_make_symbol_ref(m->e.module, name);
}

/* The text is the inside of a dictionary, and takes the place of the op's claim. `subject` gives
 * the subject's type. An attribute that names a symbol gives that symbol's type, or is unit if it
 * is to be missing; `initial` is a global's value. */
static ord_op *restate(ord_mutation *m, ord_op *op, const char *text)
{
    static const char *const symbols[] = {"function", "global", "assume", "verify"};
    const ord_term *wanted = ord_known_term(&m->e, ord_format(m->e.scratch, "{%s}", text));
    const ord_term *type = ord_attr_lookup(wanted, "subject");
    if (type)
        ord_retype_field(m, op, op->num_results ? "result" : "subject", type);
    ord_op_set_attr(op, "value", ord_attr_lookup(wanted, "value"));
    for (size_t i = 0; i < ORD_COUNT(symbols); i++) {
        type = ord_attr_lookup(wanted, symbols[i]);
        ord_op_set_attr(op, symbols[i],
                        type ? new_symbol(m, op, type->kind == ORD_ATTR_UNIT ? NULL : type,
                                          ord_attr_lookup(wanted, "initial"))
                             : NULL);
    }
    return op;
}

static ord_op *restate_pair(ord_mutation *m, ord_op *op, const char *text)
{
    op->num_operands = 0;
    return restate(m, op, text);
}

static ord_op *restate_on_call(ord_mutation *m, ord_op *op, const char *text)
{
    ord_op *call = restate(m, op, text)->operands[0]->op;
    const ord_term *type =
        ord_make_function_type(m->e.module, (ord_terms){0}, ORD_TERMS(call->results[0]->type));
    ord_op_rename(call, ord_make_string(m->e.module, ord_span_of("func.call")));
    ord_op_set_attr(call, "callee", new_symbol(m, op, type, NULL));
    return op;
}

static ord_op *list_missing(ord_mutation *m, ord_op *op, const char *subject)
{
    const ord_term *name = new_symbol(m, op, NULL, NULL);
    ord_op_set_attr(op, subject,
                    ORD_TERM(m->e.module, .kind = ORD_ATTR_ARRAY, .children = ORD_TERMS(name)));
    return op;
}

#define VALUES "spec.assume_value spec.check_value spec.assumed"
#define MEMORY "spec.assume_memory spec.check_memory"
#define MISFIT(ops, text) ops, ORD_E_CLAIM_MISMATCH, restate, .subject = text
#define MISSING(ops, text) ops, ORD_E_UNDEFINED_SYMBOL, restate, .subject = text
#define PAIR(code, text) ORD_SPEC_ASSUME_PAIR, code, restate_pair, .subject = text
#define INVERTED(text) ORD_SPEC_CHECK_VALUE, ORD_E_INVERTED_CHECK, restate, .subject = text
#define BYTES "subject = memref<?xi8>, "

static const ord_rule_fault rows[] = {
    {MISFIT(VALUES, "subject = i8, value = \"a\"")},
    {MISFIT(VALUES, "subject = i128, value = 1 : i128")},
    {MISFIT(VALUES, "subject = f64, function = () -> ()")},
    {MISFIT(VALUES, "subject = i32, function = () -> ()")},
    {MISFIT(VALUES, "subject = (i32) -> (), function = () -> ()")},
    {MISFIT(VALUES, "subject = memref<2xi8>, global = memref<3xi8>")},
    {MISSING(VALUES, "subject = i64, function")},
    {MISSING(VALUES, "subject = memref<2xi8>, global")},

    {MISFIT(MEMORY, BYTES "global = memref<2xi8>")},
    {MISFIT(MEMORY, BYTES "value = unit")},
    {MISFIT(MEMORY, BYTES "value = dense<0> : tensor<4294967296x4294967296xi8>")},
    {MISFIT(MEMORY, BYTES "value = dense<0> : tensor<4294967296x2147483648xi8>")},
    {MISFIT(MEMORY, BYTES "function = () -> ()")},
    {MISFIT(MEMORY, "subject = memref<?xi32>, value = \"a\"")},
    {MISSING(MEMORY, "subject = memref<?xi64>, function")},
    {MISFIT(ORD_SPEC_ASSUME_STREAM, "subject = memref<?xf32>")},
    {MISFIT(ORD_SPEC_ASSUME_UNMODIFIED, "global = memref<2xi8>")},
    {MISFIT(ORD_SPEC_ASSUME_UNMODIFIED, "global = memref<2xi8>, initial")},
    {MISFIT(ORD_SPEC_ASSUME_UNMODIFIED,
            "global = memref<2xi128>, initial = dense<1> : tensor<2xi128>")},
    {ORD_SPEC_YIELD, ORD_E_UNDEFINED_SYMBOL, list_missing, .subject = "domain"},

    {PAIR(ORD_E_PAIR_SIGNATURE, "assume = () -> (), verify = () -> f32")},
    {PAIR(ORD_E_PAIR_SIGNATURE, "assume = () -> (), verify = () -> i128")},
    {PAIR(ORD_E_PAIR_SIGNATURE, "assume = (i32) -> (), verify = () -> i1")},
    {PAIR(ORD_E_PAIR_SIGNATURE, "assume = () -> (), verify = (i32) -> i1")},
    {PAIR(ORD_E_UNDEFINED_SYMBOL, "assume, verify = () -> i1")},
    {PAIR(ORD_E_UNDEFINED_SYMBOL, "assume = () -> (), verify")},
    {INVERTED("subject = i32, value = 0 : i32, assume = () -> ()")},
    {INVERTED("subject = f32, value = 0.0 : f32, assume = () -> ()")},
    {INVERTED("subject = i64, function = () -> (), assume = () -> ()")},
    {ORD_SPEC_CHECK_VALUE, ORD_E_UNDEFINED_SYMBOL, restate_on_call,
     .subject = "subject = i32, value = 0 : i32, assume"},
};

ORD_RULE_MUTATOR(ord_claim_rule_faults, "break-claim-rule",
                 "let a claim or a pair misfit its subject or its symbol in one more way", rows,
                 ORD_REACHES_ALL);
