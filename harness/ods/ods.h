/* From ODS files to a stored schema. */
#ifndef ORD_HARNESS_ODS_ODS_H
#define ORD_HARNESS_ODS_ODS_H

#include "system/files.h"

/* As a path, this stands for the definitions of the installed MLIR. */
#define ORD_INSTALLED_ODS "mlir"
#define ORD_TBLGEN_VARIABLE "ORDEAL_TBLGEN"

/* ---- installation.c: each gives NULL if there is none ---- */

const char *ord_find_tblgen(ord_arena *arena);
/* The folder with mlir/IR/OpBase.td, of the worker's MLIR or else beside tblgen. */
const char *ord_installed_includes(ord_arena *arena);

/* ---- sources.c ---- */

/* A file to give to tblgen, and the folders in which it will find its includes. */
typedef struct ord_ods_root {
    const char *path;
    ord_paths folders;
} ord_ods_root;

typedef struct ord_ods_sources {
    ORD_VEC(ord_ods_root) roots;
    ord_paths cpp_ops; /* Names, perhaps repeated. */
    uint64_t hash;     /* Of the text of all that tblgen will read. */
} ord_ods_sources;

/* A .td file, a folder that has one, or ORD_INSTALLED_ODS. */
bool ord_is_ods(const char *path);
/* Returns NULL, or a message. */
const char *ord_find_sources(ord_arena *arena, ord_paths paths, ord_paths includes,
                             ord_ods_sources *sources);

/* ---- headers.c ---- */

/* The names of the ops that the header of the same stem writes out by hand. */
ord_paths ord_find_cpp_ops(ord_arena *arena, const char *td_path);

/* ---- tblgen.c ---- */

/* From the cache, if that has it. Returns NULL, or a message. */
const char *ord_schema_from_ods(ord_arena *arena, ord_paths paths, ord_paths includes,
                                ord_span *schema);

/* ---- cache.c: neither fails, as a cache that cannot be used is only slow ---- */

bool ord_cache_read(ord_arena *arena, uint64_t key, ord_span *text);
void ord_cache_write(ord_arena *arena, uint64_t key, ord_span text);

#endif
