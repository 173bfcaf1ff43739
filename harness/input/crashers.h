/* Crashing inputs, wherever they come from: IR files, the output folders of libFuzzer, AFL++ and
 * ordeal, and bug reports in Markdown. */
#ifndef ORD_HARNESS_INPUT_CRASHERS_H
#define ORD_HARNESS_INPUT_CRASHERS_H

#include "system/files.h"

/* Complains of each folder that cannot be read or holds no input, and then returns false. */
bool ord_find_crashers(ord_arena *arena, ord_paths given, ord_paths *found);

typedef ORD_VEC(ord_source) ord_sources;

/* The fenced blocks of a report that may be IR. None if the text has no fence. */
ord_sources ord_fenced_blocks(ord_arena *arena, ord_span text);

#endif
