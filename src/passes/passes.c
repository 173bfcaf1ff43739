/* The table of passes. */
#include "passes/passes.h"
#include "ideal/ideal.h"

static ord_status optimise_graphs(ord_module *module)
{
    return ord_ideal_optimise(module, ORD_ALL_RULES, NULL);
}

static const ord_pass passes[] = {
    {"ideal-optimise", "fold constant Ifs in ideal graphs, and take out what that leaves dead",
     optimise_graphs},
};

const ord_pass *ord_pass_at(size_t index)
{
    return index < ORD_COUNT(passes) ? &passes[index] : NULL;
}

const ord_pass *ord_pass_named(const char *name)
{
    const ord_pass *pass;
    for (size_t i = 0; (pass = ord_pass_at(i)) && strcmp(pass->name, name) != 0; i++)
        continue;
    return pass;
}
