/* Files and folders. */
#ifndef ORD_HARNESS_SYSTEM_FILES_H
#define ORD_HARNESS_SYSTEM_FILES_H

#include "support/buffer.h"

typedef ord_words ord_paths;

/* "-" is the standard input. Returns NULL, or why the file could not be read. */
const char *ord_read_file(ord_arena *arena, const char *path, ord_span *contents);
/* From the descriptor's start if it can seek, without moving it. */
const char *ord_read_descriptor(ord_arena *arena, int descriptor, ord_span *contents);

/* The file appears whole or not at all. These three die on failure. */
void ord_write_file(const char *path, ord_span contents);
void ord_write_descriptor(int descriptor, ord_span contents, const char *name);
void ord_make_folders(const char *path);

void ord_remove_tree(const char *path);
bool ord_is_folder(const char *path);
bool ord_exists(const char *path);

/* Appends the folder's entries, less hidden ones, sorted by their bytes. False sets errno. */
bool ord_list_folder(ord_arena *arena, const char *folder, ord_paths *paths);

/* The first program of that name on PATH, or NULL. */
const char *ord_find_program(ord_arena *arena, const char *name);

/* A file that the build of that preset, or the installation, has put near this program; or NULL. */
const char *ord_find_beside(ord_arena *arena, const char *preset, const char *name);
/* The paths, with the folder of ordeal's own seeds in place of the word "built-in". */
ord_paths ord_resolve_built_in(ord_arena *arena, ord_paths corpus);

#endif
