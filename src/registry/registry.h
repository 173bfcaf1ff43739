/* Registered ops: their fields sorted by kind, and their checks in running order. */
#ifndef ORD_REGISTRY_REGISTRY_H
#define ORD_REGISTRY_REGISTRY_H

#include "ir/ir.h"
#include "support/map.h"

#include <ordeal/define.h>

/* The steps of docs/verifier.md. */
typedef enum ord_step {
    ORD_STEP_STRUCTURE = 1,
    ORD_STEP_TRAITS,
    ORD_STEP_VERIFIER,
    ORD_STEP_NESTED,
    ORD_STEP_REGION_TRAITS,
    ORD_STEP_REGION_VERIFIER,
    ORD_STEP_WHOLE_GRAPH,
    ORD_NUM_STEPS
} ord_step;

/* A set of one op's checks, by their place in its plan. */
typedef uint64_t ord_check_set;
enum { ORD_MAX_CHECKS = 64, ORD_MAX_TRAITS = 64 };

typedef struct ord_planned_check {
    const char *name;
    ord_step step;
    ord_check_fn *run;      /* NULL for the first, which the verifier derives from the fields. */
    const ord_trait *trait; /* NULL for the op's own. */
    ord_check_set depends_on;
} ord_planned_check;

typedef struct ord_field_list {
    ORD_VEC(const ord_field *) fields;
    size_t num_single;
} ord_field_list;

/* The stock traits that the verifier and the mutators ask about at every op. */
enum {
    ORD_IS_TERMINATOR = 1 << 0,
    ORD_NEEDS_NO_TERMINATOR = 1 << 1,
    ORD_HAS_GRAPH_REGIONS = 1 << 2,
    ORD_IS_ISOLATED = 1 << 3,
    ORD_IS_SYMBOL = 1 << 4,
    ORD_IS_SYMBOL_TABLE = 1 << 5,
    ORD_IS_ALLOCATION_SCOPE = 1 << 6
};

struct ord_op_info {
    const ord_op_def *def;
    unsigned flags;
    ord_field_list by_kind[ORD_FIELD_SUCCESSOR + 1];
    const ord_symbol_use *symbol_use;
    ORD_VEC(ord_planned_check) checks;
    ord_check_set in_step[ORD_NUM_STEPS];
};

typedef struct ord_dialect {
    const char *name;
    const ord_op_def *ops;
    size_t num_ops;
} ord_dialect;

struct ord_context {
    ord_arena arena;
    ord_map by_name;
    ORD_VEC(const ord_op_info *) ops; /* In the order of registration. */
};

/* Registers the built-in dialects and then `extra`, which ends with NULL or is NULL. A mirrored
 * context does so backwards and hands out falling addresses; no result may depend on either.
 * Returns NULL on a wrong definition, which the report describes, or without memory. */
ord_context *ord_context_create_with(const ord_dialect *const *extra, bool mirrored,
                                     ord_report *report);

const ord_op_info *ord_context_find(const ord_context *context, ord_span name);

static inline bool ord_op_flagged(const ord_op *op, unsigned flags)
{
    return op->info && (op->info->flags & flags);
}

const ord_trait *ord_info_trait(const ord_op_info *info, const char *name); /* NULL info is fine. */
const ord_field *ord_info_value_field(const ord_op_info *info, const char *name);
const ord_field *ord_info_attribute_field(const ord_op_info *info, const char *name);

/* ---- layout.c: which of a defined op's operands, results, ... belong to which field ---- */

typedef struct ord_slice {
    size_t start, count;
} ord_slice;

typedef enum ord_fit {
    ORD_FITS,
    ORD_WRONG_COUNT,
    ORD_NO_SEGMENTS,   /* Absent, or not an array<i32> with an entry for each field. */
    ORD_WRONG_SEGMENT, /* An entry that its field does not allow. */
    ORD_WRONG_SEGMENT_TOTAL
} ord_fit;

size_t ord_op_count(const ord_op *op, ord_field_kind kind);
/* The name of the attribute that the op needs for this kind, or NULL. */
const char *ord_info_segments_name(const ord_op_info *info, ord_field_kind kind);
const ord_term *ord_op_segments(const ord_op *op, ord_field_kind kind);
ord_fit ord_op_fit(const ord_op *op, ord_field_kind kind);
/* False unless the op fits for the field's kind. */
bool ord_op_field_slice(const ord_op *op, const ord_field *field, ord_slice *slice);
/* The field that holds an item. NULL unless the op is defined and fits. */
const ord_field *ord_op_field_at(const ord_op *op, ord_field_kind kind, size_t index);

/* ---- constraint.c ---- */

/* A NULL constraint allows anything. */
ord_truth ord_constraint_test(const ord_constraint *constraint, const ord_term *term);

static inline ord_truth ord_truth_of(bool value)
{
    return value ? ORD_YES : ORD_NO;
}

/* Tests for constraint tables. Their data is an int64_t[2] of inclusive bounds. */
ord_truth ord_test_width(const ord_term *type, const void *bounds);
ord_truth ord_test_rank(const ord_term *type, const void *bounds);
ord_truth ord_test_value(const ord_term *integer, const void *bounds);
#define ORD_BETWEEN(low, high) ((const int64_t[]){low, high})

extern const ord_constraint ord_is_bool_attr, ord_is_i32_array, ord_is_i64_array;
extern const ord_constraint ord_is_signless_integer_or_index;

#endif
