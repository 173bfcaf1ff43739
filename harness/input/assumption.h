/* Path conditions from the command line; docs/reference/specialisation.md has their syntax. */
#ifndef ORD_HARNESS_INPUT_ASSUMPTION_H
#define ORD_HARNESS_INPUT_ASSUMPTION_H

#include "input/load.h"

/* `%r#1`, `^bb2` or `@g`; the first two may end in `:LINE`. */
typedef struct ord_mention {
    const char *spelling; /* NULL if there is no mention. */
    ord_span name;        /* Of a symbol: its bytes, without the `@`. */
    bool is_symbol;
    uint64_t number, line;
} ord_mention;

typedef enum ord_claim_form {
    ORD_CLAIMS_NUMBERS,
    ORD_CLAIMS_SYMBOL,
    ORD_CLAIMS_STRING,
    ORD_CLAIMS_FILE,
    ORD_CLAIMS_UNMODIFIED,
    ORD_CLAIMS_PAIR
} ord_claim_form;

typedef struct ord_assumption_kind {
    const char *name, *op;
    ord_claim_form form;
    bool is_of_memory;
} ord_assumption_kind;

typedef struct ord_assumption {
    const char *text;
    const ord_assumption_kind *kind;
    ORD_VEC(ord_mention) subjects;
    int64_t offset;
    ord_span value; /* Numbers as they are written, or the bytes of a string or a file. */
    ord_mention symbol, verify; /* A pair's `assume` is its symbol. */
    ord_mention function, block;
} ord_assumption;

typedef ORD_VEC(ord_assumption) ord_assumptions;

/* ---- assumption_syntax.c ---- */

/* Returns NULL, or what is wrong. It reads the file of a stream. */
const char *ord_read_assumption(ord_arena *arena, const char *text, ord_assumption *assumption);

/* ---- assumption_names.c ---- */

/* One assumption on its way into one module. */
typedef struct ord_assuming {
    ord_arena *arena;
    const ord_input *input;
    const ord_assumptions *all;
    const ord_assumption *assumption;
    const char *entry;  /* The function that is meant where several could be; or NULL. */
    size_t num_old_ops; /* Those with higher ids come from assumptions. */
    const char *fault;  /* Set by what returns false or NULL. */
    const ord_op *function;
    ord_block *block;     /* NULL without `from`. */
    ord_value **subjects; /* NULL for a global. */
} ord_assuming;

bool ord_assuming_fails(ord_assuming *a, const char *format, ...) ORD_PRINTF(2, 3);
/* A func.func or a memref.global at the top of the module. */
const ord_op *ord_resolve_symbol(ord_assuming *a, ord_span name, bool is_global);
/* Sets the function, the block and the subjects. */
bool ord_resolve_names(ord_assuming *a);
bool ord_region_encloses(const ord_region *region, const ord_block *block);

/* ---- assumption_ops.c ---- */

/* Adds a condition op for each to a valid module, which was loaded with its names. It stops at the
 * first that names what is not there, or that leaves the module invalid, and complains. */
bool ord_insert_assumptions(const ord_input *input, const ord_assumptions *all, const char *entry);

#endif
