/* The C++ of predicates as a tree, and the values that it computes with. */
#ifndef ORD_SCHEMA_CPP_H
#define ORD_SCHEMA_CPP_H

#include "registry/registry.h"
#include "schema/predicate.h"

/* ---- Values ---- */

typedef enum ord_cpp_kind {
    ORD_CPP_UNKNOWN,
    ORD_CPP_NULL,   /* An optional operand that is absent. */
    ORD_CPP_INT,    /* Also a bool, or a case of an enum. */
    ORD_CPP_TEXT,   /* `count` bytes at `items`. */
    ORD_CPP_TERM,   /* This and the next three have `term`. */
    ORD_CPP_GOT,    /* What an attribute's getter gives: the attribute, or perhaps its contents. */
    ORD_CPP_APINT,  /* Of an integer attribute. */
    ORD_CPP_VALUE,  /* The term is its type. */
    ORD_CPP_OP,     /* The one under test. */
    ORD_CPP_INTS,   /* This and the rest are ranges of `count`, with `items` if they have any. */
    ORD_CPP_TERMS,  /* With no items, so many of `term`. */
    ORD_CPP_VALUES, /* Items of ord_value *. */
    ORD_CPP_TYPES,  /* The types of such items. */
    ORD_CPP_BLOCKS
} ord_cpp_kind;

typedef struct ord_cpp_value {
    ord_cpp_kind kind;
    int64_t number;
    const ord_term *term;
    const void *items;
    size_t count;
} ord_cpp_value;

#define ORD_CPP_UNDECIDED ((ord_cpp_value){.kind = ORD_CPP_UNKNOWN})

static inline ord_cpp_value ord_cpp_int(int64_t number)
{
    return (ord_cpp_value){.kind = ORD_CPP_INT, .number = number};
}

static inline ord_cpp_value ord_cpp_bool(ord_truth truth)
{
    return truth == ORD_UNKNOWN ? ORD_CPP_UNDECIDED : ord_cpp_int(truth == ORD_YES);
}

static inline ord_cpp_value ord_cpp_term(const ord_term *term)
{
    return (ord_cpp_value){.kind = term ? ORD_CPP_TERM : ORD_CPP_UNKNOWN, .term = term};
}

static inline ord_cpp_value ord_cpp_range(ord_cpp_kind kind, const void *items, size_t count)
{
    return (ord_cpp_value){.kind = kind, .items = items, .count = count};
}

static inline bool ord_cpp_is_range(ord_cpp_value value)
{
    return value.kind >= ORD_CPP_INTS;
}

/* ---- Classes ---- */

/* With nothing set but the name, it may be an interface or a view of other terms. */
typedef struct ord_cpp_class {
    const char *name; /* With no namespace. */
    uint64_t kinds;   /* The builtin terms that may be of it, */
    ord_truth (*refine)(const struct ord_cpp_class *of, const ord_term *term); /* and which are. */
    const char *detail;                                                        /* For `refine`. */
    uint64_t dialect_kind; /* Of a builtin interface: the dialect terms that may implement it. */
    const ord_schema_term *definition;
    const ord_schema_enum *enumeration; /* Of an integer attribute with a class of its own. */
} ord_cpp_class;

/* `scope` is the namespace in which the name is used, or empty if that is not known. The name
 * ends in NUL, and is borrowed. */
ord_cpp_class ord_cpp_class_named(const ord_schema *schema, const char *scope, ord_span name);
const ord_schema_enum *ord_cpp_enum_named(const ord_schema *schema, const char *scope,
                                          ord_span name);
bool ord_cpp_class_is_known(const ord_cpp_class *of);
ord_truth ord_cpp_isa(const ord_schema *schema, const ord_cpp_class *of, const ord_term *term);
/* Likewise, of a builtin class such as "ShapedType". */
ord_truth ord_cpp_is_a(const ord_schema *schema, const ord_term *term, const char *name);
/* NULL if the type may be a dialect's shaped one. */
const ord_term *ord_cpp_element_or_self(const ord_schema *schema, const ord_term *type);
/* Of a dialect term, in either spelling: its definition, or NULL. */
const ord_schema_term *ord_cpp_definition(const ord_schema *schema, const ord_term *term);
/* What follows its mnemonic; NULL text if that names an alias. */
ord_span ord_cpp_body(const ord_term *term);

/* ---- Trees ---- */

enum { ORD_CPP_MAX_ARGUMENTS = 4, ORD_CPP_ROOM = 256, ORD_CPP_MAX_MADE = 8 };

typedef struct ord_cpp_run {
    const ord_schema *schema;
    const ord_op *op;
    ord_cpp_value self;
    const struct ord_cpp_binding *innermost;
    size_t fuel;
    size_t used, num_made;
    int64_t room[ORD_CPP_ROOM]; /* These two hold the lists and the types that a predicate makes. */
    struct {
        ord_term term;
        const ord_term *children[3];
    } made[ORD_CPP_MAX_MADE];
} ord_cpp_run;

/* A method's receiver is its first argument. None is unknown. */
typedef struct ord_cpp_call {
    ord_cpp_run *run;
    const ord_cpp *node;
    const ord_cpp_value *arguments;
    size_t count;
    int variant;
} ord_cpp_call;

typedef struct ord_cpp_function {
    const char *name; /* A method's starts with '.'. */
    ord_cpp_value (*call)(const ord_cpp_call *call);
    unsigned fewest, most; /* Arguments. */
    int variant;
} ord_cpp_function;

typedef enum ord_cpp_form {
    ORD_CPP_OPAQUE,
    ORD_CPP_CONSTANT,
    ORD_CPP_SELF,
    ORD_CPP_PARAMETER, /* Of the lambda that is `number` levels out. */
    ORD_CPP_FIELD,     /* The one at `number` among those of `field_kind`. */
    ORD_CPP_GETTER,    /* Likewise, but it may be absent. */
    ORD_CPP_AND,
    ORD_CPP_OR,
    ORD_CPP_NOT,
    ORD_CPP_CHOICE,
    ORD_CPP_OPERATOR,
    ORD_CPP_LIST,
    ORD_CPP_ISA,
    ORD_CPP_CAST,
    ORD_CPP_LAMBDA, /* Of one parameter; its part is what it returns. */
    ORD_CPP_APPLY,  /* A lambda and its argument. */
    ORD_CPP_ALL_OF, /* This and the next: a range and a lambda. */
    ORD_CPP_ANY_OF,
    ORD_CPP_CALL
} ord_cpp_form;

struct ord_cpp {
    ord_cpp_form form;
    unsigned height;
    bool is_known; /* Nothing in it is opaque. */
    char sign[3];  /* Of an operator. */
    ord_field_kind field_kind;
    ord_cpp_value value; /* Of a constant; `number` and the text serve other forms too. */
    const ord_schema *schema;
    const ord_cpp_function *function;
    const ord_cpp **parts;
    const ord_cpp_class *classes;
    size_t num_parts, num_classes;
};

/* ---- cpp_functions.c ---- */

const ord_cpp_function *ord_cpp_function_named(ord_span name, bool is_method); /* Or NULL. */

/* ---- cpp_parameters.c ---- */

/* Reads the parameter whose getter the node's text names, from a dialect term. */
extern const ord_cpp_function ord_cpp_parameter_getter;
/* Whether the definition has such a getter, and a format from which its value can be read. */
bool ord_cpp_can_get(const ord_schema_term *definition, ord_span getter);
/* Whether `getter` is what ODS calls that of the field or parameter. */
bool ord_cpp_is_getter(ord_span getter, const char *name);

/* ---- cpp_test.c ---- */

ord_cpp_value ord_cpp_item(ord_cpp_value range, size_t index);
/* An array attribute as a range; any other value as it is. */
ord_cpp_value ord_cpp_as_range(ord_cpp_value value);
ord_truth ord_cpp_equal(ord_cpp_value a, ord_cpp_value b);
ord_truth ord_cpp_truth(ord_cpp_value value);
/* NULL if the run has no more. */
int64_t *ord_cpp_room(ord_cpp_run *run, size_t count);

#endif
