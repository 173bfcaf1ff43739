/* What the specialiser knows of values and of memory. */
#ifndef ORD_SPECIALISE_KNOWN_H
#define ORD_SPECIALISE_KNOWN_H

#include "spec/spec.h"

typedef enum ord_thing_kind {
    ORD_ANY_MEMORY,     /* It may overlap any that is not private. */
    ORD_FRESH_MEMORY,   /* Allocated here. */
    ORD_PRIVATE_MEMORY, /* Allocated here, and reached through one value alone. */
    ORD_GLOBAL_MEMORY,
    ORD_A_STREAM,
    ORD_A_CHECK
} ord_thing_kind;

/* Something of a run that has a name while specialising: a global, or the latest outcome of one op
 * or argument in one variant of its block. What is known on every path into that variant cannot
 * mention it, as the first arrival did not, so a name never means an earlier outcome. */
typedef struct ord_thing {
    ord_thing_kind kind;
    uint64_t serial;
    const ord_op *op;             /* The global, or the stream's condition. */
    const ord_contents *constant; /* What a constant global holds. */
    bool is_literal;              /* This global may be got at the entry, needed or not. */
    size_t id;                    /* Of a check, once it is emitted. */
} ord_thing;

typedef enum ord_known_kind {
    ORD_NOT_KNOWN,
    ORD_KNOWN_NUMBER, /* Never a NaN, whose bits are left open. With a function, its address. */
    ORD_KNOWN_FUNCTION,
    ORD_KNOWN_MEMORY,
    ORD_KNOWN_STREAM /* A descriptor. */
} ord_known_kind;

typedef struct ord_known {
    ord_known_kind kind;
    uint64_t bits;
    const ord_op *function;
    const ord_thing *thing;
    const ord_thing *basis; /* A check that it rests on, and that every path here has passed. */
} ord_known;

static inline bool ord_known_equal(const ord_known *a, const ord_known *b)
{
    return a->kind == b->kind && a->bits == b->bits && a->function == b->function &&
           a->thing == b->thing;
}

/* Nothing for a NaN, or a type that holds no number. */
ord_known ord_known_number(const ord_term *type, uint64_t bits);
/* The same, resting also on that check, which may be NULL. */
ord_known ord_resting_on(ord_known known, const ord_thing *check);
/* Keeps what both have. Returns whether that changed it. */
bool ord_known_join(ord_known *into, const ord_known *with);
uint64_t ord_known_hash(const ord_known *known, uint64_t seed);
/* Can an op with no operands give it, as that type? */
bool ord_is_literal(const ord_known *known, const ord_term *type);

/* ---- Memory ---- */

/* Beyond this many, a new fact is not kept. */
enum { ORD_MOST_FACTS = 256 };

/* The elements of `thing` from `start` to before `end`. A stream has one: its position. */
typedef struct ord_memory_fact {
    const ord_thing *thing;
    uint64_t start, end;
    ord_known value;              /* Only its basis, if there are contents. */
    const ord_contents *contents; /* Or NULL. Their first is the element at `origin`. */
    uint64_t origin;
    bool is_tentative; /* Another thread may have written there. */
} ord_memory_fact;

/* Disjoint, and in order. Those that are added to have room for ORD_MOST_FACTS. */
typedef struct ord_facts {
    ord_memory_fact *items;
    size_t count;
} ord_facts;

bool ord_may_overlap(const ord_thing *a, const ord_thing *b);
ord_known ord_fact_element(const ord_memory_fact *fact, uint64_t offset, const ord_term *type);

/* The place of the first fact that ends after that element. */
size_t ord_facts_search(const ord_facts *facts, const ord_thing *thing, uint64_t offset);
const ord_memory_fact *ord_facts_find(const ord_facts *facts, const ord_thing *thing,
                                      uint64_t offset);
void ord_facts_forget(ord_facts *facts, const ord_thing *thing, uint64_t start, uint64_t end);
/* It takes the place of what was known there. */
void ord_facts_learn(ord_facts *facts, ord_memory_fact fact);
typedef bool ord_thing_test(const ord_thing *thing, const void *data);
void ord_facts_forget_if(ord_facts *facts, ord_thing_test *test, const void *data);
bool ord_facts_equal(const ord_facts *left, const ord_facts *right);
/* Fills `both` with what the two share. */
void ord_facts_join(const ord_facts *old, const ord_facts *with, ord_facts *both);
uint64_t ord_facts_hash(const ord_facts *facts, bool only_of_streams, uint64_t seed);

#endif
