/* The layouts that memref's views must give their results. Each rule runs once the shapes are
 * known to fit, and holds nothing against a layout whose strides are unknown. */
#include "dialects/memref.h"

#include <inttypes.h>

typedef struct layout {
    ord_ints shape;
    int64_t *offset, *strides; /* In one array, as ord_memref_strides() fills it. */
    bool is_known;
} layout;

static layout new_layout(ord_check *check, ord_ints shape)
{
    int64_t *numbers = ord_check_ints(check, shape.count + 1);
    return (layout){shape, numbers, numbers + 1, true};
}

static layout layout_of(ord_check *check, const ord_op *op, const char *field)
{
    const ord_term *type = ord_op_type(op, field);
    layout found = new_layout(check, ord_type_shape(type));
    found.is_known = ord_memref_strides(type, found.offset) == ORD_YES;
    return found;
}

static const char *show_size(ord_check *check, int64_t size)
{
    return size == ORD_DYNAMIC ? "?" : ord_check_say(check, "%" PRId64, size);
}

static const char *show_layout(ord_check *check, layout shown)
{
    enum { MOST_SHOWN = 16 };
    const char *list = "";
    for (size_t i = 0; i < shown.shape.count && i <= MOST_SHOWN; i++)
        list = ord_check_say(check, "%s%s%s", list, i ? ", " : "",
                             i < MOST_SHOWN ? show_size(check, shown.strides[i]) : "...");
    return ord_check_say(check, "strided<[%s], offset: %s>", list, show_size(check, *shown.offset));
}

static void refuse(ord_check *check, const ord_op *op, const char *wanted)
{
    ord_check_fail(check, op, ORD_E_INVALID_LAYOUT, "result layout", wanted,
                   ord_check_show(check, ord_op_type(op, "result")));
}

static bool same_numbers(layout a, layout b)
{
    return ord_ints_equal((ord_ints){a.offset, a.shape.count + 1},
                          (ord_ints){b.offset, b.shape.count + 1});
}

/* ---- subview ---- */

/* The place of the first item that is not below `value`. */
static size_t lower_bound(ord_ints sorted, int64_t value)
{
    size_t low = 0;
    for (size_t high = sorted.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (sorted.items[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Where several dimensions have size 1, the strides tell which were dropped: the earliest of those
 * whose stride occurs more often in the full layout than in the reduced one. */
static bool reduces_to(ord_check *check, layout full, layout reduced)
{
    size_t rank = full.shape.count, kept = 0;
    ord_ints sorted = ord_check_sorted(check, (ord_ints){full.strides, rank});
    int64_t *surplus = ord_check_ints(check, rank + 1);
    for (size_t i = 0; i < rank; i++)
        surplus[lower_bound(sorted, full.strides[i])]++;
    for (size_t i = 0; i < reduced.shape.count; i++)
        surplus[lower_bound(sorted, reduced.strides[i])]--;
    for (size_t i = 0; i < rank; i++) {
        if (full.shape.items[i] == 1 && surplus[lower_bound(sorted, full.strides[i])]-- > 0)
            continue;
        if (kept == reduced.shape.count || reduced.strides[kept++] != full.strides[i])
            return false;
    }
    return kept == reduced.shape.count && *full.offset == *reduced.offset;
}

void ord_memref_expect_subview_layout(ord_check *check, const ord_op *op, ord_window window)
{
    layout wanted = layout_of(check, op, "source"), result = layout_of(check, op, "result");
    if (!wanted.is_known || !result.is_known)
        return;
    wanted.shape = window.sizes;
    for (size_t i = 0; i < wanted.shape.count; i++) {
        *wanted.offset = ord_size_plus(*wanted.offset,
                                       ord_size_times(window.offsets.items[i], wanted.strides[i]));
        wanted.strides[i] = ord_size_times(wanted.strides[i], window.strides.items[i]);
    }
    if (!reduces_to(check, wanted, result))
        refuse(check, op,
               ord_check_say(check, "%s%s", show_layout(check, wanted),
                             result.shape.count < wanted.shape.count
                                 ? ", less the strides of the dropped dimensions"
                                 : ""));
}

/* ---- transpose ---- */

void ord_memref_expect_transposed_layout(ord_check *check, const ord_op *op, const int64_t *order)
{
    layout source = layout_of(check, op, "source"), result = layout_of(check, op, "result");
    layout wanted = new_layout(check, result.shape);
    *wanted.offset = *source.offset;
    for (size_t i = 0; i < wanted.shape.count; i++)
        wanted.strides[i] = source.strides[order[i]];
    if (source.is_known && result.is_known && !same_numbers(wanted, result))
        refuse(check, op, show_layout(check, wanted));
}

/* ---- expand_shape and collapse_shape ---- */

/* Fills in the result's strides. False if no strides can describe it. */
typedef bool regroup_fn(ord_terms groups, layout source, layout result);

static bool expand(ord_terms groups, layout source, layout result)
{
    size_t at = result.shape.count;
    for (size_t i = 0; i < at; i++)
        result.strides[i] = 1; /* Rank 0 expands without any group. */
    for (size_t group = groups.count; group > 0; group--) {
        int64_t stride = source.strides[group - 1];
        for (size_t left = ord_term_items(groups.items[group - 1]).count; left > 0; left--) {
            result.strides[--at] = stride;
            stride = ord_size_times(stride, result.shape.items[at]);
        }
    }
    return true;
}

/* The stride of a dimension of size 1 means nothing, and a dynamic size may turn out to be 1. */
static int64_t collapsed_stride(layout source, size_t first, size_t last)
{
    while (last > first && source.shape.items[last] == 1)
        last--;
    return last > first && source.shape.items[last] == ORD_DYNAMIC ? ORD_DYNAMIC
                                                                   : source.strides[last];
}

static bool collapse(ord_terms groups, layout source, layout result)
{
    for (size_t group = 0, first = 0; group < groups.count; group++) {
        size_t count = ord_term_items(groups.items[group]).count, last = first + count - 1;
        if (!count)
            return false;
        int64_t stride = result.strides[group] = collapsed_stride(source, first, last);
        for (size_t i = last; i > first; i--) {
            stride = ord_size_times(stride, source.shape.items[i]);
            if (source.shape.items[i - 1] != 1 && !ord_sizes_agree(stride, source.strides[i - 1]))
                return false;
        }
        first += count;
    }
    return true;
}

/* MLIR compares whole types here, so the spelling of the layout counts too. */
static void expect_regrouped(ord_check *check, const ord_op *op, regroup_fn *regroup)
{
    const ord_term *result = ord_op_type(op, "result"), *spelled = ord_type_layout(result);
    bool is_strided = spelled && ord_term_kind(spelled) == ORD_ATTR_STRIDED;
    ord_truth is_contiguous = ord_memref_is_identity(ord_op_type(op, "source"));
    if (is_contiguous == ORD_YES && (is_strided || ord_memref_is_identity(result) == ORD_NO))
        refuse(check, op, "none, as the source is contiguous");
    layout source = layout_of(check, op, "source");
    if (is_contiguous != ORD_NO || !source.is_known)
        return;
    layout wanted = new_layout(check, ord_type_shape(result));
    *wanted.offset = *source.offset;
    if (!regroup(ord_term_items(ord_op_attr(op, "reassociation")), source, wanted))
        ord_check_fail(check, op, ORD_E_INVALID_LAYOUT, "source layout",
                       "contiguous dimensions in each group", show_layout(check, source));
    else if (!is_strided || !same_numbers(wanted, layout_of(check, op, "result")))
        refuse(check, op, show_layout(check, wanted));
}

void ord_memref_expect_expanded_layout(ord_check *check, const ord_op *op)
{
    expect_regrouped(check, op, expand);
}

void ord_memref_expect_collapsed_layout(ord_check *check, const ord_op *op)
{
    expect_regrouped(check, op, collapse);
}
