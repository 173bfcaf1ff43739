/* Faults in path conditions, in claims and in pairs. */
#include "generate/form.h"
#include "spec/sites.h"

static bool follows_its_subject(const ord_mutation *m, const ord_op *op)
{
    const ord_op *parent = ord_op_owner(op);
    return ord_is_condition(op) && op->num_operands && op->operands[0]->op &&
           op->operands[0]->op->block == op->block && ord_facts(m, op)->is_live && parent->info &&
           !ord_op_flagged(parent, ORD_MAY_HAVE_GRAPH_REGIONS);
}

static bool assume_too_early(ord_mutation *m, ord_op *op)
{
    ord_move_before(op, op->operands[0]->op);
    return ord_claim_spec_fault(m, ORD_E_NOT_DOMINATED, op);
}

static bool has_claim(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return op->info && ord_name_is_listed(ORD_NAMES(ORD_SPEC_ASSUME_VALUE, ORD_SPEC_ASSUME_MEMORY,
                                                    ORD_SPEC_CHECK_VALUE, ORD_SPEC_CHECK_MEMORY,
                                                    ORD_SPEC_ASSUMED),
                                          ord_op_name(op));
}

static bool misfit_claim(ord_mutation *m, ord_op *op)
{
    const ord_term *subject = (op->num_results ? op->results : op->operands)[0]->type;
    enum { NO_CLAIM, TWO_CLAIMS, OTHER_TYPE };
    size_t edit = ord_below(m, OTHER_TYPE + 2);
    if (edit == TWO_CLAIMS) {
        const char *second = ord_op_peek_attr(op, "function") ? "value" : "function";
        ord_op_set_attr(op, second, ord_make_symbol_ref(m->e.module, ord_fresh_name(&m->e, "f")));
        return ord_claim_spec_fault(m, ORD_E_CLAIM_MISMATCH, op);
    }
    ord_copy_claim(op, NULL);
    if (edit != NO_CLAIM) {
        const ord_term *type = ord_int_type(&m->e, 32);
        type = ord_term_equal(type, ord_type_element(subject)) ? ord_int_type(&m->e, 64) : type;
        ord_op_set_attr(op, "value", ord_make_integer(m->e.module, type, 7));
    }
    return ord_claim_spec_fault(m, ORD_E_CLAIM_MISMATCH, op);
}

static bool has_offset(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return (ord_is_condition(op) || ord_is_check(op)) &&
           ord_info_field(op->info, ORD_FIELD_ATTRIBUTE, "offset");
}

static bool overrun_claim(ord_mutation *m, ord_op *op)
{
    int64_t room = ord_static_size(op->operands[0]->type);
    ord_contents contents = {.length = 1};
    if (room < 0 || room == INT64_MAX)
        return false;
    if (!ord_op_is(op, ORD_SPEC_ASSUME_STREAM))
        ord_contents_of(op, m->e.scratch, &contents);
    ord_op_set_int(op, "offset", room - (int64_t)contents.length + 1);
    return ord_claim_spec_fault(m, ORD_E_CLAIM_MISMATCH, op);
}

static ord_op *symbol_in(const ord_mutation *m, const ord_op *op, const char *attribute)
{
    const ord_op_facts *facts = ord_facts(m, op);
    for (size_t i = 0; i < facts->references.count; i++)
        if (strcmp(facts->references.items[i].use->attribute, attribute) == 0)
            return facts->references.items[i].target;
    return NULL;
}

static bool is_pair(const ord_mutation *m, const ord_op *op)
{
    return ord_op_is(op, ORD_SPEC_ASSUME_PAIR) && symbol_in(m, op, "verify");
}

/* The new function stands beside `verify`, so that it is in the same table. */
static bool swap_function(ord_mutation *m, ord_op *pair, const char *attribute, ord_terms inputs,
                          ord_terms results)
{
    ord_op *verify = symbol_in(m, pair, "verify");
    const ord_term *name = ord_fresh_name(&m->e, "misfit");
    ord_op_set_attr(ord_add_declaration(&m->e, verify->block, verify, name), "function_type",
                    ord_make_function_type(m->e.module, inputs, results));
    ord_op_set_attr(pair, attribute, ord_make_symbol_ref(m->e.module, name));
    return ord_claim_spec_fault(m, ORD_E_PAIR_SIGNATURE, pair);
}

static ord_terms inputs_of(const ord_op *function)
{
    return ord_type_inputs(ord_op_peek_attr(function, "function_type"));
}

static bool void_verify(ord_mutation *m, ord_op *op)
{
    return swap_function(m, op, "verify", inputs_of(symbol_in(m, op, "verify")), (ord_terms){0});
}

static bool misfit_pair(ord_mutation *m, ord_op *op)
{
    ord_terms inputs = inputs_of(symbol_in(m, op, "verify"));
    const ord_term *i32 = ord_int_type(&m->e, 32);
    ord_terms one = {&i32, 1};
    return swap_function(m, op, ord_one_in(m->e.random, 2) ? "assume" : "verify",
                         inputs.count ? (ord_terms){inputs.items, inputs.count - 1} : one, one);
}

static bool names_assume(const ord_mutation *m, const ord_op *op)
{
    if ((!ord_is_condition(op) && !ord_is_check(op)) || !symbol_in(m, op, "assume"))
        return false;
    /* A call inside an op with no definition may mean another function. */
    for (const ord_op *outer = op; outer != ord_facts(m, op)->table; outer = ord_op_owner(outer))
        if (!outer->info)
            return false;
    return ord_allows_neighbours(op);
}

static bool call_assume(ord_mutation *m, ord_op *op)
{
    const ord_term *type = ord_op_peek_attr(symbol_in(m, op, "assume"), "function_type");
    ord_op *call = ord_add_op(&m->e, op->block, op, "func.call");
    ord_op_set_attr(call, "callee", ord_op_peek_attr(op, "assume"));
    ord_terms inputs = ord_type_inputs(type), results = ord_type_results(type);
    for (size_t i = 0; i < inputs.count; i++)
        ord_add_operand(call, ord_conjure(&m->e, op->block, call, inputs.items[i]));
    for (size_t i = 0; i < results.count; i++)
        ord_add_result(call, results.items[i]);
    return ord_claim_spec_fault(m, ORD_E_ASSUME_CALLED, call);
}

static bool trusts_global(const ord_mutation *m, const ord_op *op)
{
    return ord_op_is(op, ORD_SPEC_ASSUME_UNMODIFIED) && symbol_in(m, op, "global");
}

/* It has no initial value either, but to say so would be an echo. */
static bool trust_broken_global(ord_mutation *m, ord_op *op)
{
    ord_op *sound = symbol_in(m, op, "global");
    ord_op *global = ord_add_op(&m->e, sound->block, sound, "memref.global");
    ord_op_set_attr(global, "sym_name", ord_fresh_name(&m->e, "broken"));
    ord_op_set_attr(global, "type", ord_known_term(&m->e, "memref<?xi8>"));
    ord_op_set_attr(op, "global", ord_reference_to(global));
    return ord_claim_spec_fault(m, ORD_E_ATTRIBUTE_VALUE, global);
}

static const ord_mutator rows[] = {
    {"assume-too-early", "move a condition above its subject", follows_its_subject,
     assume_too_early, .reach = ORD_REACHES_ALL},
    {"misfit-claim", "give an op no claim, two, or one of another type", has_claim, misfit_claim,
     .reach = ORD_REACHES_OP},
    {"overrun-claim", "let a claim end just past its memref", has_offset, overrun_claim,
     .reach = ORD_REACHES_OP},
    {"void-verify", "give a pair a verify that returns nothing", is_pair, void_verify,
     .reach = ORD_REACHES_TABLE},
    {"misfit-pair", "give a pair a function that takes other arguments", is_pair, misfit_pair,
     .reach = ORD_REACHES_TABLE},
    {"call-assume", "call the assume of a pair", names_assume, call_assume,
     .reach = ORD_REACHES_ALL},
    {"trust-broken-global", "assume that a global of no static shape is unmodified", trusts_global,
     trust_broken_global, .reach = ORD_REACHES_ALL},
};

ORD_MUTATOR_TABLE(ord_condition_faults, rows);
