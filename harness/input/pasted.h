/* The IR in a bug report. */
#ifndef ORD_HARNESS_INPUT_PASTED_H
#define ORD_HARNESS_INPUT_PASTED_H

#include "support/buffer.h"

typedef ORD_VEC(ord_source) ord_sources;

/* The modules in its fenced blocks; or, in a .md or .txt file with none, among its prose. None if
 * the file is no report. */
ord_sources ord_pasted_modules(ord_arena *arena, const char *path, ord_span text);

#endif
