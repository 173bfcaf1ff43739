/* Arenas, and the vectors that grow in them.
 *
 * Allocation never returns NULL. When memory runs out the arena calls its `fail` hook, which does
 * not return. ord_try() installs a hook that unwinds, and since everything on the way lives in
 * arenas, nothing leaks. */
#ifndef ORD_SUPPORT_ARENA_H
#define ORD_SUPPORT_ARENA_H

#include "support/asan.h"

#include <ordeal/ir.h>
#include <string.h>

#define ORD_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define ORD_MIN(a, b) ((a) < (b) ? (a) : (b))
#define ORD_MAX(a, b) ((a) > (b) ? (a) : (b))

/* For the few paths that every op or token takes: always in its caller, and never. */
#define ORD_INLINE static inline __attribute__((always_inline))
#define ORD_APART __attribute__((noinline))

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
    ord_chunk *saved;  /* The latest that ord_arena_restore() must find in its place. */
    bool downward;     /* Hand out falling addresses, to expose code that orders by address. */
    ord_escape escape;
} ord_arena;

enum {
    ORD_ARENA_ALIGNMENT = 8,
    /* Anything this large has a chunk to itself, so that it can grow in place. */
    ORD_ARENA_LARGE = 8 << 10
};

void *ord_arena_take_slowly(ord_arena *arena, size_t count, size_t size);

/* Not zeroed. A sanitizer must be told of every allocation. */
static inline void *ord_arena_take(ord_arena *arena, size_t count, size_t size)
{
#if !defined(ORD_ASAN) && !defined(ORD_MSAN)
    size_t padded = (count * size + ORD_ARENA_ALIGNMENT - 1) & ~(size_t)(ORD_ARENA_ALIGNMENT - 1);
    if ((count | size) < ORD_ARENA_LARGE && padded < ORD_ARENA_LARGE &&
        padded < (uintptr_t)arena->high - (uintptr_t)arena->low)
        return arena->downward ? arena->high -= padded : (arena->low += padded) - padded;
#endif
    return ord_arena_take_slowly(arena, count, size);
}

/* Zeroed. */
static inline void *ord_arena_alloc(ord_arena *arena, size_t count, size_t size)
{
    void *items = ord_arena_take(arena, count, size);
    return memset(items, 0, count * size);
}

/* Gives an empty arena some room of the caller's to use up first, which spares small jobs malloc().
 */
typedef struct ord_room {
    uint64_t words[ORD_ARENA_LARGE / sizeof(uint64_t)];
} ord_room;

static inline void ord_arena_lend(ord_arena *arena, ord_room *room)
{
#if !defined(ORD_ASAN) && !defined(ORD_MSAN)
    arena->low = (char *)room;
    arena->high = (char *)(room + 1);
#endif
    (void)arena, (void)room;
}

void *ord_arena_copy(ord_arena *arena, const void *items, size_t count, size_t size);
char *ord_arena_text(ord_arena *arena, const char *text, size_t length); /* Adds the NUL. */
void ord_arena_release(ord_arena *arena); /* Frees everything; the arena stays usable. */

#define ORD_NEW(arena, type, count) ((type *)ord_arena_alloc(arena, count, sizeof(type)))

/* The contents of an arena at one time, kept in another. The arena can go back to them any number
 * of times, until it is released; what was allocated since is then freed. */
typedef struct ord_snapshot {
    ord_arena arena;
    const char *bytes;
} ord_snapshot;

ord_snapshot ord_arena_save(ord_arena *arena, ord_arena *into);
void ord_arena_restore(ord_arena *arena, const ord_snapshot *snapshot);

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
