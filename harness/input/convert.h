/* Turning custom syntax and bytecode into generic syntax, through an `*-opt` tool. */
#ifndef ORD_HARNESS_INPUT_CONVERT_H
#define ORD_HARNESS_INPUT_CONVERT_H

#include "system/ending.h"

#define ORD_CONVERT_COMMAND "mlir-opt --allow-unregistered-dialect --mlir-print-op-generic"

#define ORD_BYTECODE_MAGIC "ML\xEFR"

static inline bool ord_is_bytecode(ord_span bytes)
{
    return ord_span_starts(bytes, ORD_BYTECODE_MAGIC);
}

/* Set the arena, and the command if the user gave one. */
typedef struct ord_converter {
    ord_arena *arena;
    const char *command; /* For the shell. */
    ord_limits limits;   /* Zero for ample ones. The time grows with the input. */
    ord_watch watch;
    bool searched, probed;
    /* What the probe found: older tools and wrappers refuse or ignore some of our flags. */
    size_t flags_given_up;
    bool cannot_split;
    const char *cannot_start;       /* The shell's reason. */
    struct ord_converter *informed; /* The same tool, with the user's dialects; or NULL. */
} ord_converter;

typedef enum ord_conversion_result {
    ORD_CONVERTED,
    ORD_REFUSED, /* The input is wrong; `text` is the tool's first error. */
    ORD_CONVERTER_MISSING,
    ORD_CONVERTER_FAILED /* `text` says how. */
} ord_conversion_result;

typedef struct ord_conversion {
    ord_source source; /* The caller sets this. */
    ord_conversion_result result;
    ord_span text;
    ord_position at;     /* Of the error, in the caller's lines. */
    uint32_t batch_line; /* The line on which the tool saw it start. */
} ord_conversion;

/* Converts text modules in as few runs of the tool as it allows; bytecode must come alone. With
 * `locations` every op gets one. The results are in `arena`. */
void ord_convert(ord_converter *converter, ord_arena *arena, ord_conversion *items, size_t count,
                 bool locations);

/* Whether a refused module may be sound, in a dialect that this tool was built without. */
bool ord_conversion_lacks_dialect(const ord_conversion *item);

/* If the tool's position is within the item that it was given, moves it to the caller's lines. */
bool ord_conversion_locate(const ord_conversion *item, ord_span file, ord_position *at);

#endif
