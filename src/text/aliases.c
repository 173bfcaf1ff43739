/* Choosing the aliases of a printed module. A name inside a dialect's body stays, under its old
 * spelling where it can. A large term that is used twice gets a new name, and so does an affine set
 * among parameters, where MLIR would take its `>=` for a bracket. */
#include "ir/walk.h"
#include "support/map.h"
#include "text/print.h"

#include <ordeal/define.h>

enum { LARGE_TERM = 1024 };

typedef struct chooser {
    ord_arena *scratch;
    uint8_t *uses; /* By term id: 0, 1, or 2 for more. */
    bool *is_in_parameters;
    ORD_VEC(const ord_term *) candidates;
    ord_map taken;
    size_t next_number;
} chooser;

static void count_use(chooser *c, const ord_term *term);

static void count_children(chooser *c, const ord_term *term)
{
    for (size_t i = 0; term && i < term->num_children; i++)
        count_use(c, term->children[i]);
}

static void mark_parameters(chooser *c, const ord_term *term)
{
    if (!term || c->is_in_parameters[term->id])
        return;
    c->is_in_parameters[term->id] = true;
    for (size_t i = 0; i < term->num_children; i++)
        mark_parameters(c, term->children[i]);
}

static bool needs_alias(const chooser *c, const ord_term *term)
{
    return term->kind == ORD_PART_ALIAS || (term->size > LARGE_TERM && c->uses[term->id] > 1) ||
           (term->kind == ORD_ATTR_AFFINE_SET && c->is_in_parameters[term->id]);
}

static void count_use(chooser *c, const ord_term *term)
{
    if (!term)
        return;
    bool seen = c->uses[term->id];
    c->uses[term->id] = seen ? 2 : 1;
    if (seen)
        return;
    count_children(c, term);
    if (term->kind == ORD_PART_PARAMETERS)
        mark_parameters(c, term);
    /* A name that stands for nothing must go on standing for nothing. */
    if (term->kind == ORD_PART_ALIAS && !term->num_children)
        *ord_map_at(&c->taken, ord_term_span(term)) = c;
    else if (term->kind == ORD_PART_ALIAS || term->kind == ORD_ATTR_AFFINE_SET ||
             (term->kind <= ORD_ATTR_DIALECT && term->size > LARGE_TERM))
        ORD_PUSH(c->scratch, c->candidates, term);
}

static void count_values(chooser *c, ord_value *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        count_use(c, values[i]->type);
        count_use(c, values[i]->location);
    }
}

static void count_op(chooser *c, const ord_op *op)
{
    count_use(c, op->properties);
    count_children(c, op->attributes); /* No alias may stand for this dictionary. */
    count_use(c, op->location);
    count_values(c, op->operands, op->num_operands);
    count_values(c, op->results, op->num_results);
}

static bool take_name(chooser *c, const char *name)
{
    void **slot = ord_map_at(&c->taken, ord_span_of(name));
    bool is_free = !*slot;
    *slot = c;
    return is_free;
}

static const char *new_name(chooser *c, const ord_term *term)
{
    bool is_type = term->kind == ORD_PART_ALIAS ? term->text[0] == '!' : ord_term_is_type(term);
    const char *name;
    do
        name = ord_format(c->scratch, "%s%zu", is_type ? "!type" : "#attr", c->next_number++);
    while (!take_name(c, name));
    return name;
}

ord_aliases ord_aliases_choose(const ord_module *module, ord_arena *scratch)
{
    ord_aliases aliases = {.names = ORD_NEW(scratch, const char *, module->num_terms)};
    if (module->largest_term <= LARGE_TERM &&
        !(module->term_kinds & (ORD_KIND(ORD_PART_ALIAS) | ORD_KIND(ORD_ATTR_AFFINE_SET))))
        return aliases;
    chooser c = {.scratch = scratch,
                 .uses = ORD_NEW(scratch, uint8_t, module->num_terms),
                 .is_in_parameters = ORD_NEW(scratch, bool, module->num_terms),
                 .taken = {.arena = scratch}};
    ORD_WALK (walk, module->root) {
        if (walk.event == ORD_ENTER_OP)
            count_op(&c, walk.op);
        else if (walk.event == ORD_ENTER_BLOCK)
            count_values(&c, walk.block->arguments, walk.block->num_arguments);
    }

    for (size_t i = 0; i < c.candidates.count; i++) {
        const ord_term *term = c.candidates.items[i];
        if (term->kind == ORD_PART_ALIAS && take_name(&c, term->text))
            aliases.names[term->id] = term->text;
    }
    for (size_t i = 0; i < c.candidates.count; i++) {
        const ord_term *term = c.candidates.items[i];
        if (!needs_alias(&c, term))
            continue;
        if (!aliases.names[term->id])
            aliases.names[term->id] = new_name(&c, term);
        ORD_PUSH(scratch, aliases.definitions, term);
    }
    return aliases;
}
