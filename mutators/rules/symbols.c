/* Faults in modules, functions and globals, and in the ops that take their addresses. */
#include "rules/rules.h"

static ord_op *add_plain_attribute(ord_mutation *m, ord_op *op, const char *subject)
{
    op->attributes = ord_make_dictionary_with(m->e.module, op->attributes, ord_span_of(subject),
                                              ORD_TERM(m->e.module, .kind = ORD_ATTR_UNIT));
    return op;
}

static size_t count_described(const ord_op *function, const char *list)
{
    const ord_term *type = ord_op_peek_attr(function, "function_type");
    return strcmp(list, "arg_attrs") == 0 ? ord_type_inputs(type).count
                                          : ord_type_results(type).count;
}

static ord_op *miscount_descriptions(ord_mutation *m, ord_op *op, const char *subject)
{
    size_t count = count_described(op, subject);
    count = count && ord_one_in(m->e.random, 2) ? count - 1 : count + 1;
    ord_op_set_attr(op, subject, ord_keyed_list(&m->e, count, "ordeal.note"));
    return op;
}

static ord_op *describe_plainly(ord_mutation *m, ord_op *op, const char *subject)
{
    size_t count = count_described(op, subject);
    if (!count)
        return NULL;
    ord_op_set_attr(op, subject, ord_keyed_list(&m->e, count, "plain"));
    return op;
}

/* With no subject, it is public by default. */
static ord_op *publish_declaration(ord_mutation *m, ord_op *op, const char *subject)
{
    if (op->regions[0]->first)
        return NULL;
    ord_op_set_attr(op, "sym_visibility",
                    subject ? ord_make_string(m->e.module, ord_span_of(subject)) : NULL);
    return op;
}

static ord_op *mistype_address(ord_mutation *m, ord_op *op, const char *subject)
{
    const ord_op_facts *facts = ord_facts(m, op);
    if (!facts->references.count || !facts->references.items[0].target)
        return NULL;
    const ord_term *type = ord_field_type(op, subject);
    if (type->kind != ORD_TYPE_FUNCTION)
        return ord_change_element(m, op, subject);
    return ord_retype_field(
        m, op, subject,
        ord_make_function_type(m->e.module, ord_type_inputs(type), ORD_TERMS(type)));
}

/* One that is used must keep its type. */
static ord_op *redeclare_global(ord_mutation *m, ord_op *op, const char *subject)
{
    if (ord_facts(m, op)->is_named_by_use)
        return NULL;
    ord_set_attributes(op, ord_fill_form(&m->e, (ord_form){NULL, subject}, NULL, NULL).attributes);
    return op;
}

#define GLOBAL(text) "memref.global", ORD_E_ATTRIBUTE_VALUE, redeclare_global, .subject = text

static const ord_rule_fault rows[] = {
    {"builtin.module", ORD_E_ATTRIBUTE_VALUE, add_plain_attribute, .subject = "plain"},
    {"func.func", ORD_E_COUNT_MISMATCH, miscount_descriptions, .subject = "arg_attrs"},
    {"func.func", ORD_E_COUNT_MISMATCH, miscount_descriptions, .subject = "res_attrs"},
    {"func.func", ORD_E_ATTRIBUTE_VALUE, describe_plainly, .subject = "arg_attrs"},
    {"func.func", ORD_E_ATTRIBUTE_VALUE, describe_plainly, .subject = "res_attrs"},
    {"func.func", ORD_E_SYMBOL_VISIBILITY, publish_declaration, .subject = "public"},
    {"func.func", ORD_E_SYMBOL_VISIBILITY, publish_declaration, .subject = NULL},
    {"func.constant memref.get_global", ORD_E_TYPE_MISMATCH, mistype_address, .subject = "result"},
    {GLOBAL("type = memref<Nx?xi8>, initial_value")},
    {GLOBAL("type = memref<i8>, initial_value = N : i8")},
    {GLOBAL("type = memref<Nxi8>, initial_value = dense<1> : tensor<Nxi16>")},
    {GLOBAL("type = memref<2xNxi8>, initial_value = dense<1> : tensor<2xMxi8>")},
    {GLOBAL("type = memref<Nxi8>, initial_value = dense<1> : tensor<Nx1xi8>")},
};

ORD_RULE_MUTATOR(ord_symbol_rule_faults, "break-symbol-rule",
                 "break a rule of a module, a function or a global", rows, ORD_REACHES_TABLE);
