/* Cuts of types and attributes. */
#include "reduce/tree.h"

enum { LONG_STRING = 8, LONG_LITERAL = 12 };

struct ord_rewriter {
    ord_tree *t;
    ord_module *module;
    ord_term_cut *cut;
    /* By term id. A result holds while its round lasts, so a shared term is met once. */
    const ord_term **results;
    uint32_t *rounds, round;
    ord_map shared_sites;
    size_t num_names;
};

static bool takes(ord_rewriter *r)
{
    return ord_sites_take(r->t->sites);
}

static bool takes_all(ord_rewriter *r, int64_t key)
{
    return ord_sites_take_all(r->t->sites, &r->shared_sites,
                              (ord_span){(const char *)&key, sizeof key});
}

/* Keys, the types of numbers and the sizes of segments mean nothing once they are changed. */
static bool is_open(const ord_term *term, size_t child)
{
    if (term->kind == ORD_ATTR_DICTIONARY)
        return child % 2 &&
               !ord_span_is(ord_term_span(term->children[child - 1]), "operandSegmentSizes");
    return term->children[child] && term->kind != ORD_ATTR_INTEGER &&
           term->kind != ORD_ATTR_FLOAT && term->kind != ORD_ATTR_DENSE_ARRAY &&
           term->kind != ORD_ATTR_LOCATION;
}

static const ord_term *rewrite(ord_rewriter *r, const ord_term *term);

static const ord_term *rewrite_children(ord_rewriter *r, const ord_term *term)
{
    if (!term || !term->num_children)
        return term;
    const ord_term **children = ORD_NEW(r->t->e.scratch, const ord_term *, term->num_children);
    for (size_t i = 0; i < term->num_children; i++)
        children[i] = is_open(term, i) ? rewrite(r, term->children[i]) : term->children[i];
    ord_term_parts parts = ord_term_parts_of(term);
    parts.children.items = children;
    return ord_term_intern(r->module, &parts);
}

static const ord_term *rewrite(ord_rewriter *r, const ord_term *term)
{
    if (r->rounds[term->id] != r->round) {
        r->results[term->id] = r->cut(r, rewrite_children(r, term));
        r->rounds[term->id] = r->round;
    }
    return r->results[term->id];
}

static void rewrite_module(ord_tree *t, ord_term_cut *cut, bool each_value)
{
    ord_module *module = t->e.module;
    ord_rewriter r = {.t = t,
                      .module = module,
                      .cut = cut,
                      .results = ORD_NEW(t->e.scratch, const ord_term *, module->num_terms),
                      .rounds = ORD_NEW(t->e.scratch, uint32_t, module->num_terms),
                      .round = 1,
                      .shared_sites = {.arena = t->e.scratch, .copy_keys = true}};
    ORD_WALK (walk, module->root) {
        bool at_op = walk.event == ORD_ENTER_OP;
        if (!at_op && walk.event != ORD_ENTER_BLOCK)
            continue;
        ord_value **values = at_op ? walk.op->results : walk.block->arguments;
        for (size_t i = 0; i < (at_op ? walk.op->num_results : walk.block->num_arguments); i++) {
            r.round += each_value;
            values[i]->type = rewrite(&r, values[i]->type);
        }
        if (at_op && !each_value) {
            walk.op->properties = rewrite_children(&r, walk.op->properties);
            walk.op->attributes = rewrite_children(&r, walk.op->attributes);
        }
    }
}

void ord_tree_rewrite_everywhere(ord_tree *t, ord_term_cut *cut)
{
    rewrite_module(t, cut, false);
}

void ord_tree_rewrite_each_value(ord_tree *t, ord_term_cut *cut)
{
    rewrite_module(t, cut, true);
}

/* Each run of `width` children from `first` on is a site. */
static const ord_term *thin_children(ord_tree *t, const ord_term *term, size_t first, size_t width)
{
    const ord_term **kept = ORD_NEW(t->e.scratch, const ord_term *, term->num_children);
    size_t count = 0;
    bool is_taken = false;
    for (size_t i = 0; i < term->num_children; i++) {
        if (i >= first && i % width == 0)
            is_taken = ord_sites_take(t->sites);
        if (!is_taken)
            kept[count++] = term->children[i];
    }
    ord_term_parts parts = ord_term_parts_of(term);
    parts.children = (ord_terms){kept, count};
    return ord_term_intern(t->e.module, &parts);
}

static const ord_term *thin_entries(ord_tree *t, const ord_term *entries)
{
    if (!entries || entries->kind != ORD_ATTR_DICTIONARY || !entries->num_children)
        return entries && !ord_sites_take(t->sites) ? entries : NULL;
    entries = thin_children(t, entries, 0, 2);
    return entries->num_children ? entries : NULL;
}

void ord_cut_attributes(ord_tree *t)
{
    for (size_t i = 0; i < t->ops.count; i++) {
        ord_op *op = t->ops.items[i];
        op->properties = thin_entries(t, op->properties);
        op->attributes = thin_entries(t, op->attributes);
    }
}

static const ord_term *with_ints(ord_rewriter *r, const ord_term *term, ord_ints ints)
{
    ord_term_parts parts = ord_term_parts_of(term);
    parts.ints = ints;
    return ord_term_intern(r->module, &parts);
}

const ord_term *ord_cut_items(ord_rewriter *r, const ord_term *term)
{
    if (term->kind == ORD_ATTR_ARRAY || term->kind == ORD_TYPE_TUPLE ||
        term->kind == ORD_ATTR_AFFINE_MAP)
        return thin_children(r->t, term, 0, 1);
    if (term->kind == ORD_ATTR_DICTIONARY)
        return thin_children(r->t, term, 0, 2);
    /* The inputs go with the arguments that they stand for. */
    if (term->kind == ORD_TYPE_FUNCTION)
        return thin_children(r->t, term, ord_type_inputs(term).count, 1);
    if (term->kind != ORD_ATTR_DENSE_ARRAY)
        return term;
    ORD_VEC(int64_t) kept = {0};
    for (size_t i = 0; i < term->num_ints; i++)
        if (!takes(r))
            ORD_PUSH(r->t->e.scratch, kept, term->ints[i]);
    return thin_children(r->t, with_ints(r, term, (ord_ints){kept.items, kept.count}), 1, 1);
}

/* An alias in a dialect's body costs a line for its definition. */
const ord_term *ord_cut_aliases(ord_rewriter *r, const ord_term *term)
{
    /* Aliases of aliases can stand for far more text than the input had. */
    enum { TOO_LARGE_TO_EXPAND = 1024 };
    bool expands = term->kind == ORD_PART_ALIAS && term->num_children &&
                   term->children[0]->size < TOO_LARGE_TO_EXPAND;
    return expands && takes(r) ? term->children[0] : term;
}

/* A splat fits any shape, which frees the type for other cuts. */
const ord_term *ord_cut_literals(ord_rewriter *r, const ord_term *term)
{
    bool is_dense = term->kind == ORD_ATTR_DENSE;
    if ((!is_dense && term->kind != ORD_ATTR_SPARSE && term->kind != ORD_ATTR_DENSE_RESOURCE) ||
        (is_dense && ord_attr_is_splat(term) && term->length <= LONG_LITERAL))
        return term;
    const ord_term *type = ord_attr_type(term);
    bool is_float = ord_type_element(type)->kind == ORD_TYPE_FLOAT;
    if (!takes(r))
        return term;
    return ORD_TERM(r->module, .kind = ORD_ATTR_DENSE, .children = ORD_TERMS(type),
                    .ints = ORD_INTS(true), .text = ord_span_of(is_float ? "0.0" : "0"));
}

/* A symbol's name and the references to it are one term, so they change together. */
const ord_term *ord_cut_strings(ord_rewriter *r, const ord_term *term)
{
    if (term->kind != ORD_ATTR_STRING || term->length <= LONG_STRING || !takes(r))
        return term;
    for (uint32_t first_new = r->module->num_terms;;) {
        const char *text = ord_format(r->t->e.scratch, "s%zu", r->num_names++);
        const ord_term *name = ord_make_string(r->module, ord_span_of(text));
        if (name->id >= first_new)
            return name;
    }
}

/* Layouts, encodings and memory spaces. */
const ord_term *ord_cut_layouts(ord_rewriter *r, const ord_term *term)
{
    if (!ord_type_is_shaped(term))
        return term;
    const ord_term *children[3] = {term->children[0]};
    for (size_t i = 1; i < term->num_children; i++)
        children[i] = term->children[i] && !takes(r) ? term->children[i] : NULL;
    ord_term_parts parts = ord_term_parts_of(term);
    parts.children.items = children;
    return ord_term_intern(r->module, &parts);
}

/* Equal numbers change together, in types and attributes alike. One digit is short enough. */
static const ord_term *set_numbers(ord_rewriter *r, const ord_term *term, int64_t small)
{
    bool is_number = term->kind == ORD_ATTR_INTEGER && !term->length;
    if (!is_number && !ord_type_is_shaped(term) && term->kind != ORD_ATTR_DENSE_ARRAY &&
        term->kind != ORD_ATTR_STRIDED)
        return term;
    int64_t *ints = ord_arena_copy(r->t->e.scratch, term->ints, term->num_ints, sizeof *ints);
    for (size_t i = 0; i < term->num_ints; i++)
        if ((ints[i] > 9 || ints[i] < -9) && ints[i] != ORD_DYNAMIC && takes_all(r, ints[i]))
            ints[i] = ints[i] < 0 ? -small : small;
    return with_ints(r, term, (ord_ints){ints, term->num_ints});
}

const ord_term *ord_cut_numbers(ord_rewriter *r, const ord_term *term)
{
    return set_numbers(r, term, 1);
}

/* Verifiers often let a size of 1 through, as it broadcasts. */
const ord_term *ord_cut_numbers_to_two(ord_rewriter *r, const ord_term *term)
{
    return set_numbers(r, term, 2);
}

static const ord_term *thin_shape(ord_rewriter *r, const ord_term *type, bool across_types)
{
    ord_ints shape = ord_type_shape(type);
    if (!shape.count)
        return type;
    int64_t *ints = ORD_NEW(r->t->e.scratch, int64_t, 2 * shape.count), *flags = ints + shape.count;
    size_t rank = 0;
    for (size_t i = 0; i < shape.count; i++)
        if (!(across_types ? takes_all(r, (int64_t)i) : takes(r))) {
            flags[rank] = ord_type_is_scalable(type, i);
            ints[rank++] = shape.items[i];
        }
    memmove(ints + rank, flags, rank * sizeof *ints);
    return with_ints(r, type, (ord_ints){ints, type->kind == ORD_TYPE_VECTOR ? 2 * rank : rank});
}

/* The same dimension of every type, for ops that want their ranks to agree. */
const ord_term *ord_cut_axes(ord_rewriter *r, const ord_term *term)
{
    return thin_shape(r, term, true);
}

const ord_term *ord_cut_dimensions(ord_rewriter *r, const ord_term *term)
{
    return thin_shape(r, term, false);
}

/* Unusual scalars, and types of which ordeal knows nothing. */
const ord_term *ord_cut_elements(ord_rewriter *r, const ord_term *term)
{
    bool is_float = term->kind == ORD_TYPE_FLOAT;
    bool is_odd_integer = term->kind == ORD_TYPE_INTEGER && !r->t->keeps_numbers &&
                          (ord_type_width(term) > 64 || !ord_type_is_signless(term));
    bool is_odd = is_odd_integer || (is_float && term->length > 3) ||
                  term->kind == ORD_TYPE_COMPLEX || term->kind == ORD_TYPE_TUPLE ||
                  term->kind == ORD_TYPE_DIALECT;
    if (!is_odd || !takes(r))
        return term;
    return is_float ? ord_float_type(&r->t->e, "f32") : ord_int_type(&r->t->e, 32);
}

const ord_term *ord_cut_containers(ord_rewriter *r, const ord_term *term)
{
    return ord_type_is_shaped(term) && takes(r) ? ord_type_element(term) : term;
}
