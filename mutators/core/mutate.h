/* Making mutants and generating modules: text in, text with a claim out. */
#ifndef ORD_MUTATORS_CORE_MUTATE_H
#define ORD_MUTATORS_CORE_MUTATE_H

#include "core/claim.h"
#include "core/random.h"
#include "ir/ir.h"

typedef struct ord_mutation ord_mutation;

typedef enum ord_family {
    ORD_BREAKS,   /* One rule, and says which. */
    ORD_COMBINES, /* Several of those at once. */
    ORD_KEEPS,    /* The module stays valid. */
    ORD_EXPLORES, /* No claim. The only family that is given invalid modules. */
    ORD_NUM_FAMILIES
} ord_family;

/* The ops that a fault damages, or needs sound in order to be reported. Faults whose reaches do
 * not meet are independent. */
typedef enum ord_reach {
    ORD_REACHES_ALL, /* It is never combined. */
    ORD_REACHES_OP,
    ORD_REACHES_FAMILY,    /* And its parent, the op before it, and the parent's terminators. */
    ORD_REACHES_INSIDE,    /* And everything in it. */
    ORD_REACHES_TABLE,     /* And its symbol table, and the symbol that it uses. */
    ORD_REACHES_ISOLATION, /* And the isolated op around it. */
} ord_reach;

typedef struct ord_mutator {
    const char *name, *summary;
    bool (*applies)(const ord_mutation *m, const ord_op *op);
    /* May give up, but only before it has changed anything. */
    bool (*apply)(ord_mutation *m, ord_op *op);
    ord_reach reach;
    ord_family family;
    bool is_rare; /* Drawn less often, as its mutants never reach the verifier. */
    /* If set, in how many ways it can break an op to which it applies. */
    size_t (*variants)(const ord_op *op);
} ord_mutator;

size_t ord_num_mutators(void);
const ord_mutator *ord_mutator_at(size_t index);
const ord_mutator *ord_mutator_named(const char *name); /* NULL if there is none. */
typedef ORD_VEC(const ord_mutator *) ord_mutators;
ord_mutators ord_mutators_of(ord_arena *arena, ord_family family, bool with_rare);
const char *ord_family_name(ord_family family);

/* The dialects whose ops are the subject. None means all. */
typedef struct ord_subject {
    const char *const *dialects;
    size_t count;
} ord_subject;

bool ord_subject_has(ord_subject subject, const char *op_name);

/* A parent that stays parsed, so that a row of requests with the same one pays for it once. */
typedef struct ord_kept_parent ord_kept_parent;
ord_kept_parent *ord_kept_parent_create(void); /* NULL without memory. */
void ord_kept_parent_destroy(ord_kept_parent *kept);

typedef struct ord_request {
    const ord_context *context;
    ord_span parent;
    ord_span donor; /* For splices; the parent if empty. */
    ord_random random;
    ord_subject subject;
    const ord_mutator *mutator; /* NULL to draw one. */
    const char *op_name;        /* NULL for any op. */
    size_t variant;             /* Of that mutator at that op, from 1; or 0 to draw one. */
    bool is_runnable;           /* For the generator: a program that ends, and can be compared. */
    bool *is_parent_valid;      /* If given, it is told. */
    ord_kept_parent *kept;      /* Or NULL. It changes no result. */
} ord_request;

typedef enum ord_mutant_status {
    ORD_MUTANT_MADE,
    ORD_MUTANT_NO_SITE,
    ORD_MUTANT_NO_PARENT, /* It does not parse. */
    ORD_MUTANT_NO_MEMORY
} ord_mutant_status;

/* These replace the contents of `out`. The same request gives the same bytes. */
ord_mutant_status ord_mutate(const ord_request *request, ord_buffer *out);
/* Uses the context, the random stream, the subject and the op, which must be a loaded one. The
 * module claims to be valid unless it holds an op with checks of its own. */
ord_mutant_status ord_generate(const ord_request *request, ord_buffer *out);
/* Do the runnable programs have ops of this subject? */
bool ord_programs_serve(ord_subject subject);
/* Should the next input be generated, to keep up the share of valid programs with conditions? It
 * draws only if the subject names that dialect. */
bool ord_wants_fresh_conditions(ord_subject subject, ord_random *random);
/* What some stage of `specialise` makes of a valid parent with conditions. The pass is not guarded
 * here, so the parent must have passed the oracles. */
ord_mutant_status ord_specialise_parent(const ord_request *request, ord_buffer *out);

/* Calls `visit` for each pair of an op in the parent and a fault, or an edit with variants, that
 * applies. */
typedef void ord_site_fn(void *user, const ord_op *op, const ord_mutator *mutator);
ord_mutant_status ord_each_site(const ord_request *request, ord_site_fn *visit, void *user);

/* Edits the parent's tokens, which may be in any syntax, near the op if the request names one. */
ord_mutant_status ord_mutate_text(const ord_request *request, ord_buffer *out);

/* How much goes with an op, beyond what it holds and the symbols that it uses. */
typedef enum ord_breadth {
    ORD_OP_ALONE,    /* Its operands come from a cast. */
    ORD_OP_IN_PLACE, /* The ops around it with their terminators, and its operands' definers. */
    ORD_WHOLE_UNIT,  /* All of the function, or whatever holds it at the top of the module. */
    ORD_WHOLE_MODULE
} ord_breadth;

typedef struct ord_slicing {
    size_t op; /* Its place in program order, where the root is 0. */
    ord_breadth breadth;
    bool folds_properties; /* Into the attribute dictionary, for MLIR 16 and older. */
    size_t chain;          /* This many definers stay too, going back through first operands. */
} ord_slicing;

/* Cuts the parent down to one op and what it needs. The result may or may not be valid. */
ord_mutant_status ord_slice_module(const ord_request *request, ord_slicing slicing,
                                   ord_buffer *out);

/* One step towards a smaller module that still parses, without a claim. Steps count from 0, with
 * the largest cuts first; past the last there is no site. A step may give the text back as long. */
ord_mutant_status ord_shrink(const ord_context *context, ord_span text, size_t step,
                             ord_buffer *out);

/* Tokens for byte-level fuzzers, in the format of libFuzzer and AFL++. */
void ord_write_dictionary(const ord_context *context, ord_buffer *out);

#endif
