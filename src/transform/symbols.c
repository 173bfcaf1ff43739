/* Finding the named sequence that a script includes, and reading the marks on its arguments. */
#include "transform/script.h"

static void **entry(ord_map *index, const ord_op *scope, const ord_term *name)
{
    const void *key[] = {scope, name};
    return ord_map_at(index, (ord_span){(const char *)key, sizeof key});
}

static const ord_op *find_in(ord_map *index, const ord_op *scope, const ord_term *name)
{
    bool is_indexed = index && *entry(index, scope, NULL);
    for (size_t i = 0; !is_indexed && i < scope->num_regions; i++)
        ORD_EACH_BLOCK (block, scope->regions[i])
            ORD_EACH_OP (op, block) {
                const ord_term *own = ord_op_peek_attr(op, "sym_name");
                if (!index && own == name)
                    return op;
                if (index && own && !*entry(index, scope, own))
                    *entry(index, scope, own) = op;
            }
    if (!index)
        return NULL;
    *entry(index, scope, NULL) = index;
    return *entry(index, scope, name);
}

const ord_op *ord_find_symbol(ord_map *index, const ord_op *from, const ord_term *reference)
{
    if (!reference || reference->kind != ORD_ATTR_SYMBOL_REF)
        return NULL;
    const ord_op *scope = ord_op_owner(from);
    /* An op with no definition that holds the name may be the table. */
    for (; scope && !ord_op_flagged(scope, ORD_IS_SYMBOL_TABLE); scope = ord_op_owner(scope))
        if (!scope->info && find_in(index, scope, reference->children[0]))
            return NULL;
    for (size_t i = 0; scope && i < reference->num_children; i++)
        scope = find_in(index, scope, reference->children[i]);
    return scope;
}

bool ord_argument_is_marked(const ord_op *sequence, size_t index, const char *mark)
{
    const ord_term *marks = ord_op_peek_attr(sequence, "arg_attrs");
    return marks && marks->kind == ORD_ATTR_ARRAY && index < marks->num_children &&
           ord_attr_lookup(marks->children[index], mark);
}
