/* Comparisons that report both sides. */
#include "registry/registry.h"
#include "traits/traits.h"

static bool differ(ord_rule rule, const char *subject, const char *wanted, const char *actual)
{
    if (rule.source)
        wanted = ord_check_say(rule.check, "%s (%s)", wanted, rule.source);
    ord_check_fail(rule.check, rule.at, rule.code, subject, wanted, actual);
    return false;
}

bool ord_expect_count(ord_rule rule, size_t wanted, size_t actual)
{
    return wanted == actual || differ(rule, ord_check_say(rule.check, "%s count", rule.subject),
                                      ord_check_say(rule.check, "%zu", wanted),
                                      ord_check_say(rule.check, "%zu", actual));
}

bool ord_expect_type(ord_rule rule, const ord_term *wanted, const ord_term *actual)
{
    return ord_term_equal(wanted, actual) ||
           differ(rule, rule.subject, ord_check_show(rule.check, wanted),
                  ord_check_show(rule.check, actual));
}

static bool item_differs(ord_rule rule, size_t index, const char *wanted, const ord_term *actual)
{
    return differ(rule, ord_check_say(rule.check, "%s #%zu", rule.subject, index), wanted,
                  ord_check_show(rule.check, actual));
}

static bool expect_item(ord_rule rule, size_t index, const ord_term *wanted,
                        const ord_value *actual)
{
    return ord_term_equal(wanted, ord_value_type(actual)) ||
           item_differs(rule, index, ord_check_show(rule.check, wanted), ord_value_type(actual));
}

bool ord_expect_types(ord_rule rule, ord_terms wanted, ord_values actual)
{
    bool holds = ord_expect_count(rule, wanted.count, actual.count);
    for (size_t i = 0; holds && i < actual.count; i++)
        holds = expect_item(rule, i, wanted.items[i], actual.items[i]);
    return holds;
}

bool ord_expect_like(ord_rule rule, ord_values wanted, ord_values actual)
{
    bool holds = ord_expect_count(rule, wanted.count, actual.count);
    for (size_t i = 0; holds && i < actual.count; i++)
        holds = expect_item(rule, i, ord_value_type(wanted.items[i]), actual.items[i]);
    return holds;
}

bool ord_expect_all(ord_rule rule, const ord_constraint *wanted, ord_values actual)
{
    for (size_t i = 0; i < actual.count; i++) {
        const ord_term *type = ord_value_type(actual.items[i]);
        if (ord_constraint_test(wanted, type) == ORD_NO)
            return item_differs(rule, i, wanted->summary, type);
    }
    return true;
}

ord_values ord_entry_arguments(const ord_op *op, size_t region)
{
    return ord_block_all_arguments(ord_region_entry(ord_op_region(op, region)));
}
