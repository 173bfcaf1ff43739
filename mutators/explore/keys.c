/* Giving a dictionary keys that no definition names. */
#include "explore/terms.h"

static const ord_term *with_keys(ord_mutation *m, const ord_term *dictionary)
{
    static const char *const keys[] = {"a", "b", "z", "x.a", "x.b", ".", "sym_name", "value"};
    for (size_t left = 1 + ord_below(m, 3); left; left--) {
        ord_span key = ord_span_of(ORD_PICK(m->e.random, keys));
        dictionary =
            ord_make_dictionary_with(m->e.module, dictionary, key, ord_random_attribute(&m->e));
    }
    return dictionary;
}

static const ord_term *edit_listed(ord_mutation *m, const ord_term *list)
{
    size_t at = ord_below(m, list->num_children);
    if (list->kind != ORD_ATTR_ARRAY || !list->num_children ||
        list->children[at]->kind != ORD_ATTR_DICTIONARY)
        return NULL;
    const ord_term **items =
        ord_arena_copy(m->e.scratch, list->children, list->num_children, sizeof(void *));
    items[at] = with_keys(m, items[at]);
    return ORD_TERM(m->e.module, .kind = ORD_ATTR_ARRAY, .children = {items, list->num_children});
}

static bool is_any_op(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    (void)op;
    return true;
}

static bool edit_keys(ord_mutation *m, ord_op *op)
{
    if (!ord_has_attributes(m, op) || !ord_edit_attributes(m, op, edit_listed))
        op->attributes = with_keys(m, op->attributes);
    return true;
}

static const ord_mutator rows[] = {
    {"edit-keys", "add keys to an op's attributes, or to a dictionary in them", is_any_op,
     edit_keys, .family = ORD_EXPLORES},
};

ORD_MUTATOR_TABLE(ord_key_edits, rows);
