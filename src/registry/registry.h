/* What a context holds: dialects, their types and attributes, and ops with their fields sorted by
 * kind and their checks in running order. */
#ifndef ORD_REGISTRY_REGISTRY_H
#define ORD_REGISTRY_REGISTRY_H

#include "ir/ir.h"
#include "support/map.h"

#include <ordeal/dialect.h>
#include <ordeal/run.h>
#include <ordeal/transform.h>
#include <stdatomic.h>

/* The steps of docs/reference/verifier.md. */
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

/* How the fields that are not single share what the single ones leave. */
typedef enum ord_sizing {
    ORD_SIZES_IF_NEEDED, /* An attribute states the sizes, if two fields vary. */
    ORD_SIZES_STATED,
    ORD_SIZES_EVEN
} ord_sizing;

typedef struct ord_field_list {
    ORD_VEC(const ord_field *) fields;
    size_t num_single;
    ord_sizing sizing;
} ord_field_list;

/* The stock traits that the verifier and the mutators ask about at every op. */
enum {
    ORD_IS_TERMINATOR = 1 << 0,
    ORD_NEEDS_NO_TERMINATOR = 1 << 1,
    ORD_HAS_GRAPH_REGIONS = 1 << 2,
    ORD_IS_ISOLATED = 1 << 3,
    ORD_IS_SYMBOL = 1 << 4,
    ORD_IS_SYMBOL_TABLE = 1 << 5,
    ORD_IS_ALLOCATION_SCOPE = 1 << 6,
    ORD_TAKES_NO_PROPERTIES = 1 << 7,
    ORD_MAY_HAVE_GRAPH_REGIONS = 1 << 8, /* It has them, or its schema leaves that to C++. */
                                         /* Only an imported op has these. */
    ORD_HAS_KNOWN_PREDICATES = 1 << 9,
    ORD_HAS_KNOWN_RULES = 1 << 10 /* And no verifier, trait or interface that may add one. */
};

typedef enum ord_origin_kind {
    ORD_FROM_USER,
    ORD_FROM_CORE,  /* Built in, with every rule that MLIR has for it. */
    ORD_FROM_STOCK, /* Built in, with some of them. */
    ORD_FROM_SCHEMA /* Imported, with those that ODS states. It has no models. */
} ord_origin_kind;

#define ORD_SYMBOL_USE "symbol-use"

struct ord_op_info {
    const ord_op_def *def; /* The context's copy, whose constraints are resolved. */
    unsigned flags;
    ord_origin_kind origin;
    ord_field_list by_kind[ORD_FIELD_SUCCESSOR + 1];
    ORD_VEC(const ord_symbol_use *) symbol_uses;
    ORD_VEC(ord_planned_check) checks;
    ord_check_set in_step[ORD_NUM_STEPS];
    ord_effects_model effects; /* Each is attached if its first method is set. */
    ord_transform_model transform;
    ord_evaluator evaluator;
    const struct ord_schema_op *imported; /* Or NULL. */
};

typedef ORD_VEC(const ord_op_info *) ord_op_infos;

/* The ops of a schema. They stand apart from a context's own, of which there are far fewer. */
typedef struct ord_imported {
    ord_op_infos ops;
    ord_map by_name, dialects; /* The second holds ord_op_infos. */
    ord_map named;             /* Ops that exist, though they have no definition here. */
} ord_imported;

/* A defined type or attribute. */
typedef struct ord_term_info {
    ord_term_def def; /* Resolved. */
    ord_kind kind;
    ord_origin_kind origin;
    size_t num_fields, num_single;
    ord_span field_names; /* As ORD_PART_PARAMETERS has them. */
} ord_term_info;

/* The parameters are not checked. */
const ord_term *ord_make_defined(ord_module *module, const ord_term_info *info,
                                 ord_terms parameters);

typedef struct ord_dialect_info {
    const ord_dialect_def *def;
    const ord_dialect *source;              /* NULL if it is built in. */
    bool is_partial, is_builtin;            /* It may add to a built-in one. */
    const struct ord_dialect_info *builtin; /* That one, whose types stay. */
    ord_map terms[2];                       /* Attributes and types, by their full names. */
} ord_dialect_info;

struct ord_context {
    ord_arena arena;
    uint64_t id;        /* No other context of the process has it, now or later. */
    atomic_size_t refs; /* Its owner, and its modules. */
    bool shuns_users;
    ord_map by_name, dialects;
    ord_map loose_evaluators;      /* By name: built in, for ops that need no definition to run. */
    const ord_op_info *open_class; /* It serves each op of its dialect that has no other. */
    ORD_VEC(const ord_dialect_info *) loaded; /* These three are in the order of loading. */
    ORD_VEC(const ord_op_info *) ops;
    ORD_VEC(const ord_term_info *) terms;
    const ord_imported *imported; /* Borrowed; or NULL. */
    struct ord_loading *loads;    /* Replaced ones too, since modules may point into them. */
};

struct ord_dialect {
    atomic_size_t refs; /* Its owner, and the contexts that have loaded it. */
    ord_arena arena;
    ORD_VEC(const ord_dialect_def *) defs;
    ord_map positions;   /* By address: where IRDL had a definition or a constraint. */
    uint64_t context_id; /* Of its latest load, or 0. */
};

typedef enum ord_context_flavour {
    ORD_PLAIN,
    /* It loads backwards and hands out falling addresses; no result may depend on either. */
    ORD_MIRRORED,
    /* For a process that must not crash: users' checks pass without running, their constraint tests
     * answer unknown, their evaluators are left out, and no op has effects. */
    ORD_SHUNS_USERS
} ord_context_flavour;

ord_context *ord_context_create_as(ord_context_flavour flavour);
const ord_context *ord_context_retain(const ord_context *context);
void ord_context_release(const ord_context *shared);

/* A dialect with no definitions yet; NULL without memory. */
ord_dialect *ord_dialect_create_empty(void);

const ord_op_info *ord_context_find(const ord_context *context, ord_span name);
/* The dialect that a name such as "dialect.op" starts with, or NULL. */
const ord_dialect_info *ord_context_dialect(const ord_context *context, ord_span name);
/* The imported ops of a dialect; perhaps none. */
ord_op_infos ord_context_imported(const ord_context *context, ord_span dialect);
const ord_term_info *ord_context_term(const ord_context *context, bool is_type, ord_span name);

static inline ord_span ord_dialect_part(ord_span name)
{
    const char *dot = name.length ? memchr(name.text, '.', name.length) : NULL;
    return dot ? ord_span_before(name, dot) : name;
}

/* Is it built in, with a name that starts so? A user may add ops of any name to such a dialect. */
static inline bool ord_op_is_among(const ord_op *op, const char *prefix)
{
    return op->info && op->info->origin != ORD_FROM_USER && !op->info->imported &&
           ord_span_starts(ord_term_span(op->name), prefix);
}

/* False for NULL. */
static inline bool ord_is_imported(const ord_op_info *info)
{
    return info && info->imported;
}

/* Of a list that ends with NULL, or is NULL. */
static inline size_t ord_num_constraints(const ord_constraint *const *list)
{
    size_t count = 0;
    while (list && list[count])
        count++;
    return count;
}

static inline bool ord_op_flagged(const ord_op *op, unsigned flags)
{
    return op->info && (op->info->flags & flags);
}

const ord_trait *ord_info_trait(const ord_op_info *info, const char *name); /* NULL info is fine. */
const ord_field *ord_info_field(const ord_op_info *info, ord_field_kind kind, const char *name);
const ord_field *ord_info_value_field(const ord_op_info *info, const char *name);
const ord_field *ord_info_attribute_field(const ord_op_info *info, const char *name);

/* The value of an attribute field, or NULL. */
const ord_term *ord_op_field_attr(const ord_op *op, const ord_field *field);
/* MLIR would not read it from `<{...}>`. That is known only of an imported op. */
bool ord_info_discards(const ord_op_info *info, const char *name);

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

static inline size_t ord_op_count(const ord_op *op, ord_field_kind kind)
{
    return kind == ORD_FIELD_OPERAND  ? op->num_operands
           : kind == ORD_FIELD_RESULT ? op->num_results
           : kind == ORD_FIELD_REGION ? op->num_regions
                                      : op->num_successors;
}

/* The name of the attribute that the op needs for this kind, or NULL. */
const char *ord_info_segments_name(const ord_op_info *info, ord_field_kind kind);
bool ord_info_takes_properties(const ord_op_info *info);
const ord_term *ord_op_segments(const ord_op *op, ord_field_kind kind);

/* What an op that fits gives each field. */
typedef struct ord_sharing {
    const int64_t *sizes; /* By field, if they are stated. */
    size_t spare;         /* If not, the size of a field that is not single. */
} ord_sharing;

ord_fit ord_op_share_varying(const ord_op *op, ord_field_kind kind, ord_sharing *sharing);

static inline ord_fit ord_op_share(const ord_op *op, ord_field_kind kind, ord_sharing *sharing)
{
    const ord_field_list *list = &op->info->by_kind[kind];
    *sharing = (ord_sharing){0};
    if (list->num_single != list->fields.count || list->sizing)
        return ord_op_share_varying(op, kind, sharing);
    return ord_op_count(op, kind) == list->num_single ? ORD_FITS : ORD_WRONG_COUNT;
}

static inline ord_fit ord_op_fit(const ord_op *op, ord_field_kind kind)
{
    return ord_op_share(op, kind, &(ord_sharing){0});
}

/* False unless the op fits for the field's kind. */
bool ord_op_field_slice(const ord_op *op, const ord_field *field, ord_slice *slice);

/* Takes the slice from one field to the next, which has that place in its list. */
static inline void ord_slice_advance(ord_slice *slice, ord_sharing sharing, const ord_field *field,
                                     size_t place)
{
    slice->start += slice->count;
    slice->count = sharing.sizes                ? (size_t)sharing.sizes[place]
                   : field->arity == ORD_SINGLE ? 1
                                                : sharing.spare;
}

/* The field that holds an item. NULL unless the op is defined and fits. */
const ord_field *ord_op_field_at(const ord_op *op, ord_field_kind kind, size_t index);

/* ---- bases.c: the names that MLIR gives its builtin types and attributes ---- */

typedef struct ord_builtin_base {
    const char *name;
    uint64_t kinds;
    const char *example;
    bool is_alone; /* The example is its only instance. */
} ord_builtin_base;

const ord_builtin_base *ord_builtin_base_at(size_t index); /* NULL past the last. */
const ord_builtin_base *ord_builtin_base_named(const char *name);
bool ord_builtin_base_has(const ord_builtin_base *base, const ord_term *term);

/* ---- constraint.c ---- */

/* A context's copy of a constraint. Only such a copy may have `is` or `base`. */
typedef struct ord_resolved {
    ord_constraint constraint;
    const ord_term *is;
    const ord_builtin_base *builtin_base;
    const ord_term_info *defined_base; /* With neither, the base is of a partial dialect. */
} ord_resolved;

static inline const ord_resolved *ord_resolved_of(const ord_constraint *constraint)
{
    return (const ord_resolved *)constraint;
}

typedef struct ord_variable_set {
    uint64_t words[(ORD_MAX_VARIABLE + 64) / 64];
} ord_variable_set;

static inline bool ord_variable_is_in(const ord_variable_set *set, unsigned variable)
{
    return set->words[variable / 64] >> variable % 64 & 1;
}

static inline void ord_variable_add(ord_variable_set *set, unsigned variable)
{
    set->words[variable / 64] |= UINT64_C(1) << variable % 64;
}

/* What the variables of one op, type or attribute stand for. */
typedef struct ord_bindings {
    ord_variable_set bound;
    const ord_field *field; /* The one being matched. */
    unsigned clash;         /* The variable that refused a term last. */
    struct {
        const ord_term *term;
        const ord_field *field;
    } of[ORD_MAX_VARIABLE + 1];
} ord_bindings;

/* Cheaper than zeroing it all, for every op. */
static inline void ord_bindings_clear(ord_bindings *bindings)
{
    bindings->bound = (ord_variable_set){0};
    bindings->clash = 0;
}

/* Takes no notice of variables, so a "no" holds whatever they stand for. A NULL constraint allows
 * anything. */
ord_truth ord_constraint_test(const ord_constraint *constraint, const ord_term *term);
/* These leave the bindings as they were unless the term matches. */
ord_truth ord_constraint_match(const ord_constraint *constraint, const ord_term *term,
                               ord_bindings *bindings);
ord_truth ord_field_match(const ord_field *field, const ord_term *term, ord_bindings *bindings);
/* After a refusal: completes "wanted ...". `is_clash` tells whether only a variable refused. */
const char *ord_match_wanted(ord_arena *arena, const ord_constraint *constraint,
                             const ord_term *term, const ord_bindings *bindings, bool *is_clash);

bool ord_parameters_fit(const ord_term_info *info, size_t count);
/* The field that holds a parameter, of a count that fits. */
const ord_field *ord_parameter_field(const ord_term_info *info, size_t index, size_t count);

static inline ord_truth ord_truth_of(bool value)
{
    return value ? ORD_YES : ORD_NO;
}

static inline ord_truth ord_truth_both(ord_truth a, ord_truth b)
{
    return a == ORD_NO || b == ORD_NO ? ORD_NO : a == ORD_YES ? b : ORD_UNKNOWN;
}

/* ---- stock_constraints.c ---- */

/* The spelling of the one term that it allows; NULL if it may allow several. */
const char *ord_constraint_only_term(ord_arena *arena, const ord_constraint *constraint);
/* False if it has a test that the library does not own. */
bool ord_constraint_has_stock_test(const ord_constraint *constraint);

/* Tests for constraint tables. Their data is an int64_t[2] of inclusive bounds. */
ord_truth ord_test_width(const ord_term *type, const void *bounds);
ord_truth ord_test_rank(const ord_term *type, const void *bounds);
ord_truth ord_test_value(const ord_term *integer, const void *bounds);
#define ORD_BETWEEN(low, high) ((const int64_t[]){low, high})

extern const ord_constraint ord_is_bool_attr, ord_is_i32_array, ord_is_i64_array;
extern const ord_constraint ord_is_signless_integer_or_index;

#endif
