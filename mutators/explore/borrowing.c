/* Mutators that take attributes from another module. That is how an op with no definition gets its
 * optional attributes, and the other values of its enums. */
#include "explore/terms.h"

static const ord_term *dictionary_of(ord_mutation *m, const ord_op *op)
{
    bool has_properties = op->properties && op->properties->kind == ORD_ATTR_DICTIONARY &&
                          op->properties->num_children;
    return has_properties && (!op->attributes || ord_one_in(m->e.random, 2)) ? op->properties
                                                                             : op->attributes;
}

static bool borrow_attribute(ord_mutation *m, ord_op *op)
{
    const ord_op *model = ord_donor_op(m, op->name->text);
    const ord_term *source = model ? dictionary_of(m, model) : NULL;
    if (!source || !source->num_children)
        return false;
    const ord_term *const *pair = &source->children[2 * ord_below(m, source->num_children / 2)];
    const ord_term *value = ord_term_clone(m->e.module, pair[1], m->e.scratch);
    const ord_term *old = ord_op_peek_attr(op, pair[0]->text);
    if (old == value)
        return false;
    if (old || source == model->properties)
        ord_op_set_attr(op, pair[0]->text, value);
    else
        op->attributes =
            ord_make_dictionary_with(m->e.module, op->attributes, ord_term_span(pair[0]), value);
    return true;
}

typedef struct search {
    ord_mutation *m;
    const ord_term *like, *chosen;
    size_t seen, steps_left;
} search;

static void consider(search *s, const ord_term *term)
{
    if (!term || !s->steps_left)
        return;
    s->steps_left--;
    bool is_alike = term->kind == s->like->kind && term->hash != s->like->hash &&
                    (term->kind != ORD_ATTR_DIALECT || strcmp(term->text, s->like->text) == 0);
    if (is_alike && ord_random_keeps(s->m->e.random, &s->seen))
        s->chosen = term;
    bool is_dictionary = term->kind == ORD_ATTR_DICTIONARY;
    for (size_t i = is_dictionary;
         (is_dictionary || term->kind == ORD_ATTR_ARRAY) && i < term->num_children;
         i += 1U + is_dictionary)
        consider(s, term->children[i]);
}

static const ord_term *term_alike(ord_mutation *m, const ord_term *term)
{
    enum { MOST_STEPS = 4096 };
    const ord_module *donor = ord_donor(m);
    search s = {m, term, .steps_left = MOST_STEPS};
    if (donor)
        ORD_EACH_NESTED (op, donor->root) {
            consider(&s, op->properties);
            consider(&s, op->attributes);
        }
    return s.chosen ? ord_term_clone(m->e.module, s.chosen, m->e.scratch) : NULL;
}

static bool borrow_value(ord_mutation *m, ord_op *op)
{
    return ord_edit_attributes(m, op, term_alike);
}

static const ord_mutator rows[] = {
    {"borrow-attribute", "copy an attribute from the same op in another module", ord_is_inner_op,
     borrow_attribute, .family = ORD_EXPLORES},
    {"borrow-value", "put a like value from another module in an attribute", ord_has_attributes,
     borrow_value, .family = ORD_EXPLORES},
};

ORD_MUTATOR_TABLE(ord_borrowing_edits, rows);
