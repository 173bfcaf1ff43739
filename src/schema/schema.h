/* A schema: what ODS files say of their dialects. docs/formats.md has the stored format.
 *
 * Text is never NULL unless a comment says so; what a definition leaves out is empty. */
#ifndef ORD_SCHEMA_SCHEMA_H
#define ORD_SCHEMA_SCHEMA_H

#include "support/map.h"

#include <ordeal/dialect.h>

typedef struct ord_schema_case {
    const char *spelling; /* As it is written in IR. */
    int64_t value;
} ord_schema_case;

typedef struct ord_schema_enum {
    const char *cpp_class; /* Like all here, qualified and with no leading "::". */
    ORD_VEC(ord_schema_case) cases;
    unsigned width;
    const char *separator; /* Between the cases of a bit enum; NULL for any other. */
    /* The subclass of IntegerAttr that ODS generates for it, if any. `enums_by_class` has both. */
    const char *attribute_class;
} ord_schema_enum;

/* A constraint on a type, an attribute or a region. Fields with equal ones share it. */
typedef struct ord_schema_rule {
    size_t index;                       /* Among the schema's rules. */
    const char *summary;                /* As the target's diagnostics quote it. */
    const char *predicate;              /* The whole tree as one C++ expression of $_self. */
    const char *cpp_class;              /* Of the type, or the attribute's storage. */
    const ord_schema_enum *enumeration; /* Of an integer or dialect attribute; or NULL. */
} ord_schema_rule;

typedef struct ord_schema_field {
    const char *name;
    ord_field_kind kind;
    ord_arity arity;             /* An attribute with a default is optional. */
    const ord_schema_rule *rule; /* Of each value. A property has that of its attribute form. */
    const char *split_by;        /* The attribute that cuts a variadic of variadics; or NULL. */
    bool is_property;
} ord_schema_field;

typedef enum ord_schema_trait_kind {
    ORD_NATIVE_TRAIT, /* Named as in C++, with no namespace or arguments: "HasParent". */
    ORD_INTERFACE,    /* Likewise: "FunctionOpInterface". */
    ORD_RELATION      /* A predicate on the op, named by its ODS class: "AllTypesMatch". */
} ord_schema_trait_kind;

typedef struct ord_schema_trait {
    const char *name;
    ord_schema_trait_kind kind;
    /* Of a native trait: its template arguments, with each op's class turned into the op's name
     * (which has a dot); the class of an op that no schema has stays as it is written.
     * Of a relation: the fields that it mentions, in order of first mention. */
    ord_words arguments;
    const char *summary, *predicate; /* Of a relation. */
    ord_words dependent_traits;
    bool is_structural;
} ord_schema_trait;

typedef struct ord_schema_op {
    const char *name, *cpp_class;
    ORD_VEC(ord_schema_field) fields; /* Each kind in the order of its definition. */
    ORD_VEC(ord_schema_trait) traits; /* With lists flattened, and base interfaces included. */
    bool has_verifier, has_region_verifier;
    ord_words examples; /* The blocks of code in its description. */
} ord_schema_op;

typedef struct ord_schema_parameter {
    const char *name, *cpp_class; /* The second as it is written: "::llvm::ArrayRef<int64_t>". */
    bool is_optional;
    const ord_schema_enum *enumeration; /* Or NULL. */
    bool is_self_type;                  /* It is written after the attribute, as `: i32`. */
    const char *default_value;          /* In C++. */
} ord_schema_parameter;

/* A type or an attribute of a dialect. */
typedef struct ord_schema_term {
    const char *dialect, *mnemonic, *cpp_class;
    bool is_type;
    ORD_VEC(ord_schema_parameter) parameters;
    const char *format; /* Its `assemblyFormat`. */
    bool has_custom_format;
    ord_words traits; /* The names of its traits and interfaces. */
} ord_schema_term;

typedef struct ord_schema_dialect {
    const char *name, *cpp_namespace;
    /* The types and attributes that any of its descriptions spell out. Some are not valid. */
    ord_words spellings;
    ord_words cpp_ops; /* Those written only in C++, of which just the names are known. */
} ord_schema_dialect;

typedef struct ord_schema {
    ord_arena *arena;
    ORD_VEC(ord_schema_dialect *) dialects; /* This and the ops are sorted by name. */
    ORD_VEC(ord_schema_op *) ops;
    ORD_VEC(ord_schema_term *) terms;
    ORD_VEC(ord_schema_enum *) enums;
    ORD_VEC(ord_schema_rule *) rules;
    ord_map ops_by_name, terms_by_class, enums_by_class;
    ord_map ops_by_class, dialects_by_name, rules_by_text;
} ord_schema;

static inline const ord_schema_op *ord_schema_op_named(const ord_schema *schema, ord_span name)
{
    return ord_map_get(&schema->ops_by_name, name);
}

/* Without its namespace. */
static inline const char *ord_bare_class(const char *cpp_class)
{
    const char *colon = strrchr(cpp_class, ':');
    return colon ? colon + 1 : cpp_class;
}

/* With any name, if that is NULL. */
static inline bool ord_schema_has_field(const ord_schema_op *op, ord_field_kind kind,
                                        const char *name)
{
    for (size_t i = 0; i < op->fields.count; i++)
        if (op->fields.items[i].kind == kind &&
            (!name || strcmp(op->fields.items[i].name, name) == 0))
            return true;
    return false;
}

/* The first of that name, or NULL. */
static inline const ord_schema_trait *ord_schema_trait_of(const ord_schema_op *op, const char *name)
{
    for (size_t i = 0; i < op->traits.count; i++)
        if (strcmp(op->traits.items[i].name, name) == 0)
            return &op->traits.items[i];
    return NULL;
}

#endif
