/* What the ops of the transform dialect do. */
#include "ir/walk.h"
#include "text/print.h"
#include "transform/script.h"

/* ---- Effects ---- */

static void reads(const ord_op *op, ord_effects *effects, void *user)
{
    (void)user;
    ord_effects_only_reads_handles(effects, ord_op_all_operands(op));
    ord_effects_produces_handles(effects, ord_op_all_results(op));
    ord_effects_only_reads_payload(effects);
}

static void modifies(const ord_op *op, ord_effects *effects, void *user)
{
    reads(op, effects, user);
    ord_effects_modifies_payload(effects);
}

static void consumes(const ord_op *op, ord_effects *effects, void *user)
{
    modifies(op, effects, user);
    ord_effects_consumes_handles(effects, ord_op_all_operands(op));
}

static void as_callee_says(const ord_op *op, ord_effects *effects, void *user)
{
    modifies(op, effects, user);
    const ord_op *callee = ord_find_symbol(effects->symbols, op, ord_op_find_attr(op, "target"));
    ord_values operands = ord_op_all_operands(op);
    for (size_t i = 0; callee && i < operands.count; i++)
        if (ord_argument_is_marked(callee, i, ORD_CONSUMED_MARK))
            ord_effects_consumes_handles(effects, (ord_values){operands.items + i, 1});
}

const ord_effects_model ord_reads_effects = {.get_effects = reads};
const ord_effects_model ord_modifies_effects = {.get_effects = modifies};
const ord_effects_model ord_consumes_effects = {.get_effects = consumes};
const ord_effects_model ord_include_effects = {.get_effects = as_callee_says};

/* ---- Transforms ---- */

#define APPLY(name)                                                                                \
    static ord_applied name(const ord_op *op, ord_builder *rewriter, ord_transform *t,             \
                            void *user);                                                           \
    const ord_transform_model ord_apply_##name = {                                                 \
        .apply = (name), .allows_repeated_handles = ord_repeats_are_refused};                      \
    static ord_applied name(const ord_op *op, ord_builder *rewriter __attribute__((unused)),       \
                            ord_transform *t, void *user __attribute__((unused)))

typedef ORD_VEC(const ord_op *) op_list;

static ord_ops targets_of(ord_transform *t, const ord_op *op)
{
    return ord_transform_ops(t, ord_op_operand(op, 0));
}

static ord_applied give_ops(ord_transform *t, const ord_op *op, op_list found)
{
    ord_transform_set_ops(t, ord_op_result(op, 0), (ord_ops){found.items, found.count});
    return ORD_APPLIED;
}

static ord_applied fail_count(ord_transform *t, ord_applied how, const char *subject, size_t wanted,
                              size_t actual)
{
    ord_arena *arena = ord_transform_arena(t);
    return ord_transform_fail(t, how, subject, ord_format(arena, "%zu", wanted),
                              ord_format(arena, "%zu", actual));
}

static bool suppresses(const ord_op *op)
{
    enum { SUPPRESS = 2 };
    return ord_attr_int(ord_op_attr(op, "failure_propagation_mode")) == SUPPRESS;
}

APPLY(sequence)
{
    return ord_transform_run_body(t, op, ord_op_all_operands(op), suppresses(op));
}

APPLY(include)
{
    const ord_op *callee = ord_transform_symbol(t, ord_op_attr(op, "target"));
    if (!ord_op_is(callee, ORD_NAMED_SEQUENCE))
        return ord_transform_fail(t, ORD_DEFINITE_FAILURE, "target", "a named sequence", "none");
    return ord_transform_run_body(t, callee, ord_op_all_operands(op), suppresses(op));
}

static bool is_listed(ord_transform *t, const ord_term *names, const ord_op *op)
{
    ord_transform_spend(t, names->num_children);
    for (size_t i = 0; i < names->num_children; i++)
        if (ord_span_equal(ord_term_span(names->children[i]), ord_term_span(op->name)))
            return true;
    return false;
}

/* Each may be NULL. */
typedef struct filters {
    const ord_term *names, *attrs, *result, *inputs;
} filters;

static bool passes_outer_filters(ord_transform *t, filters f, const ord_op *op)
{
    if ((f.names && !is_listed(t, f.names, op)) ||
        (f.result && (op->num_results != 1 || !ord_term_equal(f.result, op->results[0]->type))))
        return false;
    for (size_t i = 0; f.attrs && i < f.attrs->num_children; i += 2) {
        ord_transform_spend(t, 1);
        if (!ord_term_equal(f.attrs->children[i + 1],
                            ord_op_peek_attr(op, f.attrs->children[i]->text)))
            return false;
    }
    return true;
}

/* One type stands for all operands. */
static bool has_inputs(ord_transform *t, const ord_term *types, const ord_op *op)
{
    ord_transform_spend(t, op->num_operands);
    for (size_t i = 0; i < op->num_operands; i++)
        if (!ord_term_equal(types->children[types->num_children == 1 ? 0 : i],
                            op->operands[i]->type))
            return false;
    return true;
}

APPLY(match)
{
    ord_ops targets = targets_of(t, op);
    if (targets.count != 1)
        return fail_count(t, ORD_DEFINITE_FAILURE, "ops to search", 1, targets.count);
    if (ord_op_find_attr(op, "interface"))
        return ord_transform_fail(t, ORD_DEFINITE_FAILURE, "filter", "names, attributes or types",
                                  "an interface of MLIR, which is not supported");
    filters f = {ord_op_find_attr(op, "ops"), ord_op_find_attr(op, "op_attrs"),
                 ord_op_find_attr(op, "filter_result_type"),
                 ord_op_find_attr(op, "filter_operand_types")};
    op_list found = {0};
    ORD_WALK (walk, targets.items[0]) {
        if (walk.event != ORD_LEAVE_OP && walk.event != ORD_LEAVE_BLOCK &&
            walk.event != ORD_LEAVE_REGION)
            continue;
        ord_transform_spend(t, 1);
        if (walk.event != ORD_LEAVE_OP || !passes_outer_filters(t, f, walk.op))
            continue;
        if (f.inputs && f.inputs->num_children != 1 &&
            f.inputs->num_children != walk.op->num_operands)
            return fail_count(t, ORD_DEFINITE_FAILURE,
                              ord_format(ord_transform_arena(t), "operand types for %s",
                                         ord_transform_quote(t, walk.op)),
                              walk.op->num_operands, f.inputs->num_children);
        if (!f.inputs || has_inputs(t, f.inputs, walk.op))
            ORD_PUSH(ord_transform_arena(t), found, walk.op);
    }
    return give_ops(t, op, found);
}

APPLY(name_test)
{
    ord_ops targets = targets_of(t, op);
    const ord_term *names = ord_op_attr(op, "op_names");
    if (targets.count != 1)
        return fail_count(t, ORD_DEFINITE_FAILURE, "ops to test", 1, targets.count);
    return is_listed(t, names, targets.items[0])
               ? ORD_APPLIED
               : ord_transform_fail(t, ORD_SILENCEABLE_FAILURE, "name",
                                    ord_term_show(ord_transform_arena(t), names),
                                    ord_transform_quote(t, targets.items[0]));
}

static const ord_op *find_parent(ord_transform *t, const ord_op *op, const ord_op *target)
{
    const ord_term *name = ord_op_find_attr(op, "op_name"),
                   *nth = ord_op_find_attr(op, "nth_parent");
    bool wants_isolated = ord_op_find_attr(op, "isolated_from_above");
    for (int64_t left = nth ? ord_attr_int(nth) : 1; target && left;) {
        ord_transform_spend(t, 1);
        target = ord_op_owner(target);
        left -= target && (!name || ord_op_is(target, name->text)) &&
                (!wants_isolated || ord_op_flagged(target, ORD_IS_ISOLATED));
    }
    return target;
}

APPLY(get_parent)
{
    ord_ops targets = targets_of(t, op);
    ord_map seen = {.arena = ord_transform_arena(t), .copy_keys = true};
    op_list found = {0};
    for (size_t i = 0; i < targets.count; i++) {
        const ord_op *parent = find_parent(t, op, targets.items[i]);
        if (!parent && ord_op_find_attr(op, "allow_empty_results"))
            break;
        if (!parent)
            return ord_transform_fail(
                t, ORD_SILENCEABLE_FAILURE, "parent",
                ord_format(seen.arena, "one around %s", ord_transform_quote(t, targets.items[i])),
                "none");
        void **place = ord_map_at(&seen, ORD_ADDRESS_KEY(parent));
        if (!*place || !ord_op_find_attr(op, "deduplicate"))
            ORD_PUSH(seen.arena, found, parent);
        *place = &seen;
    }
    return give_ops(t, op, found);
}

typedef ORD_VEC(const ord_value *) value_list;

/* A negative position counts from the end. */
static ord_applied pick_results(ord_transform *t, const ord_op *op, const ord_op *target,
                                value_list *found)
{
    ord_arena *arena = ord_transform_arena(t);
    ord_ints places = ord_attr_ints(ord_op_attr(op, "raw_position_list"));
    bool takes_others = ord_op_find_attr(op, "is_inverted") || ord_op_find_attr(op, "is_all");
    ord_transform_spend(t, ORD_WORK_OF_ENTRY * (size_t)target->num_results);
    bool *is_named = ORD_NEW(arena, bool, target->num_results);
    for (size_t k = 0; k < places.count; k++) {
        int64_t at = places.items[k] < 0 ? places.items[k] + target->num_results : places.items[k];
        bool is_there = at >= 0 && at < target->num_results;
        if (!is_there || is_named[at])
            return ord_transform_fail(t, ORD_SILENCEABLE_FAILURE, "position",
                                      ord_format(arena, "that of %s result of %s",
                                                 is_there ? "another" : "a",
                                                 ord_transform_quote(t, target)),
                                      ord_format(arena, "%lld", (long long)places.items[k]));
        is_named[at] = true;
        if (!takes_others)
            ORD_PUSH(arena, *found, target->results[at]);
    }
    for (size_t k = 0; takes_others && k < target->num_results; k++)
        if (!is_named[k])
            ORD_PUSH(arena, *found, target->results[k]);
    return ORD_APPLIED;
}

APPLY(get_result)
{
    ord_ops targets = targets_of(t, op);
    value_list found = {0};
    for (size_t i = 0; i < targets.count; i++)
        if (pick_results(t, op, targets.items[i], &found) != ORD_APPLIED)
            return ORD_SILENCEABLE_FAILURE;
    ord_transform_set_values(t, ord_op_result(op, 0), (ord_values){found.items, found.count});
    return ORD_APPLIED;
}

APPLY(get_definer)
{
    ord_values values = ord_transform_values(t, ord_op_operand(op, 0));
    op_list found = {0};
    for (size_t i = 0; i < values.count; i++) {
        if (!values.items[i]->op)
            return ord_transform_fail(t, ORD_SILENCEABLE_FAILURE, "value", "a result",
                                      "a block argument");
        ORD_PUSH(ord_transform_arena(t), found, values.items[i]->op);
    }
    return give_ops(t, op, found);
}

APPLY(merge)
{
    ord_transform_set_merged(t, ord_op_result(op, 0), ord_op_all_operands(op),
                             ord_op_find_attr(op, "deduplicate"));
    return ORD_APPLIED;
}

APPLY(constant)
{
    ord_transform_set_parameters(t, ord_op_result(op, 0), ORD_TERMS(ord_op_attr(op, "value")));
    return ORD_APPLIED;
}

static size_t count_parts(const ord_term *term)
{
    return term ? term->num_children : 0;
}

APPLY(annotate)
{
    ord_ops targets = targets_of(t, op);
    const ord_value *handle = ord_op_value(op, "param");
    const ord_term *unit = ord_build_term(rewriter, "unit");
    ord_terms values = handle ? ord_transform_parameters(t, handle) : (ord_terms){&unit, 1};
    if (values.count != 1 && values.count != targets.count)
        return fail_count(t, ORD_SILENCEABLE_FAILURE, "parameters", targets.count, values.count);
    for (size_t i = 0; i < targets.count; i++) {
        const ord_op *target = targets.items[i];
        const ord_term *value = values.items[values.count == 1 ? 0 : i];
        size_t entries =
            count_parts(target->attributes) + count_parts(target->properties) + value->weight;
        ord_transform_spend(t, 2 * (ORD_WORK_OF_OP + ORD_WORK_OF_ENTRY * entries));
        if (!ord_edit_attr(rewriter, target, ord_term_text(ord_op_attr(op, "name")), value))
            return ORD_DEFINITE_FAILURE;
    }
    return ORD_APPLIED;
}

static size_t size_of_values(ord_value *const *values, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += ORD_WORK_OF_ENTRY + (size_t)values[i]->type->size;
    return size;
}

static size_t size_of_op(const ord_op *op)
{
    const ord_term *terms[] = {op->name, op->properties, op->attributes, op->location};
    size_t size = ORD_WORK_OF_ENTRY * (size_t)op->num_successors +
                  size_of_values(op->operands, op->num_operands) +
                  size_of_values(op->results, op->num_results);
    for (size_t i = 0; i < ORD_COUNT(terms); i++)
        size += terms[i] ? terms[i]->size : 0;
    return size;
}

/* Paid before anything is printed, since a handle may list one large op many times. */
static void spend_on_text(ord_transform *t, const ord_op *top)
{
    ORD_WALK (walk, top) {
        ord_transform_spend(t, ORD_WORK_OF_ENTRY);
        if (walk.event == ORD_ENTER_OP)
            ord_transform_spend(t, ORD_WORK_OF_OP + size_of_op(walk.op));
        else if (walk.event == ORD_ENTER_BLOCK)
            ord_transform_spend(t,
                                size_of_values(walk.block->arguments, walk.block->num_arguments));
    }
}

APPLY(print)
{
    const ord_op *root = ord_transform_payload(t);
    const ord_term *name = ord_op_find_attr(op, "name");
    ord_ops targets = ord_op_num_operands(op) ? targets_of(t, op) : (ord_ops){&root, 1};
    /* The printer numbers the whole module. */
    ord_transform_spend(t, ORD_WORK_OF_ENTRY *
                               ((size_t)root->module->num_ops + root->module->num_terms));
    for (size_t i = 0; i < targets.count; i++)
        spend_on_text(t, targets.items[i]);
    ord_buffer text = {.arena = ord_transform_arena(t)};
    ord_buffer_format(&text, "// %s\n",
                      name ? ord_excerpt(text.arena, ord_term_span(name)) : ord_op_name(op));
    ord_ops_append(&text, targets.items, targets.count);
    ord_transform_write(t, ord_buffer_span(&text));
    return ORD_APPLIED;
}
