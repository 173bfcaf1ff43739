/* Property tests of the library's API. Each reads bytes as a series of calls, makes them, and holds
 * every result against a simple model. On a difference it says what it was, and aborts. */
#ifndef ORD_HARNESS_MODELS_MODEL_H
#define ORD_HARNESS_MODELS_MODEL_H

#include "core/random.h"
#include "registry/registry.h"

/* What the runs have come to, so that a test can tell that they did something. */
typedef struct ord_model_tally {
    uint64_t loads, refused_loads, reloads, attachments, builds, refused_builds, verdicts,
        refused_modules, rewrites;
    uint64_t fired_rules; /* A bit for each. */
} ord_model_tally;

/* Define, load, reload, attach, build, verify and destroy, in any order. */
void ord_model_lifecycle(const uint8_t *data, size_t size, ord_model_tally *tally);
/* A graph of traits: whether it registers, and the order oracle on modules in which checks fail. */
void ord_model_traits(const uint8_t *data, size_t size, ord_model_tally *tally);
/* A graph and its mutants under the optimiser: it ends at a fixed point, and breaks nothing. */
void ord_model_rewrites(const uint8_t *data, size_t size, ord_model_tally *tally);
/* A pattern: whether it registers as an invariant, and where it fails in small graphs. */
void ord_model_patterns(const uint8_t *data, size_t size, ord_model_tally *tally);
/* The effects that a transform op must declare; and a script, which leaves its payload valid. */
void ord_model_transforms(const uint8_t *data, size_t size, ord_model_tally *tally);
/* For these two the bytes are a dump. Each graph must be of sound ops and survive printing, however
 * the dump is cut into pieces, cut short, or set among other lines. */
void ord_model_igv(const uint8_t *data, size_t size, ord_model_tally *tally);
void ord_model_print_ideal(const uint8_t *data, size_t size, ord_model_tally *tally);

/* ---- model.c ---- */

/* The built-in dialects, kept for all runs. */
const ord_context *ord_model_context(void);

typedef struct ord_tape {
    const uint8_t *data;
    size_t size;
} ord_tape;

/* Past its end, a tape reads as zeros. */
size_t ord_tape_below(ord_tape *tape, size_t bound);
ord_random ord_tape_random(ord_tape *tape);

_Noreturn void ord_model_differs(const ord_report *report, const char *format, ...)
    ORD_PRINTF(2, 3);
#define ORD_MODEL_EXPECT(holds, ...) ((holds) ? (void)0 : ord_model_differs(__VA_ARGS__))
/* Does the report hold just one diagnostic, with that code and those words? */
bool ord_report_says(const ord_report *report, const char *code, const char *words);

/* ---- rebuild.c ---- */

/* Builds a twin of a valid op from its named accessors, after a call that must be refused, and
 * compares the two. The twin is then erased. */
void ord_model_rebuild(ord_module *module, const ord_op *op, ord_random *random,
                       ord_model_tally *tally);

#endif
