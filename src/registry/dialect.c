/* The life of a dialect's handle. */
#include "registry/registry.h"

#include <stdlib.h>

ord_dialect *ord_dialect_create_empty(void)
{
    ord_dialect *dialect = calloc(1, sizeof *dialect);
    if (dialect) {
        atomic_init(&dialect->refs, 1);
        dialect->positions = (ord_map){.arena = &dialect->arena, .copy_keys = true};
    }
    return dialect;
}

static void make_room(void *data)
{
    ord_dialect *dialect = data;
    ORD_RESERVE(&dialect->arena, dialect->defs, 1);
}

ord_dialect *ord_dialect_create(const ord_dialect_def *def)
{
    ord_dialect *dialect = ord_dialect_create_empty();
    if (dialect &&
        ord_try((ord_arena *[]){&dialect->arena, NULL, NULL}, make_room, dialect) == ORD_OK) {
        dialect->defs.items[dialect->defs.count++] = def;
        return dialect;
    }
    ord_dialect_destroy(dialect);
    return NULL;
}

void ord_dialect_destroy(ord_dialect *dialect)
{
    if (!dialect || --dialect->refs)
        return;
    ord_arena_release(&dialect->arena);
    free(dialect);
}
