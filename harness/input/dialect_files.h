/* The files of --dialect. */
#ifndef ORD_HARNESS_INPUT_DIALECT_FILES_H
#define ORD_HARNESS_INPUT_DIALECT_FILES_H

#include "core/mutate.h"
#include "schema/schema.h"
#include "system/files.h"

typedef struct ord_dialect_options {
    ord_paths paths, includes;
    const char *convert_with;
    bool target_is_installed; /* So its definitions are added, if they are there. */
} ord_dialect_options;

/* Checks each by loading it, and hands them on to every context that this process or a child makes
 * later. False, with the faults shown, if one cannot be loaded. */
bool ord_take_dialects(ord_arena *arena, ord_dialect_options options);

/* Those whose ops they define. The installed MLIR counts only if nothing else is named. */
ord_subject ord_given_dialects(void);
/* Those whose definitions came with the installed MLIR. */
ord_subject ord_installed_dialects(void);

/* The schemas and ODS files among them, merged; NULL if there are none. It lasts. */
const ord_schema *ord_harness_schema(void);

/* ` --dialect FILE` for each, as the shell reads it; or "". */
const char *ord_dialect_flags(void);
/* The path of a plugin that only a sanitized program can load, or NULL. */
const char *ord_sanitized_plugin(void);
/* The path of what IRDL and plugins define, as IRDL for a converter; NULL if nothing. */
const char *ord_dialects_as_irdl(void);

#endif
