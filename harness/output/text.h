/* Diagnostics, skips and traces for people. */
#ifndef ORD_HARNESS_OUTPUT_TEXT_H
#define ORD_HARNESS_OUTPUT_TEXT_H

#include "input/load.h"
#include "output/cases.h"
#include "verify/trace.h"

#include <stdio.h>

ord_write_fn ord_write_to_file; /* Its user is the FILE. */

void ord_show_report(FILE *out, const ord_input *input);
/* Adds a failed case for each diagnostic, with what ord_show_report() says of it as the log. The
 * suite, the path and the start of the name are those of `module`. */
void ord_add_diagnostic_cases(ord_arena *arena, ord_cases *cases, ord_case module,
                              const ord_input *input);
void ord_show_trace(FILE *out, const ord_input *input, const ord_trace *trace);

/* Does the event say how a check came out? Traces show only those. */
bool ord_event_is_shown(const ord_event *event);
const char *ord_outcome_name(ord_outcome outcome);

/* "1 module", "2 modules". */
const char *ord_plural(ord_arena *arena, uint64_t count, const char *noun);

#endif
