/* Bump allocation in chunks, with unwinding when memory runs out. */
#include "support/arena.h"
#include "support/asan.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

/* Under ASan every allocation keeps a poisoned gap, so an overrun inside a chunk is caught. */
#ifdef ORD_ASAN
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#elif defined(ORD_MSAN)
/* Under MSan, what is given up or handed out counts as never written, whatever it held before. */
#include <sanitizer/msan_interface.h>
#define ASAN_POISON_MEMORY_REGION(at, size) __msan_allocated_memory(at, size)
#define ASAN_UNPOISON_MEMORY_REGION(at, size) __msan_allocated_memory(at, size)
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(at, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(at, size) ((void)0)
enum { GAP = 0 };
#endif

enum {
    ALIGNMENT = 8,
    FIRST_CHUNK = 16 << 10,
    LAST_CHUNK = 1 << 20,
    /* Anything this large has a chunk to itself, so that it can grow in place. */
    LARGE = 8 << 10
};

struct ord_chunk {
    ord_chunk *previous, *next;
};

_Noreturn void ord_arena_raise(ord_arena *arena, ord_status status)
{
    if (arena->escape.fail)
        arena->escape.fail(arena->escape.data, status);
    abort();
}

static size_t total_size(ord_arena *arena, size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 4)
        ord_arena_raise(arena, ORD_NO_MEMORY);
    return total;
}

static char *add_chunk(ord_arena *arena, size_t size)
{
    ord_chunk *chunk = malloc(sizeof *chunk + size);
    if (!chunk)
        ord_arena_raise(arena, ORD_NO_MEMORY);
    *chunk = (ord_chunk){.next = arena->chunks};
    if (chunk->next)
        chunk->next->previous = chunk;
    arena->chunks = chunk;
    return (char *)(chunk + 1);
}

static void *resize_chunk(ord_arena *arena, void *items, size_t size)
{
    ord_chunk *chunk = realloc((ord_chunk *)items - 1, sizeof *chunk + size);
    if (!chunk)
        ord_arena_raise(arena, ORD_NO_MEMORY);
    *(chunk->previous ? &chunk->previous->next : &arena->chunks) = chunk;
    if (chunk->next)
        chunk->next->previous = chunk;
    return chunk + 1;
}

static void *take(ord_arena *arena, size_t size)
{
    if (size >= LARGE)
        return add_chunk(arena, size);
    size_t padded = (size + GAP + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (!arena->low || padded > (size_t)(arena->high - arena->low)) {
        size_t next = arena->chunk_size ? ORD_MIN(2 * arena->chunk_size, LAST_CHUNK) : FIRST_CHUNK;
        next = ORD_MAX(next, padded);
        arena->low = add_chunk(arena, next);
        arena->high = arena->low + next;
        arena->chunk_size = next;
        ASAN_POISON_MEMORY_REGION(arena->low, next);
    }
    char *at = arena->low;
    if (arena->downward)
        at = arena->high -= padded;
    else
        arena->low += padded;
    ASAN_UNPOISON_MEMORY_REGION(at, size);
    return at;
}

void *ord_arena_alloc(ord_arena *arena, size_t count, size_t size)
{
    size_t total = total_size(arena, count, size);
    return memset(take(arena, total), 0, total);
}

void *ord_arena_copy(ord_arena *arena, const void *items, size_t count, size_t size)
{
    size_t total = total_size(arena, count, size);
    void *copy = take(arena, total);
    return total ? memcpy(copy, items, total) : copy;
}

char *ord_arena_text(ord_arena *arena, const char *text, size_t length)
{
    char *copy = take(arena, total_size(arena, length, 1) + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

void *ord_arena_grow(ord_arena *arena, void *items, size_t *capacity, size_t needed, size_t size)
{
    size_t old_size = *capacity * size;
    size_t wanted = ORD_MAX(ORD_MAX(needed, 2 * *capacity), 16);
    size_t new_size = total_size(arena, wanted, size);
    void *grown;
    if (old_size >= LARGE) {
        grown = resize_chunk(arena, items, new_size);
    } else {
        grown = take(arena, new_size);
        if (old_size)
            memcpy(grown, items, old_size);
        ASAN_POISON_MEMORY_REGION(items, old_size);
    }
    *capacity = wanted;
    return grown;
}

void ord_arena_release(ord_arena *arena)
{
    for (ord_chunk *chunk = arena->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk);
    }
    *arena = (ord_arena){.downward = arena->downward, .escape = arena->escape};
}

typedef struct landing {
    jmp_buf place;
    volatile ord_status status;
} landing;

static void unwind(void *data, ord_status status)
{
    landing *to = data;
    to->status = status;
    longjmp(to->place, 1);
}

static void run_guarded(landing *here, void (*body)(void *), void *data)
{
    if (setjmp(here->place) == 0)
        body(data);
}

ord_status ord_try(ord_arena *const arenas[ORD_TRY_ARENAS], void (*body)(void *), void *data)
{
    landing here;
    here.status = ORD_OK;
    ord_escape saved[ORD_TRY_ARENAS] = {{0}};
    for (size_t i = 0; i < ORD_TRY_ARENAS; i++)
        if (arenas[i]) {
            saved[i] = arenas[i]->escape;
            arenas[i]->escape = (ord_escape){unwind, &here};
        }
    run_guarded(&here, body, data);
    for (size_t i = ORD_TRY_ARENAS; i-- > 0;)
        if (arenas[i])
            arenas[i]->escape = saved[i];
    return here.status;
}
