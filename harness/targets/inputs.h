/* Running a target on the modules under some paths. Nothing is parsed outside the sandbox, as any
 * of them may be an input that crashes the parser. */
#ifndef ORD_HARNESS_TARGETS_INPUTS_H
#define ORD_HARNESS_TARGETS_INPUTS_H

#include "input/source_file.h"
#include "targets/sandbox.h"

typedef struct ord_origin {
    const char *path;
    size_t index; /* Of the module in its file. */
    uint32_t line;
    bool is_pasted; /* It was picked out of a bug report. */
    ord_span file_text;
    bool is_dumped; /* It is a graph of a dump. */
} ord_origin;

/* Set the arena and the converter. */
typedef struct ord_inputs {
    ord_arena *arena;
    ord_converter converter;
    ORD_VEC(ord_trial) trials;
    ORD_VEC(ord_origin) origins; /* One for each trial. */
    /* For a real verifier, which reads bytecode itself and may crash on it. */
    bool is_verbatim;
    bool had_trouble; /* Something could not be read, and was complained of. */
} ord_inputs;

void ord_inputs_add(ord_inputs *inputs, ord_span text, ord_origin origin);
void ord_inputs_read(ord_inputs *inputs, ord_paths paths);
/* For ordeal's verifier a module in custom syntax is converted and run again, and its trial then
 * holds the new text. */
void ord_inputs_run(ord_inputs *inputs, const ord_sandbox *sandbox);

#endif
