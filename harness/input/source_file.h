/* From paths to the text of modules, before any parsing. An importer for another format joins the
 * table in source_file.c, and gives its modules in generic syntax. */
#ifndef ORD_HARNESS_INPUT_SOURCE_FILE_H
#define ORD_HARNESS_INPUT_SOURCE_FILE_H

#include "input/convert.h"
#include "system/files.h"

typedef struct ord_source_file {
    const char *path;
    ord_span text; /* As UTF-8. Empty unless the file is itself MLIR text. */
    ORD_VEC(ord_source) modules;
} ord_source_file;

/* The given files, and the IR files under the given folders. Complains of each folder that cannot
 * be read or holds no IR, and then returns false. */
bool ord_find_inputs(ord_arena *arena, ord_paths given, ord_paths *found);

/* Complains and returns false if the file cannot be read. Line ends become LF, except in
 * UTF-8 with `keeps_returns`. With no converter, bytecode stays as it is. */
bool ord_read_source_file(ord_converter *converter, ord_arena *arena, const char *path,
                          bool keeps_returns, ord_source_file *file);

#endif
