/* Building an op of a loaded dialect, with the parent, terminators and symbols that its stock
 * traits ask for. */
#include "buf/buf.h"
#include "generate/solve.h"
#include "ideal/ideal.h"
#include "spec/spec.h"
#include "traits/traits.h"

/* Any block may end with an op that has no definition. */
#define ANY_END "ordeal.end"

enum { MOST_LEVELS = 4, MOST_BLOCKS = 64 };

/* What a new op is made for. */
typedef struct purpose {
    const ord_op_info *child; /* To hold this op, for which there is a further purpose. */
    const struct purpose *of_child;
    const ord_terms *liked;
    size_t level; /* Definitions may name each other in a circle. */
} purpose;

static ord_op *place(ord_generator *g, const ord_op_info *info, purpose why);
static ord_op *make(ord_generator *g, const ord_op_info *info, purpose why);

static const ord_op_info *find(const ord_generator *g, const char *name)
{
    return ord_context_find(g->e->module->context, ord_span_of(name));
}

const ord_op_info *ord_gen_draw_foreign(ord_generator *g)
{
    const ord_context *context = g->e->module->context;
    const ord_op_info *chosen = NULL;
    size_t seen = 0;
    for (size_t i = context->ops.count;
         i-- > 0 && context->ops.items[i]->origin != ORD_FROM_CORE;) {
        const ord_op_info *info = context->ops.items[i];
        /* These have generators of their own. */
        if (info->origin == ORD_FROM_STOCK &&
            ord_subject_has((ord_subject){ORD_NAMES(ORD_IDEAL, ORD_BUF, ORD_SPEC), 3},
                            info->def->name))
            continue;
        /* Beside a user's transform ops, the stock ones would crowd them out. */
        if (info->origin == ORD_FROM_STOCK &&
            (!g->subject.count || (seen && chosen->origin == ORD_FROM_USER)))
            break;
        if (ord_subject_has(g->subject, info->def->name) && ord_random_keeps(g->e->random, &seen))
            chosen = info;
    }
    /* Imported ops are so many that they would crowd out all else, unless they are asked for. */
    for (size_t i = 0; context->imported && i < g->subject.count; i++) {
        ord_op_infos ops = ord_context_imported(context, ord_span_of(g->subject.dialects[i]));
        size_t at = ops.count ? ord_gen_below(g, seen += ops.count) : 0;
        if (at < ops.count)
            chosen = find(g, ops.items[at]->def->name);
    }
    return chosen;
}

/* The ops among which to look for its parent or its terminator. */
static ord_op_infos kin_of(const ord_generator *g, const ord_op_info *info)
{
    const ord_context *context = g->e->module->context;
    return ord_is_imported(info)
               ? ord_context_imported(context, ord_dialect_part(ord_span_of(info->def->name)))
               : (ord_op_infos){context->ops.items, context->ops.count, 0};
}

static bool ends_blocks(const ord_op_info *info)
{
    return info->flags & ORD_IS_TERMINATOR || info->by_kind[ORD_FIELD_SUCCESSOR].num_single;
}

/* The op that its definition names, else one that names it as a parent; or NULL. */
static const char *terminator_for(ord_generator *g, const ord_op *op, size_t region)
{
    const ord_trait *named = ord_info_trait(op->info, "terminated-by");
    if (named)
        return ord_name_for_region(named->data, region);
    ord_op_infos kin = kin_of(g, op->info);
    const char *chosen = NULL;
    for (size_t i = 0, seen = 0; !ord_rules_are_known(op->info) && i < kin.count; i++) {
        const ord_op_info *info = kin.items[i];
        const ord_trait *parents =
            info->flags & ORD_IS_TERMINATOR ? ord_info_trait(info, "parent") : NULL;
        if (parents && ord_name_is_listed(parents->data, op->name->text) &&
            ord_random_keeps(g->e->random, &seen))
            chosen = info->def->name;
    }
    return chosen;
}

static void end_block(ord_generator *g, const ord_op *op, size_t level)
{
    const ord_op *last = g->block->last;
    if (ord_op_flagged(op, ORD_NEEDS_NO_TERMINATOR) ||
        (last && last->info && ends_blocks(last->info)))
        return;
    const char *name = terminator_for(g, op, g->block->region->index);
    const ord_op_info *info = name ? find(g, name) : NULL;
    ord_terms results = ord_types_of(g->e->scratch, op->results, op->num_results);
    if (info && info->origin != ORD_FROM_CORE &&
        make(g, info, (purpose){.liked = &results, .level = level + 1}))
        return;
    ord_gen_op(g, name ? name : ANY_END, name ? ord_gen_values(g, results) : ORD_NOTHING);
}

static ord_terms draw_arguments(ord_generator *g, const ord_op *op)
{
    const ord_term *type = ord_op_peek_attr(op, "function_type");
    if (ord_info_trait(op->info, ord_trait_no_region_arguments.name))
        return (ord_terms){0};
    if (type && type->kind == ORD_TYPE_FUNCTION)
        return ord_type_inputs(type);
    return ord_one_in(g->e->random, 2) ? ord_types_of(g->e->scratch, op->operands, op->num_operands)
                                       : ord_gen_types(g, 1);
}

static void add_region(ord_generator *g, ord_op *op, const ord_field *field, ord_terms arguments,
                       purpose *why)
{
    bool may_be_empty =
        !field->num_blocks && field->blocks != ORD_ONE_BLOCK && !arguments.count && !why->child;
    if (may_be_empty && ord_one_in(g->e->random, 6)) {
        ord_add_region(op);
        return;
    }
    ord_value_list around = g->visible;
    if (ord_op_flagged(op, ORD_IS_ISOLATED))
        g->visible = (ord_value_list){0};
    ord_generator outer =
        ord_gen_enter(g, op, field->arguments ? arguments : draw_arguments(g, op), false);
    if (ord_rules_are_known(op->info) || ord_one_in(g->e->random, 3))
        ord_gen_some(g);
    if (why->child && (!ends_blocks(why->child) || !ord_info_trait(op->info, "terminated-by")))
        make(g, why->child, *why->of_child);
    why->child = NULL;
    end_block(g, op, why->level);
    for (ord_region *region = g->block->region; region->num_blocks < field->num_blocks;) {
        g->visible.count = outer.visible.count;
        g->block = ord_add_block(region);
        end_block(g, op, why->level);
    }
    ord_gen_leave(g, &outer);
    if (ord_op_flagged(op, ORD_IS_ISOLATED))
        g->visible = around;
}

static void add_successor(ord_generator *g, ord_op *op)
{
    ord_block *block = ord_add_block(g->block->region);
    ord_add_op(g->e, block, NULL, ANY_END);
    ord_op_splice_successors(op, op->num_successors, 0, &block, 1);
}

static void add_nested(ord_generator *g, ord_op *op, const ord_filled_field *filled, purpose *why)
{
    size_t each = filled->count ? filled->terms.count / filled->count : 0;
    for (size_t i = 0; i < filled->count; i++) {
        if (filled->field->kind == ORD_FIELD_REGION)
            add_region(g, op, filled->field,
                       (ord_terms){each ? filled->terms.items + i * each : NULL, each}, why);
        else if (filled->field->kind == ORD_FIELD_SUCCESSOR)
            add_successor(g, op);
    }
}

static void set_sizes(ord_generator *g, ord_op *op, ord_solution solution)
{
    for (ord_field_kind kind = ORD_FIELD_OPERAND; kind <= ORD_FIELD_RESULT; kind++) {
        ORD_VEC(int64_t) sizes = {0};
        for (const ord_filled_field *filled = solution.fields; filled->field; filled++) {
            if (filled->field->kind != kind)
                continue;
            ORD_PUSH(g->e->scratch, sizes, (int64_t)filled->count);
            if (filled->field->split_by)
                ord_set_sizes(op, filled->field->split_by, ORD_INTS((int64_t)filled->count));
            g->is_unsure |= filled->field->split_by != NULL;
        }
        if (ord_info_segments_name(op->info, kind))
            ord_set_sizes(op, ord_info_segments_name(op->info, kind),
                          (ord_ints){sizes.items, sizes.count});
    }
}

static void set_target(ord_generator *g, ord_op *op, const ord_symbol_use *use, size_t level)
{
    const ord_op_info *info = find(g, use->target);
    const ord_op *target = NULL;
    if (info && info->origin != ORD_FROM_CORE)
        target = place(g, info, (purpose){.level = level + 1});
    else if (info && g->functions.count)
        target = g->functions.items[ord_gen_below(g, g->functions.count)];
    const ord_term *name = target ? ord_op_peek_attr(target, "sym_name") : NULL;
    if (name && name->kind == ORD_ATTR_STRING)
        ord_op_set_attr(op, use->attribute, ord_make_symbol_ref(g->e->module, name));
}

static void set_symbols(ord_generator *g, ord_op *op, size_t level)
{
    if (ord_op_flagged(op, ORD_IS_SYMBOL)) {
        ord_op_set_attr(op, "sym_name", ord_fresh_name(g->e, "s"));
        if (ord_op_peek_attr(op, "sym_visibility"))
            ord_set_string(op, "sym_visibility", "private");
    }
    for (size_t i = 0; i < op->info->symbol_uses.count; i++)
        set_target(g, op, op->info->symbol_uses.items[i], level);
}

static bool is_too_large(const ord_op_info *info)
{
    for (const ord_field *field = info->def->fields; field->name; field++)
        if (field->num_blocks > MOST_BLOCKS)
            return true;
    return false;
}

/* Adds the op just here. NULL if its constraints were not met. */
static ord_op *make(ord_generator *g, const ord_op_info *info, purpose why)
{
    if (why.level > 2 * (size_t)MOST_LEVELS || is_too_large(info))
        return NULL;
    ord_solution solution = ord_gen_solve(g, info, why.liked);
    if (!solution.fields)
        return NULL;
    ord_value_list operands = {0};
    for (ord_filled_field *filled = solution.fields; filled->field; filled++) {
        for (size_t i = 0; filled->field->kind == ORD_FIELD_OPERAND && i < filled->count; i++) {
            ord_value *value = ord_gen_value(g, filled->terms.items[i]);
            ORD_PUSH(g->e->scratch, operands, value);
        }
        if (filled->field->kind == ORD_FIELD_SUCCESSOR && !ends_blocks(info))
            filled->count = 0;
    }
    ord_op *op = ord_gen_op(g, info->def->name, (ord_operands){operands.items, operands.count});
    for (const ord_filled_field *filled = solution.fields; filled->field; filled++)
        for (size_t i = 0; i < filled->terms.count; i++) {
            if (filled->field->kind == ORD_FIELD_RESULT)
                ord_add_result(op, filled->terms.items[i]);
            else if (filled->field->kind == ORD_FIELD_ATTRIBUTE)
                ord_op_set_attr(op, filled->field->name, filled->terms.items[i]);
        }
    set_sizes(g, op, solution);
    set_symbols(g, op, why.level);
    for (const ord_filled_field *filled = solution.fields; filled->field; filled++)
        add_nested(g, op, filled, &why);
    for (size_t i = 0; i < op->num_results; i++)
        ORD_PUSH(g->e->scratch, g->visible, op->results[i]);
    /* The solver takes no notice of relations, nor knows how a dialect spells its terms. */
    g->is_unsure |= !ord_rules_are_known(info) || ends_blocks(info) || info->imported;
    return op;
}

/* The parent that the op names, else one that names it as its terminator; or NULL. */
static const char *parent_for(ord_generator *g, const ord_op_info *info)
{
    const ord_trait *named = ord_info_trait(info, "parent");
    ord_op_infos kin = kin_of(g, info);
    const char *chosen = NULL;
    size_t seen = 0;
    for (const char *const *name = named ? named->data : NULL; name && *name; name++)
        chosen = ord_random_keeps(g->e->random, &seen) ? *name : chosen;
    for (size_t i = 0; !named && ends_blocks(info) && i < kin.count; i++) {
        const ord_trait *ends = ord_info_trait(kin.items[i], "terminated-by");
        if (ends && ord_name_is_listed(ends->data, info->def->name) &&
            ord_random_keeps(g->e->random, &seen))
            chosen = kin.items[i]->def->name;
    }
    return chosen;
}

/* In a bare op of that name, which is valid for scf.execute_region, and may be for another. */
static ord_op *make_in(ord_generator *g, const char *parent, const ord_op_info *info, purpose why)
{
    ord_op *holder = ord_gen_op(g, parent, ORD_NOTHING);
    ord_generator outer = ord_gen_enter(g, holder, (ord_terms){0}, false);
    ord_op *op = make(g, info, why);
    if (!op || !ends_blocks(info))
        ord_gen_op(g, ANY_END, ORD_NOTHING);
    ord_gen_leave(g, &outer);
    g->is_unsure = true;
    return op;
}

static ord_op *make_at_top(ord_generator *g, const ord_op_info *info, purpose why)
{
    ord_block *top = g->e->module->root->regions[0]->first;
    ord_generator aside = {g->e,       g->subject,        top,
                           top->first, .depth = g->depth, .functions = g->functions};
    ord_op *op = make(&aside, info, why);
    g->is_unsure = true;
    return op;
}

/* Adds the op wherever it may stand. Returns it, or else the parent that was made for it. */
static ord_op *place(ord_generator *g, const ord_op_info *info, purpose why)
{
    const char *parent = parent_for(g, info);
    const ord_op_info *around = parent ? find(g, parent) : NULL;
    if (why.level > MOST_LEVELS)
        return NULL;
    if (parent && !ends_blocks(info) && ord_op_is(g->block->region->op, parent))
        return make(g, info, why);
    if (parent ? strcmp(parent, "builtin.module") == 0 : info->flags & ORD_IS_SYMBOL)
        return make_at_top(g, info, why);
    if (around && around->origin != ORD_FROM_CORE)
        return place(g, around, (purpose){info, &why, .level = why.level + 1});
    if (parent || ends_blocks(info))
        return make_in(g, parent ? parent : "scf.execute_region", info, why);
    return make(g, info, why);
}

bool ord_gen_foreign(ord_generator *g, const ord_op_info *info)
{
    return place(g, info, (purpose){0});
}
