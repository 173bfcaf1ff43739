/* Invariant 2: a claim fits its subject. */
#include "spec/checks.h"

#include <inttypes.h>

static ord_rule fits(ord_check *check, const ord_op *op, const char *subject, const char *source)
{
    return (ord_rule){check, op, ORD_E_CLAIM_MISMATCH, subject, source};
}

static bool misfit(ord_check *check, const ord_op *op, const char *subject, const char *wanted,
                   const ord_term *actual)
{
    ord_check_fail(check, op, ORD_E_CLAIM_MISMATCH, subject, wanted, ord_check_show(check, actual));
    return false;
}

static bool is_integer(const ord_term *type, size_t width)
{
    return ord_type_is_signless(type) && ord_type_width(type) == width;
}

static bool is_number(const ord_term *attr)
{
    return ord_term_kind(attr) == ORD_ATTR_INTEGER || ord_term_kind(attr) == ORD_ATTR_FLOAT;
}

static bool has_one_claim(ord_check *check, const ord_op *op, bool may_be_global)
{
    size_t count = (size_t) !!ord_op_find_attr(op, "value") + !!ord_op_find_attr(op, "function") +
                   !!ord_op_find_attr(op, "global");
    const char *source =
        may_be_global ? "'value', 'function' or 'global'" : "'value' or 'function'";
    if (!ord_expect_count(fits(check, op, "claim", source), 1, count))
        return false;
    const ord_term *global = ord_op_find_attr(op, "global");
    return may_be_global || !global || misfit(check, op, "claim", source, global);
}

/* NULL if they cannot be read. Many ops may share one large attribute, so each is read once. */
static const ord_contents *contents_of(ord_check *check, const ord_term *value)
{
    ord_verifier *v = check->verifier;
    if (!v->contents)
        v->contents = ORD_NEW(&v->scratch, ord_contents *, v->module->num_terms);
    ord_contents **known = &v->contents[value->id];
    if (!*known) {
        *known = ORD_NEW(&v->scratch, ord_contents, 1);
        if (!ord_contents_of_value(value, &v->scratch, *known))
            (*known)->length = UINT64_MAX;
    }
    return (*known)->length == UINT64_MAX ? NULL : *known;
}

/* ---- Values ---- */

static const ord_term *subject_type(const ord_op *op)
{
    return ord_op_type(op, ord_op_is(op, ORD_SPEC_ASSUMED) ? "result" : "subject");
}

void ord_spec_verify_value(ord_check *check, const ord_op *op)
{
    if (!has_one_claim(check, op, true))
        return;
    const ord_term *type = subject_type(op), *value = ord_op_find_attr(op, "value");
    if (value && !(is_number(value) && contents_of(check, value)))
        misfit(check, op, "attribute 'value'", "a number of at most 64 bits", value);
    else if (value)
        ord_expect_type(fits(check, op, "value's type", "its subject's"), type,
                        ord_attr_type(value));
    else if (ord_op_find_attr(op, "function") && ord_term_kind(type) != ORD_TYPE_FUNCTION &&
             !is_integer(type, 64))
        misfit(check, op, "subject", "a function, or an i64 for its address", type);
}

static void expect_type_of(ord_check *check, const ord_op *op, const ord_op *symbol,
                           const char *attribute)
{
    if (!ord_expect_type(fits(check, op, "subject", "the symbol's type"),
                         ord_op_attr(symbol, attribute), subject_type(op)))
        ord_check_note(check, symbol, "defined here");
}

void ord_spec_verify_function(ord_check *check, const ord_op *user, const ord_op *target)
{
    if (ord_term_kind(subject_type(user)) == ORD_TYPE_FUNCTION)
        expect_type_of(check, user, target, "function_type");
}

void ord_spec_verify_global(ord_check *check, const ord_op *user, const ord_op *target)
{
    expect_type_of(check, user, target, "type");
}

/* ---- Memory ---- */

static bool holds_integers(ord_check *check, const ord_op *op, size_t width, const char *what)
{
    const ord_term *element = ord_type_element(subject_type(op));
    return is_integer(element, width) ||
           misfit(check, op, "subject's element", ord_check_say(check, "i%zu, for %s", width, what),
                  element);
}

static void expect_room(ord_check *check, const ord_op *op, uint64_t length)
{
    ord_ints shape = ord_type_shape(subject_type(op));
    if (ord_ints_num_dynamic(shape))
        return;
    uint64_t room = ord_ints_product(shape);
    uint64_t end = (uint64_t)ord_attr_int(ord_op_attr(op, "offset")) + length;
    if (end > room)
        ord_check_fail(check, op, ORD_E_CLAIM_MISMATCH, "claim's end",
                       ord_check_say(check, "at most %" PRIu64 " (its subject's elements)", room),
                       ord_check_say(check, "%" PRIu64, end));
}

static bool holds_elements_of(ord_check *check, const ord_op *op, const ord_term *value)
{
    if (ord_term_kind(value) == ORD_ATTR_STRING)
        return holds_integers(check, op, 8, "a string");
    return ord_expect_type(fits(check, op, "value's element", "its subject's"),
                           ord_type_element(subject_type(op)),
                           ord_type_element(ord_attr_type(value)));
}

void ord_spec_verify_memory(ord_check *check, const ord_op *op)
{
    if (!has_one_claim(check, op, false))
        return;
    const ord_term *value = ord_op_find_attr(op, "value");
    const ord_contents *contents = value ? contents_of(check, value) : NULL;
    if (value && !contents)
        misfit(check, op, "attribute 'value'",
               "a string, or one or dense numbers of at most 64 bits", value);
    else if (value ? holds_elements_of(check, op, value)
                   : holds_integers(check, op, 64, "an address"))
        expect_room(check, op, value ? contents->length : 1);
}

void ord_spec_verify_stream(ord_check *check, const ord_op *op)
{
    if (holds_integers(check, op, 32, "a descriptor"))
        expect_room(check, op, 1);
}

void ord_spec_verify_unmodified(ord_check *check, const ord_op *user, const ord_op *target)
{
    const ord_term *initial = ord_op_find_attr(target, "initial_value");
    if (!ord_check_unfailed(check, target) ||
        (initial && ord_term_kind(initial) == ORD_ATTR_DENSE && contents_of(check, initial)))
        return;
    misfit(check, user, "global's initial value", "dense numbers of at most 64 bits", initial);
    ord_check_note(check, target, "defined here");
}
