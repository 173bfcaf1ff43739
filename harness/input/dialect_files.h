/* The files of --dialect. */
#ifndef ORD_HARNESS_INPUT_DIALECT_FILES_H
#define ORD_HARNESS_INPUT_DIALECT_FILES_H

#include "system/files.h"

/* Checks each by loading it, and hands them on to every context that this process or a child makes
 * later. False, with the faults shown, if one cannot be loaded. */
bool ord_take_dialects(ord_arena *arena, ord_paths paths, const char *convert_with);

/* ` --dialect FILE` for each, as the shell reads it; or "". */
const char *ord_dialect_flags(void);

#endif
