/* Results as JSON, through Jansson. */
#ifndef ORD_HARNESS_OUTPUT_JSON_H
#define ORD_HARNESS_OUTPUT_JSON_H

#include "input/load.h"
#include "verify/trace.h"

#include <jansson.h>

/* JSON must be UTF-8 and file names need not be; other text has its high bytes escaped. */
json_t *ord_json_text(const char *text);

json_t *ord_json_diagnostic(const ord_diagnostic *diagnostic);
/* The object that `verify` gives for a module. The trace may be NULL. */
json_t *ord_json_verdict(const ord_input *input, bool ok, const ord_trace *trace);

/* All take over the reference. */
void ord_json_print_line(json_t *value);
void ord_json_write_file(const char *path, json_t *value);
void ord_json_write_compact_file(const char *path, json_t *value);

#endif
