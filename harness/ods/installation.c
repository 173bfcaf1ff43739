/* Finding llvm-tblgen and MLIR's own definitions. */
#include "ods/ods.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* The build sets this where it makes the MLIR worker. */
#ifndef ORD_MLIR_PREFIX
#define ORD_MLIR_PREFIX ""
#endif

enum { OLDEST_LLVM = 16, NEWEST_LLVM = 40 };

static const char *program_at(const char *path)
{
    return access(path, X_OK) == 0 && !ord_is_folder(path) ? path : NULL;
}

static const char *includes_under(ord_arena *arena, const char *prefix)
{
    return *prefix && ord_exists(ord_format(arena, "%s/include/mlir/IR/OpBase.td", prefix))
               ? ord_format(arena, "%s/include", prefix)
               : NULL;
}

static const char *includes_beside(ord_arena *arena, const char *tblgen)
{
    char prefix[PATH_MAX];
    if (!tblgen || !realpath(tblgen, prefix))
        return NULL;
    for (int up = 0; up < 2 && strrchr(prefix, '/'); up++)
        *strrchr(prefix, '/') = '\0';
    return includes_under(arena, prefix);
}

const char *ord_find_tblgen(ord_arena *arena)
{
    const char *chosen = getenv(ORD_TBLGEN_VARIABLE);
    if (chosen && *chosen)
        return strchr(chosen, '/') ? program_at(chosen) : ord_find_program(arena, chosen);
    if (*ORD_MLIR_PREFIX && program_at(ORD_MLIR_PREFIX "/bin/llvm-tblgen"))
        return ORD_MLIR_PREFIX "/bin/llvm-tblgen";
    /* A distribution's default LLVM is often older than its MLIR. */
    const char *first = ord_find_program(arena, "llvm-tblgen"), *next = first;
    for (int version = NEWEST_LLVM; !includes_beside(arena, next); version--) {
        if (version < OLDEST_LLVM)
            return first;
        next = ord_find_program(arena, ord_format(arena, "llvm-tblgen-%d", version));
        first = first ? first : next;
    }
    return next;
}

const char *ord_installed_includes(ord_arena *arena)
{
    const char *found = includes_under(arena, ORD_MLIR_PREFIX);
    return found ? found : includes_beside(arena, ord_find_tblgen(arena));
}
