/* Defining ops, types and attributes as constant tables of fields, traits and checks.
 *
 * The context borrows these tables, so they must outlive it. Use designated initialisers: the
 * structs gain members at their ends, and zero always means "not used". */
#ifndef ORDEAL_DEFINE_H
#define ORDEAL_DEFINE_H

#include <ordeal/verify.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Constraints on a type or an attribute ---- */

#define ORD_KIND(kind) (UINT64_C(1) << (kind))

/* Every condition that is given must hold. */
typedef struct ord_constraint {
    const char *summary; /* Completes "wanted ...". Needed with `kinds`, `inner` or `test`. */
    uint64_t kinds;      /* ORD_KIND() of each kind that is allowed. */
    /* On a shaped type's element, each member of an array, or a typed attribute's type. */
    const struct ord_constraint *inner;
    const struct ord_constraint *const *any_of; /* Ends with NULL. The first match is taken. */
    ord_truth (*test)(const ord_term *term, const void *data);
    const void *data;
    const struct ord_constraint *const *all_of; /* Ends with NULL. */
    const char *is;   /* Just this, as generic syntax spells it: "f32", "42 : i64". */
    const char *base; /* Any instance of it: "!builtin.vector", "!cmath.complex", "#my.flags". */
    const struct ord_constraint *const *parameters; /* Of that base, one each. Ends with NULL. */
    unsigned variable; /* 1 to ORD_MAX_VARIABLE. In one op, all that it matches is the same. */
} ord_constraint;

enum { ORD_MAX_VARIABLE = 255 };

extern const ord_constraint ord_is_index, ord_is_i1, ord_is_i32, ord_is_i64;
extern const ord_constraint ord_is_signless_integer, ord_is_float;
extern const ord_constraint ord_is_unit, ord_is_string, ord_is_flat_symbol;

/* ---- Fields ---- */

typedef enum ord_field_kind {
    ORD_FIELD_OPERAND = 1,
    ORD_FIELD_RESULT,
    ORD_FIELD_ATTRIBUTE,
    ORD_FIELD_REGION,
    ORD_FIELD_SUCCESSOR,
    ORD_FIELD_PARAMETER /* Of a type or an attribute. */
} ord_field_kind;

/* With two operand fields that are not single, the op needs `operandSegmentSizes`; likewise
 * `resultSegmentSizes`. Of any other kind but attributes, one field may be other than single. */
typedef enum ord_arity { ORD_SINGLE, ORD_OPTIONAL, ORD_VARIADIC } ord_arity;

typedef enum ord_block_count {
    ORD_ANY_BLOCKS,
    ORD_AT_MOST_ONE_BLOCK,
    ORD_ONE_BLOCK
} ord_block_count;

/* A marked field is given to the builder by name, or left out. Declare such fields last. */
typedef enum ord_marker {
    ORD_UNMARKED,
    ORD_NONE_BY_DEFAULT, /* On an optional field. */
    ORD_INFER_TYPE       /* On a single result whose constraint allows just one type. */
} ord_marker;

typedef struct ord_field {
    const char *name;
    ord_field_kind kind;
    ord_arity arity;
    const ord_constraint *constraint; /* NULL allows anything. */
    unsigned variable; /* As in a constraint. With none, a variadic field may mix types. */
    ord_block_count blocks;
    const char *split_by; /* An array<i32> field that cuts these values into groups. */
    ord_marker marker;
    unsigned num_blocks;                    /* Just so many, in place of `blocks`. */
    const ord_constraint *const *arguments; /* Of a region's entry, one each. Ends with NULL. */
} ord_field;

// clang-format off
#define ORD_OPERAND(n, ...) {.name = (n), .kind = ORD_FIELD_OPERAND, .constraint = __VA_ARGS__}
#define ORD_RESULT(n, ...) {.name = (n), .kind = ORD_FIELD_RESULT, .constraint = __VA_ARGS__}
#define ORD_ATTRIBUTE(n, ...) {.name = (n), .kind = ORD_FIELD_ATTRIBUTE, .constraint = __VA_ARGS__}
#define ORD_REGION(n, ...) {.name = (n), .kind = ORD_FIELD_REGION, .blocks = __VA_ARGS__}
#define ORD_SUCCESSOR(n, a) {.name = (n), .kind = ORD_FIELD_SUCCESSOR, .arity = (a)}
#define ORD_PARAMETER(n, ...) {.name = (n), .kind = ORD_FIELD_PARAMETER, .constraint = __VA_ARGS__}

/* A constraint in place: ORD_WHERE(.base = "!builtin.integer", .variable = 1). */
#define ORD_WHERE(...) (&(const ord_constraint){__VA_ARGS__})
#define ORD_IS(text) ORD_WHERE(.is = (text))

/* The lists of a definition, each with its end mark. Use them at file scope. */
#define ORD_FIELDS(...) ((const ord_field[]){__VA_ARGS__, {.name = NULL}})
#define ORD_TRAITS(...) ((const ord_trait *const[]){__VA_ARGS__, NULL})
#define ORD_NO_TRAITS ((const ord_trait *const[]){NULL})
#define ORD_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ORD_CONSTRAINTS(...) ((const ord_constraint *const[]){__VA_ARGS__, NULL})
#define ORD_NO_ARGUMENTS ((const ord_constraint *const[]){NULL})
#define ORD_ANY_OF ORD_CONSTRAINTS
// clang-format on

/* ---- Checks, traits and ops ---- */

/* There is no default: a check whose group is left at zero is refused. */
typedef enum ord_group { ORD_BEFORE_NESTED = 1, ORD_AFTER_NESTED } ord_group;

typedef struct ord_check_def {
    ord_group group;
    ord_check_fn *run;
} ord_check_def;

/* A trait or an interface. Its name is its identity. */
typedef struct ord_trait {
    const char *name;
    ord_check_def checks[2]; /* At most one in each group. */
    /* Ends with NULL. With no list, a check depends on every earlier trait of its group. */
    const struct ord_trait *const *dependent_traits;
    /* Its before-nested check joins step 1, wherever it is declared, and reads only its op. */
    bool structural;
    /* An invariant of everything inside an isolated op; it runs after dominance. */
    ord_check_fn *whole_graph;
    const void *data;
} ord_trait;

typedef struct ord_op_def {
    const char *name;               /* "dialect.op" */
    const ord_field *fields;        /* ORD_FIELDS(...), or NULL. */
    const ord_trait *const *traits; /* ORD_TRAITS(...), or NULL. */
    ord_check_def checks[2];        /* The op's own verifier and region verifier. */
    /* Attached as the op is defined; see <ordeal/transform.h>. */
    const struct ord_effects_model *effects;
    const struct ord_transform_model *transform;
    const struct ord_evaluator *evaluator; /* Likewise; see <ordeal/run.h>. */
} ord_op_def;

/* A type, written `!dialect.name<parameter, ...>`, or an attribute, written with `#`. Each
 * parameter is a type or an attribute. The parser refuses one that breaks its definition. */
typedef struct ord_term_def {
    const char *name;                 /* "dialect.name" */
    const ord_field *fields;          /* ORD_FIELDS(ORD_PARAMETER(...), ...), or NULL. */
    const ord_constraint *constraint; /* On the whole, once the parameters have passed. */
    bool is_element;                  /* A vector or a memref may hold it. A tensor always may. */
} ord_term_def;

/* Defines one op for the modules that are parsed afterwards. A wrong definition changes nothing:
 * the result is ORD_INVALID, and the report has the fault and its fix. */
ord_status ord_context_register(ord_context *context, const ord_op_def *def, ord_report *report);

/* ORD_UNKNOWN for an op with no definition, which may have any trait. */
ord_truth ord_op_has_trait(const ord_op *op, const ord_trait *trait);

/* ---- Stock traits ---- */

extern const ord_trait ord_trait_terminator;    /* Ends its block. */
extern const ord_trait ord_trait_no_terminator; /* Its single blocks need none. */
extern const ord_trait ord_trait_graph_regions; /* Uses may come before definitions. */
extern const ord_trait ord_trait_isolated;      /* Its regions use no value from outside. */
extern const ord_trait ord_trait_no_region_arguments;
extern const ord_trait ord_trait_symbol;       /* Named by `sym_name`, inside a symbol table. */
extern const ord_trait ord_trait_symbol_table; /* Names are unique, and uses resolve. */
extern const ord_trait ord_trait_allocation_scope;
extern const ord_trait ord_trait_no_properties; /* As in IRDL, attributes stand in `{...}`. */
extern const ord_trait ord_trait_elementwise;
extern const ord_trait ord_trait_same_operands_and_result_type;

/* The parent is one of the named ops. */
ord_check_fn ord_verify_parent;
#define ORD_TRAIT_PARENT(...)                                                                      \
    (&(const ord_trait){.name = "parent",                                                          \
                        .checks = {{ORD_BEFORE_NESTED, ord_verify_parent}},                        \
                        .dependent_traits = ORD_NO_TRAITS,                                         \
                        .data = ORD_NAMES(__VA_ARGS__)})

/* Each region's blocks end with the op named for it. The last name serves the other regions. */
ord_check_fn ord_verify_terminated_by;
#define ORD_TRAIT_TERMINATED_BY(...)                                                               \
    (&(const ord_trait){.name = "terminated-by",                                                   \
                        .checks = {{ORD_AFTER_NESTED, ord_verify_terminated_by}},                  \
                        .dependent_traits = ORD_NO_TRAITS,                                         \
                        .data = ORD_NAMES(__VA_ARGS__)})

/* A flat reference, or an array of them, that the nearest symbol table resolves after its nested
 * ops. An op may have several, each in an attribute field, which may be optional. */
typedef struct ord_symbol_use {
    const char *attribute;
    const char *target; /* The op that it must name. */
    /* Optional. The user has passed its own checks, and the target its structural ones. */
    void (*verify)(ord_check *check, const ord_op *user, const ord_op *target);
} ord_symbol_use;

#define ORD_TRAIT_SYMBOL_USE(...)                                                                  \
    (&(const ord_trait){.name = "symbol-use", .data = &(const ord_symbol_use){__VA_ARGS__}})

#ifdef __cplusplus
}
#endif

#endif
