/* Traits that say where an op stands, and how its regions start and end. */
#include "traits/traits.h"

const char *ord_name_for_region(const char *const *names, size_t region)
{
    for (; region && names[1]; region--)
        names++;
    return *names;
}

bool ord_name_is_listed(const char *const *names, const char *name)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

void ord_verify_parent(ord_check *check, const ord_op *op)
{
    const char *const *names = ord_check_data(check);
    const ord_op *parent = ord_op_parent(op);
    if (parent && ord_name_is_listed(names, ord_op_name(parent)))
        return;
    const char *wanted = ord_check_say(check, "'%s'", *names);
    while (*++names)
        wanted = ord_check_say(check, "%s%s'%s'", wanted, names[1] ? ", " : " or ", *names);
    ord_check_fail(check, op, ORD_E_WRONG_PARENT, "parent", wanted, ord_check_quote(check, parent));
    if (parent)
        ord_check_note(check, parent, "the parent");
}

void ord_verify_terminated_by(ord_check *check, const ord_op *op)
{
    for (size_t i = 0; i < ord_op_num_regions(op); i++) {
        const char *wanted = ord_name_for_region(ord_check_data(check), i);
        const ord_block *block = ord_region_first_block(ord_op_region(op, i));
        for (; block; block = ord_block_next(block)) {
            const ord_op *last = ord_check_terminator(check, block);
            if (!last || ord_op_is(last, wanted))
                continue;
            ord_check_fail(check, op, ORD_E_WRONG_TERMINATOR,
                           ord_check_say(check, "terminator of region #%zu", i),
                           ord_check_say(check, "'%s'", wanted), ord_check_quote(check, last));
            ord_check_note(check, last, "the terminator");
        }
    }
}

static void verify_no_region_arguments(ord_check *check, const ord_op *op)
{
    for (size_t i = 0; i < ord_op_num_regions(op); i++) {
        const ord_block *entry = ord_region_first_block(ord_op_region(op, i));
        if (entry && ord_block_num_arguments(entry))
            ord_check_fail(check, op, ORD_E_REGION_ARGUMENTS,
                           ord_check_say(check, "argument count of region #%zu", i), "0",
                           ord_check_say(check, "%zu", ord_block_num_arguments(entry)));
    }
}

const ord_trait ord_trait_no_region_arguments = {
    .name = "no-region-arguments",
    .checks = {{ORD_BEFORE_NESTED, verify_no_region_arguments}},
    .dependent_traits = ORD_NO_TRAITS};
