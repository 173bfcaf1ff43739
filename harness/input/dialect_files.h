/* The files of --dialect. */
#ifndef ORD_HARNESS_INPUT_DIALECT_FILES_H
#define ORD_HARNESS_INPUT_DIALECT_FILES_H

#include "system/files.h"

/* Checks each by loading it, and hands them on to every context that this process or a child makes
 * later. False, with the faults shown, if one cannot be loaded. */
bool ord_take_dialects(ord_arena *arena, ord_paths paths, const char *convert_with);

/* ` --dialect FILE` for each, as the shell reads it; or "". */
const char *ord_dialect_flags(void);
/* The path of a plugin that only a sanitized program can load, or NULL. */
const char *ord_sanitized_plugin(void);
/* The path of all that they define, as IRDL for a converter; NULL if there are none. */
const char *ord_dialects_as_irdl(void);

#endif
