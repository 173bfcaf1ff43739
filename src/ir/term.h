/* Types and attributes as one kind of tree, interned in their module.
 *
 * Every term is a kind with child terms, integers and text, so one routine each can intern, copy,
 * compare and shrink them all. A child in brackets may be NULL.
 *
 *   kind               children                    integers                     text
 *   integer type                                   width, signedness
 *   float type                                     width                        name
 *   complex            element
 *   tuple, array       members
 *   function           inputs, results             number of inputs
 *   vector             element                     dimensions, scalable flags
 *   tensor             element, [encoding]         dimensions
 *   memref             element, [layout], [space]  dimensions
 *   dialect            [type], body pieces                                      dialect.name
 *   integer            type                        low 64 bits                  literal, if wider
 *   float              type                                                     literal
 *   string             [type]                                                   bytes
 *   symbol reference   strings
 *   dictionary         key, value, ... by key
 *   dense array        element type, other values  integers of up to 64 bits
 *   dense, sparse      type                        is a splat                   literal
 *   dense resource     type                                                     handle
 *   strided                                        strides, offset
 *   affine map, set    expressions                 dimensions, symbols
 *   distinct           attribute                   id
 *   location           see ord_location_form       form, numbers
 */
#ifndef ORD_IR_TERM_H
#define ORD_IR_TERM_H

#include "support/buffer.h"

/* Kinds that occur only inside other terms. */
enum {
    ORD_PART_DIMENSION = ORD_ATTR_DIALECT + 1, /* Integers: position. */
    ORD_PART_SYMBOL,                           /* Integers: position. */
    ORD_PART_CONSTANT,                         /* Integers: value. */
    ORD_PART_OPERATOR, /* One or two operands. Integers: uses a dimension. Text: operator. */
    ORD_PART_TEXT,     /* A run of a dialect body, byte for byte. */
    ORD_PART_ALIAS,    /* A name in a dialect body, with sigil. Children: [what it stands for]. */
    /* The whole body of a defined type or attribute. Children: the parameters. Text: the names of
     * the fields, each ended by ',', or by '*' if its size varies. Integers: is an element. */
    ORD_PART_PARAMETERS
};

typedef enum ord_signedness { ORD_SIGNLESS, ORD_SIGNED, ORD_UNSIGNED } ord_signedness;

typedef enum ord_location_form {
    ORD_LOCATION_UNKNOWN,
    ORD_LOCATION_FILE,     /* Children: file. Numbers: line [column [[end line] end column]]. */
    ORD_LOCATION_NAME,     /* Children: name, [location]. */
    ORD_LOCATION_CALLSITE, /* Children: callee, caller. */
    ORD_LOCATION_FUSED,    /* Children: [metadata], locations. */
    ORD_LOCATION_DIALECT   /* Children: dialect attribute. */
} ord_location_form;

struct ord_term {
    const ord_term *const *children;
    const int64_t *ints;
    const char *text;       /* Ends in NUL, but may hold one too. */
    const int64_t *samples; /* Of an affine expression: its values at some fixed points. */
    uint32_t num_children, num_ints, length;
    uint32_t id;      /* Dense in the module. */
    uint64_t hash;    /* Of the exact contents. */
    uint64_t meaning; /* Like `hash`, but the same for spellings that MLIR takes for one. */
    uint32_t weight;  /* Parts that a check might visit, with sharing expanded; saturates. */
    uint32_t size;    /* Roughly its printed bytes, with sharing expanded; saturates. */
    uint16_t depth;
    uint8_t kind;
};

/* What a term is made from; nothing in it is kept. */
typedef struct ord_term_parts {
    unsigned kind;
    ord_terms children;
    ord_ints ints;
    ord_span text;
} ord_term_parts;

#define ORD_TERMS(...)                                                                             \
    ((ord_terms){(const ord_term *[]){__VA_ARGS__},                                                \
                 sizeof((const ord_term *[]){__VA_ARGS__}) / sizeof(const ord_term *)})
#define ORD_INTS(...)                                                                              \
    ((ord_ints){(int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t)})

const ord_term *ord_term_intern(ord_module *module, const ord_term_parts *parts);
#define ORD_TERM(module, ...) ord_term_intern(module, &(ord_term_parts){__VA_ARGS__})

/* The steps of interning. The hash leaves out the children. */
uint64_t ord_term_hash_own(const ord_term_parts *parts);
void ord_term_set_meaning(ord_module *module, ord_term *term);
/* Of a float, or of dense elements; false if the literal has to be compared as it is spelled. */
bool ord_literal_meaning(const ord_term *term, uint64_t *meaning);
/* A decimal float literal that is no longer than this, whatever the locale. */
enum { ORD_LONGEST_DECIMAL = 80 };
double ord_read_decimal(ord_span text);

bool ord_module_owns(const ord_module *module, const ord_term *term);

static inline ord_span ord_term_span(const ord_term *term)
{
    return (ord_span){term->text, term->length};
}

static inline ord_term_parts ord_term_parts_of(const ord_term *term)
{
    return (ord_term_parts){term->kind,
                            {term->children, term->num_children},
                            {term->ints, term->num_ints},
                            ord_term_span(term)};
}

static inline bool ord_term_is_type(const ord_term *term)
{
    return term->kind <= ORD_TYPE_DIALECT;
}

static inline bool ord_term_is_of_dialect(const ord_term *term)
{
    return term->kind == ORD_TYPE_DIALECT || term->kind == ORD_ATTR_DIALECT;
}

/* ---- Constructors that put a term into its one normal form ---- */

const ord_term *ord_make_integer_type(ord_module *module, size_t width, ord_signedness signedness);
const ord_term *ord_make_index_type(ord_module *module);
const ord_term *ord_make_float_type(ord_module *module, ord_span name); /* NULL if no such type. */
const ord_term *ord_make_function_type(ord_module *module, ord_terms inputs, ord_terms results);
/* Drops an identity layout and memory space 0. `kind` says whether it is ranked. */
const ord_term *ord_make_memref_type(ord_module *module, ord_kind kind, ord_ints shape,
                                     const ord_term *element, const ord_term *layout,
                                     const ord_term *space);
/* The same container around another element; for a scalar, that element. */
const ord_term *ord_make_with_element(ord_module *module, const ord_term *type,
                                      const ord_term *element);

const ord_term *ord_make_string(ord_module *module, ord_span text);
const ord_term *ord_make_symbol_ref(ord_module *module, const ord_term *name);
/* Both wrap `value` to a type of at most 64 bits. */
int64_t ord_type_wrap(const ord_term *type, int64_t value);
const ord_term *ord_make_integer(ord_module *module, const ord_term *type, int64_t value);
const ord_term *ord_make_dense_array(ord_module *module, size_t width, ord_ints values);
/* Sorts the key and value pairs in place. Equal keys end up as neighbours. */
const ord_term *ord_make_dictionary(ord_module *module, const ord_term **pairs, size_t num_pairs);
/* A dictionary, which may be NULL, with the key set; a NULL value removes it. NULL if empty. */
const ord_term *ord_make_dictionary_with(ord_module *module, const ord_term *dictionary,
                                         ord_span key, const ord_term *value);

/* ---- Queries beyond the public ones ---- */

bool ord_type_is_shaped(const ord_term *type);
bool ord_type_is_memref(const ord_term *type);
bool ord_type_is_mappable(const ord_term *type); /* A vector or a tensor. */
bool ord_type_is_scalable(const ord_term *type, size_t dimension);
const ord_term *ord_type_encoding(const ord_term *tensor);
const ord_term *ord_type_layout(const ord_term *memref);
const ord_term *ord_type_memory_space(const ord_term *memref);
size_t ord_ints_num_dynamic(ord_ints ints);
/* The elements of a static shape. It saturates, since a splat may claim any. */
uint64_t ord_ints_product(ord_ints shape);
bool ord_ints_equal(ord_ints a, ord_ints b);
bool ord_attr_is_splat(const ord_term *attr);
/* False for `d0 - d0`, which MLIR folds to a constant. */
bool ord_affine_varies_with_dimensions(const ord_term *expression);
/* It is a dialect's type or attribute, or has one anywhere inside. */
bool ord_term_holds_dialect_term(const ord_term *term);
/* The ORD_PART_PARAMETERS of a defined type or attribute; else NULL. */
const ord_term *ord_term_parameter_list(const ord_term *term);
/* What stands between a dialect term's angle brackets, if it names no alias; else NULL text. */
ord_span ord_term_plain_body(const ord_term *term);

/* If MLIR could not build this type, what it wants instead, with the part at fault; else NULL. */
const char *ord_type_fault(const ord_term *type, const ord_term **part);

#endif
