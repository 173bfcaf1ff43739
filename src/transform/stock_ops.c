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

static const char *quote(ord_transform *t, const ord_op *op)
{
    ord_arena *arena = ord_transform_arena(t);
    return ord_format(arena, "'%s'", ord_excerpt(arena, ord_term_span(op->name)));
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

static bool is_listed(const ord_term *names, const ord_op *op)
{
    for (size_t i = 0; i < names->num_children; i++)
        if (ord_span_equal(ord_term_span(names->children[i]), ord_term_span(op->name)))
            return true;
    return false;
}

static bool passes_filters(const ord_op *op, const ord_op *candidate)
{
    const ord_term *names = ord_op_find_attr(op, "ops"), *attrs = ord_op_find_attr(op, "op_attrs");
    const ord_term *result = ord_op_find_attr(op, "filter_result_type");
    const ord_term *inputs = ord_op_find_attr(op, "filter_operand_types");
    bool passes =
        (!names || is_listed(names, candidate)) &&
        (!result ||
         (candidate->num_results == 1 && ord_term_equal(result, candidate->results[0]->type))) &&
        (!inputs || inputs->num_children == 1 || inputs->num_children == candidate->num_operands);
    for (size_t i = 0; passes && attrs && i < attrs->num_children; i += 2)
        passes = ord_term_equal(attrs->children[i + 1],
                                ord_op_peek_attr(candidate, attrs->children[i]->text));
    for (size_t i = 0; passes && inputs && i < candidate->num_operands; i++)
        passes = ord_term_equal(inputs->children[inputs->num_children == 1 ? 0 : i],
                                candidate->operands[i]->type);
    return passes;
}

APPLY(match)
{
    ord_ops targets = targets_of(t, op);
    if (targets.count != 1)
        return fail_count(t, ORD_DEFINITE_FAILURE, "ops to search", 1, targets.count);
    if (ord_op_find_attr(op, "interface"))
        return ord_transform_fail(t, ORD_DEFINITE_FAILURE, "filter", "names, attributes or types",
                                  "an interface of MLIR");
    op_list found = {0};
    ORD_WALK (walk, targets.items[0])
        if (walk.event == ORD_LEAVE_OP && passes_filters(op, walk.op))
            ORD_PUSH(ord_transform_arena(t), found, walk.op);
    return give_ops(t, op, found);
}

APPLY(name_test)
{
    ord_ops targets = targets_of(t, op);
    const ord_term *names = ord_op_attr(op, "op_names");
    if (targets.count != 1)
        return fail_count(t, ORD_DEFINITE_FAILURE, "ops to test", 1, targets.count);
    return is_listed(names, targets.items[0])
               ? ORD_APPLIED
               : ord_transform_fail(t, ORD_SILENCEABLE_FAILURE, "name",
                                    ord_term_show(ord_transform_arena(t), names),
                                    quote(t, targets.items[0]));
}

static const ord_op *find_parent(const ord_op *op, const ord_op *target)
{
    const ord_term *name = ord_op_find_attr(op, "op_name"),
                   *nth = ord_op_find_attr(op, "nth_parent");
    bool wants_isolated = ord_op_find_attr(op, "isolated_from_above");
    for (int64_t left = nth ? ord_attr_int(nth) : 1; target && left;) {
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
        const ord_op *parent = find_parent(op, targets.items[i]);
        if (!parent && ord_op_find_attr(op, "allow_empty_results"))
            break;
        if (!parent)
            return ord_transform_fail(
                t, ORD_SILENCEABLE_FAILURE, "parent",
                ord_format(seen.arena, "one around %s", quote(t, targets.items[i])), "none");
        void **place = ord_map_at(&seen, ORD_ADDRESS_KEY(parent));
        if (!*place || !ord_op_find_attr(op, "deduplicate"))
            ORD_PUSH(seen.arena, found, parent);
        *place = &seen;
    }
    return give_ops(t, op, found);
}

APPLY(get_result)
{
    ord_arena *arena = ord_transform_arena(t);
    ord_ops targets = targets_of(t, op);
    ord_ints places = ord_attr_ints(ord_op_attr(op, "raw_position_list"));
    bool takes_others = ord_op_find_attr(op, "is_inverted") || ord_op_find_attr(op, "is_all");
    ORD_VEC(const ord_value *) found = {0};
    for (size_t i = 0; i < targets.count; i++) {
        const ord_op *target = targets.items[i];
        bool *is_named = ORD_NEW(arena, bool, target->num_results);
        for (size_t k = 0; k < places.count; k++) {
            int64_t at =
                places.items[k] < 0 ? places.items[k] + target->num_results : places.items[k];
            if (at < 0 || at >= target->num_results)
                return ord_transform_fail(
                    t, ORD_SILENCEABLE_FAILURE, "position",
                    ord_format(arena, "that of a result of %s", quote(t, target)),
                    ord_format(arena, "%lld", (long long)places.items[k]));
            is_named[at] = true;
            if (!takes_others)
                ORD_PUSH(arena, found, target->results[at]);
        }
        for (size_t k = 0; takes_others && k < target->num_results; k++)
            if (!is_named[k])
                ORD_PUSH(arena, found, target->results[k]);
    }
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

APPLY(annotate)
{
    ord_ops targets = targets_of(t, op);
    const ord_value *handle = ord_op_value(op, "param");
    const ord_term *unit = ord_build_term(rewriter, "unit");
    ord_terms values = handle ? ord_transform_parameters(t, handle) : (ord_terms){&unit, 1};
    if (values.count != 1 && values.count != targets.count)
        return fail_count(t, ORD_SILENCEABLE_FAILURE, "parameters", targets.count, values.count);
    for (size_t i = 0; i < targets.count; i++)
        ord_edit_attr(rewriter, targets.items[i], ord_term_text(ord_op_attr(op, "name")),
                      values.items[values.count == 1 ? 0 : i]);
    return ORD_APPLIED;
}

APPLY(print)
{
    const ord_op *root = ord_transform_payload(t);
    const ord_term *name = ord_op_find_attr(op, "name");
    ord_ops targets = ord_op_num_operands(op) ? targets_of(t, op) : (ord_ops){&root, 1};
    ord_buffer text = {.arena = ord_transform_arena(t)};
    ord_buffer_format(&text, "// %s\n",
                      name ? ord_excerpt(text.arena, ord_term_span(name)) : ord_op_name(op));
    ord_ops_append(&text, targets.items, targets.count);
    ord_transform_write(t, ord_buffer_span(&text));
    return ORD_APPLIED;
}

static bool read_constant(const ord_value *value, int64_t *constant)
{
    const ord_term *attr =
        ord_op_is(value->op, "arith.constant") ? ord_op_peek_attr(value->op, "value") : NULL;
    *constant = attr ? ord_attr_int(attr) : 0;
    return attr && attr->kind == ORD_ATTR_INTEGER && !attr->length;
}

/* The payload may have been edited since it was verified. */
static bool runs_once(const ord_op *loop)
{
    const ord_block *body = loop->num_regions == 1 ? loop->regions[0]->first : NULL;
    int64_t low, high, step;
    return body && body->last && loop->num_operands == loop->num_results + 3 &&
           body->num_arguments == loop->num_results + 1 &&
           body->last->num_operands == loop->num_results &&
           read_constant(loop->operands[0], &low) && read_constant(loop->operands[1], &high) &&
           read_constant(loop->operands[2], &step) && low < high && step > 0 &&
           (uint64_t)high - (uint64_t)low <= (uint64_t)step &&
           (low >= 0 || !ord_op_peek_attr(loop, "unsignedCmp"));
}

static void inline_body(ord_builder *rewriter, const ord_op *loop)
{
    const ord_block *body = loop->regions[0]->first;
    for (size_t i = 0; i < body->num_arguments; i++)
        ord_edit_replace_uses(rewriter, body->arguments[i], loop->operands[i ? i + 2 : 0]);
    for (size_t i = 0; i < loop->num_results; i++)
        ord_edit_replace_uses(rewriter, loop->results[i], body->last->operands[i]);
    ord_builder_before(rewriter, loop);
    while (body->first != body->last && ord_edit_move(rewriter, body->first))
        continue;
    ord_edit_erase(rewriter, loop);
}

APPLY(promote)
{
    ord_ops loops = targets_of(t, op);
    for (size_t i = 0; i < loops.count; i++)
        if (!ord_op_is(loops.items[i], "scf.for"))
            return ord_transform_fail(t, ORD_SILENCEABLE_FAILURE, "target", "an 'scf.for'",
                                      quote(t, loops.items[i]));
    for (size_t i = 0; i < loops.count; i++)
        if (runs_once(loops.items[i]))
            inline_body(rewriter, loops.items[i]);
    return ORD_APPLIED;
}
