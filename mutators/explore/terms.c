/* Mutators that edit a type or an attribute somewhere in an op, and claim nothing. */
#include "explore/terms.h"

/* Other terms tie their children to their text or their numbers. */
static bool has_free_children(const ord_term *term)
{
    return term->kind == ORD_ATTR_ARRAY || term->kind == ORD_ATTR_DICTIONARY ||
           term->kind == ORD_TYPE_FUNCTION || term->kind == ORD_TYPE_TUPLE;
}

static const ord_term *with_children(ord_mutation *m, const ord_term *term, ord_terms children)
{
    ord_term_parts parts = ord_term_parts_of(term);
    parts.children = children;
    return ord_term_intern(m->e.module, &parts);
}

/* Goes down a random path, and edits the deepest term on it that lets itself be edited. */
static const ord_term *edit_within(ord_mutation *m, const ord_term *term, ord_term_edit *edit)
{
    if (has_free_children(term) && term->num_children &&
        (term->kind == ORD_ATTR_DICTIONARY || !ord_one_in(m->e.random, 4))) {
        size_t at = ord_below(m, term->num_children) | (term->kind == ORD_ATTR_DICTIONARY);
        const ord_term *child = edit_within(m, term->children[at], edit);
        if (child) {
            const ord_term **children =
                ord_arena_copy(m->e.scratch, term->children, term->num_children, sizeof(void *));
            children[at] = child;
            return with_children(m, term, (ord_terms){children, term->num_children});
        }
    }
    return term->kind == ORD_ATTR_DICTIONARY ? NULL : edit(m, term);
}

bool ord_edit_attributes(ord_mutation *m, ord_op *op, ord_term_edit *edit)
{
    bool in_properties = op->properties && (!op->attributes || ord_one_in(m->e.random, 2));
    const ord_term **slot = in_properties ? &op->properties : &op->attributes;
    const ord_term *edited = edit_within(m, *slot, edit);
    if (!edited || edited == *slot)
        return false;
    *slot = edited;
    return true;
}

static const ord_term *edit_integer(ord_mutation *m, const ord_term *term)
{
    const ord_term *type = ord_attr_type(term);
    bool is_integer = term->kind == ORD_ATTR_INTEGER;
    if ((!is_integer && term->kind != ORD_ATTR_DENSE_ARRAY) || !term->num_ints ||
        ord_type_width(type) > 64)
        return NULL;
    size_t at = ord_below(m, term->num_ints);
    const ord_term *value =
        ord_make_integer(m->e.module, type, ord_random_boundary(&m->e, term->ints[at]));
    if (is_integer)
        return value;
    ord_term_parts parts = ord_term_parts_of(term);
    int64_t *ints = ord_arena_copy(m->e.scratch, term->ints, term->num_ints, sizeof *ints);
    bool sets_all = ord_one_in(m->e.random, 4);
    for (size_t i = 0; i < term->num_ints; i++)
        ints[i] = sets_all || i == at ? ord_attr_int(value) : ints[i];
    parts.ints.items = ints;
    return ord_term_intern(m->e.module, &parts);
}

static bool boundary_integer(ord_mutation *m, ord_op *op)
{
    return ord_edit_attributes(m, op, edit_integer);
}

static const ord_term *edit_length(ord_mutation *m, const ord_term *term)
{
    ord_term_parts parts = ord_term_parts_of(term);
    if (term->kind == ORD_ATTR_DENSE_ARRAY && term->num_ints) {
        void *items = (void *)term->ints;
        parts.ints.count = ord_resize_list(m, &items, term->num_ints, sizeof(int64_t));
        parts.ints.items = items;
    } else if ((term->kind == ORD_ATTR_ARRAY || term->kind == ORD_ATTR_AFFINE_MAP) &&
               term->num_children) {
        void *items = (void *)term->children;
        parts.children.count = ord_resize_list(m, &items, term->num_children, sizeof(void *));
        parts.children.items = items;
    } else {
        return NULL;
    }
    return ord_term_intern(m->e.module, &parts);
}

static bool resize_attribute(ord_mutation *m, ord_op *op)
{
    return ord_edit_attributes(m, op, edit_length);
}

static bool edit_attribute_tokens(ord_mutation *m, ord_op *op)
{
    return ord_edit_attributes(m, op, ord_edit_tokens);
}

static bool reshape_attribute(ord_mutation *m, ord_op *op)
{
    return ord_edit_attributes(m, op, ord_edit_shape);
}

static const ord_term *draw_attribute(ord_mutation *m, const ord_term *term)
{
    /* A type may be a member of another, where no attribute can stand. */
    return ord_term_is_type(term) ? ord_random_type(&m->e) : ord_random_attribute(&m->e);
}

static bool replace_attribute(ord_mutation *m, ord_op *op)
{
    return ord_edit_attributes(m, op, draw_attribute);
}

static bool edit_affine_map(ord_mutation *m, ord_op *op)
{
    return ord_edit_attributes(m, op, ord_edit_map);
}

static size_t choose_value(ord_mutation *m, const ord_op *op)
{
    return ord_below(m, (size_t)op->num_operands + op->num_results);
}

/* A definer whose type has changed is verified first, and would hide the op's own checks. */
void ord_retype(ord_mutation *m, ord_op *op, size_t at, const ord_term *type)
{
    if (at < op->num_operands && ord_is_inner_op(m, op) && !ord_one_in(m->e.random, 8))
        op->operands[at] = ord_conjure_outside(&m->e, op, type);
    else
        ord_value_at(op, at)->type = type;
}

static const ord_term *other_type(ord_mutation *m, const ord_term *type)
{
    bool has_tokens =
        type->kind == ORD_TYPE_DIALECT || (type->num_children > 1 && ord_one_in(m->e.random, 4));
    return edit_within(m, type, has_tokens ? ord_edit_tokens : ord_edit_shape);
}

static bool reshape_value(ord_mutation *m, ord_op *op)
{
    size_t at = choose_value(m, op);
    const ord_term *type = other_type(m, ord_value_at(op, at)->type);
    if (type)
        ord_retype(m, op, at, type);
    return type;
}

static const ord_term *substitute(ord_mutation *m, const ord_term *term, const ord_term *old,
                                  const ord_term *new)
{
    if (term == old || !term || !has_free_children(term))
        return term == old ? new : term;
    const ord_term **children = ORD_NEW(m->e.scratch, const ord_term *, term->num_children);
    for (size_t i = 0; i < term->num_children; i++)
        children[i] = substitute(m, term->children[i], old, new);
    return with_children(m, term, (ord_terms){children, term->num_children});
}

/* Types that agreed still agree, so the checks behind the simple ones are reached. */
static bool reshape_everywhere(ord_mutation *m, ord_op *op)
{
    const ord_term *old = ord_value_at(op, choose_value(m, op))->type, *new = other_type(m, old);
    if (!new)
        return false;
    ORD_WALK (walk, m->e.module->root) {
        bool at_op = walk.event == ORD_ENTER_OP;
        if (!at_op && walk.event != ORD_ENTER_BLOCK)
            continue;
        ord_value **values = at_op ? walk.op->results : walk.block->arguments;
        for (size_t i = 0; i < (at_op ? walk.op->num_results : walk.block->num_arguments); i++)
            values[i]->type = substitute(m, values[i]->type, old, new);
        if (at_op)
            walk.op->properties = substitute(m, walk.op->properties, old, new);
    }
    return true;
}

static const ord_mutator rows[] = {
    {"boundary-integer", "set an integer in an attribute to an edge value", ord_has_attributes,
     boundary_integer, .family = ORD_EXPLORES},
    {"resize-attribute", "lengthen or shorten a list in an attribute", ord_has_attributes,
     resize_attribute, .family = ORD_EXPLORES},
    {"edit-attribute-tokens", "edit inside a dialect attribute, an affine map or elements",
     ord_has_attributes, edit_attribute_tokens, .family = ORD_EXPLORES},
    {"edit-affine-map", "change an affine map's results, dimensions or symbols", ord_has_attributes,
     edit_affine_map, .family = ORD_EXPLORES},
    {"replace-attribute", "put another value in an attribute", ord_has_attributes,
     replace_attribute, .family = ORD_EXPLORES},
    {"reshape-attribute", "change a type in an attribute", ord_has_attributes, reshape_attribute,
     .family = ORD_EXPLORES},
    {"reshape-value", "change one value's rank, shape, element or layout", ord_has_values,
     reshape_value, .family = ORD_EXPLORES},
    {"reshape-everywhere", "change one type wherever it stands", ord_has_values, reshape_everywhere,
     .family = ORD_EXPLORES},
};

ORD_MUTATOR_TABLE(ord_term_edits, rows);
