/* What `verify` says of ideal graphs beyond their diagnostics. */
#ifndef ORD_HARNESS_OUTPUT_PHASES_H
#define ORD_HARNESS_OUTPUT_PHASES_H

#include "input/load.h"
#include "support/map.h"

#include <stdio.h>

/* Set the arena. */
typedef struct ord_phases {
    ord_arena *arena;
    ord_map compilations;
    ORD_VEC(const char *) lines;
    uint64_t num_skipped, num_partial;
    bool last_was_mach;
} ord_phases;

/* Takes in a verified module. A graph of machine nodes gets its skip in the report. With `out`, it
 * tells there of a graph that was skipped or is partial. */
void ord_note_phase(ord_phases *phases, const ord_input *input, FILE *out);

/* A line for each compilation that goes wrong, with the phase in which it first does. */
void ord_show_phases(FILE *out, const ord_phases *phases);

#endif
