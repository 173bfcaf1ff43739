/* Rules that ops of several dialects have. */
#include "dialects/dialects.h"

#include <stdlib.h>

const ord_constraint ord_is_function_type = {.summary = "a function type",
                                             .kinds = ORD_KIND(ORD_TYPE_FUNCTION)};
const ord_constraint ord_is_dictionary_array = {
    .summary = "an array of dictionaries",
    .kinds = ORD_KIND(ORD_ATTR_ARRAY),
    .inner = &(const ord_constraint){.kinds = ORD_KIND(ORD_ATTR_DICTIONARY)}};
const ord_constraint ord_is_string_array = {
    .summary = "an array of strings", .kinds = ORD_KIND(ORD_ATTR_ARRAY), .inner = &ord_is_string};
const ord_constraint ord_is_symbol = {.summary = "a symbol reference",
                                      .kinds = ORD_KIND(ORD_ATTR_SYMBOL_REF)};

static int compare_ints(const void *a, const void *b)
{
    int64_t left = *(const int64_t *)a, right = *(const int64_t *)b;
    return (left > right) - (left < right);
}

ord_ints ord_check_sorted(ord_check *check, ord_ints ints)
{
    if (ints.count < 2)
        return ints;
    int64_t *copy =
        memcpy(ord_check_ints(check, ints.count), ints.items, ints.count * sizeof *copy);
    qsort(copy, ints.count, sizeof *copy, compare_ints);
    return (ord_ints){copy, ints.count};
}

void ord_expect_dialect_keys(ord_check *check, const ord_op *op, const ord_term *dictionary,
                             const char *const *allowed)
{
    ord_terms items = ord_term_items(dictionary);
    for (size_t i = 0; i < items.count; i += 2) {
        ord_span key = ord_term_span(items.items[i]);
        if (!memchr(key.text, '.', key.length) &&
            !(allowed && ord_name_is_listed(allowed, key.text)))
            ord_check_fail(check, op, ORD_E_ATTRIBUTE_VALUE, "attribute name",
                           "one with a dialect's prefix", ord_check_show(check, items.items[i]));
    }
}

bool ord_expect_mixed_list(ord_check *check, const ord_op *op, const char *attribute,
                           const char *operands, size_t length)
{
    ord_ints list = ord_attr_ints(ord_op_attr(op, attribute));
    return ord_expect_count((ord_rule){check, op, ORD_E_COUNT_MISMATCH, attribute, "the rank"},
                            length, list.count) &&
           ord_expect_count((ord_rule){check, op, ORD_E_COUNT_MISMATCH, operands,
                                       "one operand for each dynamic entry"},
                            ord_ints_num_dynamic(list), ord_op_values(op, operands).count);
}
