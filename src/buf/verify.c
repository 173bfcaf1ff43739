/* Invariants 4 to 10 of docs/reference/buffers.md. The first three are the IR's own rules of scope.
 */
#include "buf/buf.h"
#include "verify/verifier.h"

#include <inttypes.h>

static ord_buf_layout layout_in(const ord_op *op, const char *field)
{
    return ord_buf_layout_of(ord_op_type(op, field));
}

static const char *show_scope(ord_check *check, const char *scope)
{
    return ord_check_say(check, "\"%s\"",
                         ord_excerpt(&check->verifier->scratch, ord_span_of(scope)));
}

static void note_definition(ord_check *check, const ord_value *value, const char *message)
{
    ord_check_note_at(check, value->op ? value->op->at : value->block->at, message);
}

/* ---- Definitions ---- */

void ord_buf_verify_sizes(ord_check *check, const ord_op *op)
{
    ord_buf_layout layout = layout_in(op, "result");
    ord_expect_count((ord_rule){check, op, ORD_E_COUNT_MISMATCH, "size", "its dynamic extents"},
                     ord_buf_num_dynamic(&layout), ord_op_values(op, "sizes").count);
}

/* The root of each decl that has passed its `root` check: a buffer, or a raw pointer. */
static const ord_value **root_of(ord_check *check, const ord_op *decl)
{
    ord_verifier *v = check->verifier;
    if (!v->roots)
        v->roots = ORD_NEW(&v->scratch, const ord_value *, v->module->num_ops);
    return &v->roots[decl->id];
}

/* Why the buffer is not in the root map as the walk stands at `decl`; NULL if it is. */
static const char *why_unseen(ord_check *check, const ord_op *decl, const ord_value *source)
{
    const ord_op *definer = ord_value_definer(source);
    if (!definer)
        return ord_is_parameter(source) ? NULL : "a block's argument";
    if (!ord_op_is(definer, "buf.alloc") && !ord_op_is(definer, "buf.decl"))
        return ord_check_say(check, "a result of %s", ord_check_quote(check, definer));
    if (definer == decl)
        return "the view itself";
    return ord_state_of(check->verifier, definer)->is_reached ? NULL : "one that is defined later";
}

void ord_buf_verify_root(ord_check *check, const ord_op *op)
{
    const ord_value *pointer = ord_op_value(op, "pointer");
    const ord_op *data = ord_value_definer(pointer);
    if (!ord_op_is(data, "buf.data")) {
        *root_of(check, op) = pointer;
        return;
    }
    if (!ord_check_structure_of(check, data))
        return;
    const ord_value *source = ord_op_value(data, "buffer");
    const char *fault = why_unseen(check, op, source);
    if (fault) {
        ord_check_fail(check, op, ORD_E_UNSEEN_BUFFER, "source",
                       "a parameter, or an earlier alloc or decl", fault);
        note_definition(check, source, "the source");
    } else if (!ord_op_is(source->op, "buf.decl")) {
        *root_of(check, op) = source;
    } else if (!(*root_of(check, op) = *root_of(check, source->op))) {
        ord_check_unfailed(check, source->op); /* It has not, so this records the skip. */
    }
}

void ord_buf_verify_scope(ord_check *check, const ord_op *op)
{
    const ord_value *root = *root_of(check, op);
    const char *wanted = ord_buf_layout_of(root->type).scope;
    const char *actual = layout_in(op, "result").scope;
    if (strcmp(wanted, actual) == 0)
        return;
    ord_check_fail(check, op, ORD_E_VIEW_SCOPE, "scope",
                   ord_check_say(check, "%s (its root's)", show_scope(check, wanted)),
                   show_scope(check, actual));
    note_definition(check, root, "the root");
}

void ord_buf_verify_fit(ord_check *check, const ord_op *op)
{
    const ord_value *root = *root_of(check, op);
    ord_buf_layout whole = ord_buf_layout_of(root->type), view = layout_in(op, "result");
    if (!ord_type_is_buffer(root->type) || ord_buf_num_dynamic(&whole) ||
        ord_buf_num_dynamic(&view))
        return;
    int64_t room = ord_buf_span(&whole) * ord_buf_bytes(whole.element);
    int64_t needed = ord_buf_span(&view) * ord_buf_bytes(view.element);
    if (needed <= room)
        return;
    ord_check_fail(check, op, ORD_E_VIEW_SIZE, "span",
                   ord_check_say(check, "at most %" PRId64 " bytes (its root's)", room),
                   ord_check_say(check, "%" PRId64, needed));
    note_definition(check, root, "the root");
}

/* ---- Projections ---- */

static void expect_scope(ord_check *check, const ord_op *op, const char *field)
{
    const char *wanted = layout_in(op, field).scope, *actual = layout_in(op, "result").scope;
    if (strcmp(wanted, actual) != 0)
        ord_check_fail(check, op, ORD_E_POINTER_TYPE, "result's scope",
                       ord_check_say(check, "%s (its %s's)", show_scope(check, wanted), field),
                       show_scope(check, actual));
}

void ord_buf_verify_data(ord_check *check, const ord_op *op)
{
    if (ord_expect_type(
            (ord_rule){check, op, ORD_E_POINTER_TYPE, "result's element", "its buffer's"},
            layout_in(op, "buffer").element, layout_in(op, "result").element))
        expect_scope(check, op, "buffer");
}

void ord_buf_verify_cast(ord_check *check, const ord_op *op)
{
    expect_scope(check, op, "pointer");
}

void ord_buf_verify_dim(ord_check *check, const ord_op *op)
{
    ord_buf_layout layout = layout_in(op, "buffer");
    size_t axis = (size_t)ord_attr_int(ord_op_attr(op, "axis"));
    if (axis >= layout.rank || layout.shape[axis] != ORD_BUF_DYNAMIC)
        ord_check_fail(check, op, ORD_E_ATTRIBUTE_VALUE, "attribute 'axis'",
                       "one whose extent is dynamic", ord_check_say(check, "%zu", axis));
}

void ord_buf_verify_extract(ord_check *check, const ord_op *op)
{
    ord_expect_type((ord_rule){check, op, ORD_E_ELEMENT_TYPE, "result", "its vector's element"},
                    ord_type_element(ord_op_type(op, "vector")), ord_op_type(op, "result"));
}

/* ---- Accesses ---- */

void ord_buf_verify_indices(ord_check *check, const ord_op *op)
{
    size_t rank = layout_in(op, "buffer").rank;
    if (ord_expect_count((ord_rule){check, op, ORD_E_INDEX_COUNT, "index", "its buffer's rank"},
                         rank, ord_op_values(op, "indices").count) &&
        !rank && ord_op_find_attr(op, "ramp"))
        ord_check_fail(check, op, ORD_E_INDEX_COUNT, "index count", "one for its ramp to start at",
                       "0");
}

void ord_buf_verify_lanes(ord_check *check, const ord_op *op)
{
    const ord_term *type = ord_op_type(op, "value");
    int64_t ramp = ord_attr_or_one(op, "ramp"),
            each = ord_buf_lanes(layout_in(op, "buffer").element);
    if (ramp == 1 && ord_op_find_attr(op, "ramp_stride"))
        ord_check_fail(check, op, ORD_E_LANE_COUNT, "attribute 'ramp_stride'", "a 'ramp' with it",
                       "none");
    else if (ramp * each == 1 ? ord_type_is_shaped(type) : ord_buf_lanes(type) != ramp * each)
        ord_check_fail(check, op, ORD_E_LANE_COUNT, "value",
                       ramp * each == 1
                           ? "a scalar"
                           : ord_check_say(check,
                                           "%" PRId64 " lanes (%" PRId64
                                           " of the index times %" PRId64 " of the element)",
                                           ramp * each, ramp, each),
                       ord_check_show(check, type));
}

void ord_buf_verify_element(ord_check *check, const ord_op *op)
{
    ord_expect_type(
        (ord_rule){check, op, ORD_E_ELEMENT_TYPE, "value's scalar type", "its buffer's"},
        ord_type_element(layout_in(op, "buffer").element),
        ord_type_element(ord_op_type(op, "value")));
}

static void check_index(ord_check *check, const ord_op *op, const ord_op *constant,
                        const void *which)
{
    size_t axis = (size_t) * (const int64_t *)which;
    const ord_term *value = ord_op_attr(constant, "value");
    ord_buf_layout layout = layout_in(op, "buffer");
    int64_t first = ord_attr_int(value), extent = layout.shape[axis];
    int64_t reach = axis + 1 == layout.rank
                        ? (ord_attr_or_one(op, "ramp") - 1) * ord_attr_or_one(op, "ramp_stride")
                        : 0;
    if (ord_term_kind(value) != ORD_ATTR_INTEGER ||
        (first >= 0 && (extent == ORD_BUF_DYNAMIC || first < extent - reach)))
        return;
    ord_check_fail(
        check, op, ORD_E_INDEX_RANGE, ord_check_say(check, "index #%zu", axis),
        extent == ORD_BUF_DYNAMIC ? "one from 0 up"
                                  : ord_check_say(check, "one inside the extent %" PRId64, extent),
        reach ? ord_check_say(check, "%" PRId64 " and a ramp to %" PRId64 " past it", first, reach)
              : ord_check_say(check, "%" PRId64, first));
    ord_check_note(check, constant, "defined here");
}

void ord_buf_verify_range(ord_check *check, const ord_op *op)
{
    ord_values indices = ord_op_values(op, "indices");
    for (size_t i = 0; i < indices.count; i++) {
        const ord_op *definer = ord_value_definer(indices.items[i]);
        if (!ord_op_is(definer, "arith.constant"))
            continue;
        int64_t *axis = ord_check_ints(check, 1);
        *axis = (int64_t)i;
        ord_check_once_verified(check, definer, check_index, axis);
    }
}

void ord_buf_verify_destination(ord_check *check, const ord_op *op)
{
    ord_buf_layout layout = layout_in(op, "buffer");
    const char *type = NULL;
    if (ord_buf_lanes(layout.element) > 1 || layout.offset || !ord_buf_span(&layout))
        type = ord_check_show(check, ord_op_type(op, "buffer"));
    if (ord_buf_lanes(layout.element) > 1)
        ord_check_fail(check, op, ORD_E_LANE_COUNT, "destination", "a buffer of scalars", type);
    else if (type)
        ord_check_fail(check, op, ORD_E_INDEX_RANGE, "destination",
                       "a buffer that holds element 0 of its storage", type);
}
