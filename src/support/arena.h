/* Arenas, and the vectors that grow in them.
 *
 * Allocation never returns NULL. When memory runs out the arena calls its `fail` hook, which does
 * not return. ord_try() installs a hook that unwinds, and since everything on the way lives in
 * arenas, nothing leaks. */
#ifndef ORD_SUPPORT_ARENA_H
#define ORD_SUPPORT_ARENA_H

#include <ordeal/ir.h>

#define ORD_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define ORD_MIN(a, b) ((a) < (b) ? (a) : (b))
#define ORD_MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct ord_chunk ord_chunk;

typedef struct ord_escape {
    void (*fail)(void *data, ord_status status);
    void *data;
} ord_escape;

/* All zero is an empty arena. */
typedef struct ord_arena {
    ord_chunk *chunks;
    char *low, *high;  /* The free part of the chunk in use. */
    size_t chunk_size; /* Of the latest. Set it low in a new arena that will hold little. */
    bool downward;     /* Hand out falling addresses, to expose code that orders by address. */
    ord_escape escape;
} ord_arena;

void *ord_arena_alloc(ord_arena *arena, size_t count, size_t size); /* Zeroed. */
void *ord_arena_copy(ord_arena *arena, const void *items, size_t count, size_t size);
char *ord_arena_text(ord_arena *arena, const char *text, size_t length); /* Adds the NUL. */
void ord_arena_release(ord_arena *arena); /* Frees everything; the arena stays usable. */

#define ORD_NEW(arena, type, count) ((type *)ord_arena_alloc(arena, count, sizeof(type)))

/* Runs `body`. A failure in any of the arenas, or ord_arena_raise(), ends it with that status. */
enum { ORD_TRY_ARENAS = 3 };
ord_status ord_try(ord_arena *const arenas[ORD_TRY_ARENAS], void (*body)(void *), void *data);
_Noreturn void ord_arena_raise(ord_arena *arena, ord_status status);

/* Returns storage for at least `needed` items that starts with the old ones. */
void *ord_arena_grow(ord_arena *arena, void *items, size_t *capacity, size_t needed, size_t size);

#define ORD_VEC(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define ORD_RESERVE(arena, vec, extra)                                                             \
    ((vec).count + (extra) > (vec).capacity                                                        \
         ? (void)((vec).items = ord_arena_grow(arena, (vec).items, &(vec).capacity,                \
                                               (vec).count + (extra), sizeof *(vec).items))        \
         : (void)0)

/* The pushed value must not itself push on `vec`. */
#define ORD_PUSH(arena, vec, ...)                                                                  \
    (ORD_RESERVE(arena, vec, 1), (vec).items[(vec).count] = __VA_ARGS__, (void)(vec).count++)

#endif
