/* From paths to the text of modules, before any parsing. */
#ifndef ORD_HARNESS_INPUT_SOURCE_FILE_H
#define ORD_HARNESS_INPUT_SOURCE_FILE_H

#include "input/convert.h"
#include "system/files.h"
#include "system/stream.h"

typedef struct ord_source_file {
    const char *path;
    ord_span text; /* As UTF-8. Empty unless the file is itself MLIR text, or a log. */
    ORD_VEC(ord_source) modules;
    bool is_dump;    /* It has no modules, and must go to dumps.h: as `text`, or else */
    ord_stream *xml; /* from this, which is open. */
} ord_source_file;

/* The given files, and the IR files under the given folders. Complains of each folder that cannot
 * be read or holds no IR, and then returns false. */
bool ord_find_inputs(ord_arena *arena, ord_paths given, ord_paths *found);

/* Complains and returns false if the file cannot be read. Line ends become LF, except in
 * UTF-8 with `keeps_returns`. With no converter, bytecode stays as it is. */
bool ord_read_source_file(ord_converter *converter, ord_arena *arena, const char *path,
                          bool keeps_returns, ord_source_file *file);

#endif
