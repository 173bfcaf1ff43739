/* Many copies with one set of tables, which the caller may fill in to redirect uses. */
#ifndef ORD_IR_CLONE_H
#define ORD_IR_CLONE_H

#include "ir/ir.h"

/* Where a module's ids stand. What is made afterwards can be numbered from there. */
typedef struct ord_ids {
    uint32_t values, blocks, ops;
} ord_ids;

static inline ord_ids ord_module_ids(const ord_module *module)
{
    return (ord_ids){module->num_values, module->num_blocks, module->num_ops};
}

/* The tables are indexed by the originals' ids. */
typedef struct ord_cloner {
    ord_module *into;
    const ord_module *from;
    ord_arena *scratch;
    ord_ids since;
    bool keeps_positions;
    const ord_term **terms;
    ord_value **values;
    ord_block **blocks;
    ord_op **ops;
} ord_cloner;

/* For ops that hold and use only what was made between `since` and now. */
ord_cloner ord_cloner_create(ord_module *into, const ord_module *from, ord_ids since,
                             ord_arena *scratch);
/* Like ord_op_clone(), but a use of any value that has a copy becomes a use of that. */
ord_op *ord_clone(ord_cloner *c, const ord_op *op);

static inline ord_value **ord_copy_of(const ord_cloner *c, const ord_value *value)
{
    return &c->values[value->id - c->since.values];
}

#endif
