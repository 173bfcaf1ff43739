/* Bump allocation in chunks, with unwinding when memory runs out. */
#include "support/arena.h"

#include <setjmp.h>
#include <stdlib.h>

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

enum { FIRST_CHUNK = 16 << 10, LAST_CHUNK = 1 << 20 };

struct ord_chunk {
    ord_chunk *previous, *next;
    size_t size;
    char *unused, *unused_end; /* Set once it is saved: what need not be copied. */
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
    *chunk = (ord_chunk){.next = arena->chunks, .size = size};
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
    chunk->size = size;
    *(chunk->previous ? &chunk->previous->next : &arena->chunks) = chunk;
    if (chunk->next)
        chunk->next->previous = chunk;
    return chunk + 1;
}

void *ord_arena_take_slowly(ord_arena *arena, size_t count, size_t size)
{
    size = total_size(arena, count, size);
    if (size >= ORD_ARENA_LARGE)
        return add_chunk(arena, size);
    size_t padded = (size + GAP + ORD_ARENA_ALIGNMENT - 1) & ~(size_t)(ORD_ARENA_ALIGNMENT - 1);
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

void *ord_arena_copy(ord_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = ord_arena_take(arena, count, size);
    return count && size ? memcpy(copy, items, count * size) : copy;
}

char *ord_arena_text(ord_arena *arena, const char *text, size_t length)
{
    char *copy = ord_arena_take(arena, total_size(arena, length, 1) + 1, 1);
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
    if (old_size >= ORD_ARENA_LARGE && !((ord_chunk *)items)[-1].unused) {
        grown = resize_chunk(arena, items, new_size);
    } else {
        grown = ord_arena_take(arena, new_size, 1);
        if (old_size)
            memcpy(grown, items, old_size);
        if (!arena->saved)
            ASAN_POISON_MEMORY_REGION(items, old_size);
    }
    *capacity = wanted;
    return grown;
}

static void free_chunks(ord_arena *arena, const ord_chunk *kept)
{
    for (ord_chunk *chunk = arena->chunks, *next; chunk != kept; chunk = next) {
        next = chunk->next;
        free(chunk);
    }
}

void ord_arena_release(ord_arena *arena)
{
    free_chunks(arena, NULL);
    *arena = (ord_arena){.downward = arena->downward, .escape = arena->escape};
}

/* The gaps between allocations are copied too. */
#ifdef ORD_ASAN
__attribute__((no_sanitize("address"))) static void copy_over(char *to, const char *from,
                                                              size_t size)
{
    size_t at = 0;
    for (; at + sizeof(uint64_t) <= size; at += sizeof(uint64_t))
        *(volatile uint64_t *)(to + at) = *(const uint64_t *)(from + at);
    for (; at < size; at++)
        ((volatile char *)to)[at] = from[at];
}
#else
#define copy_over memcpy
#endif

/* Copies what is in use of each chunk to `bytes`, or back. With no bytes, it only counts. */
static size_t copy_chunks(ord_chunk *chunk, char *bytes, bool is_back)
{
    size_t total = 0;
    for (; chunk; chunk = chunk->next) {
        char *start = (char *)(chunk + 1), *end = start + chunk->size;
        char *parts[2][2] = {{start, chunk->unused}, {chunk->unused_end, end}};
        for (size_t i = 0; i < 2; i++) {
            size_t size = (size_t)(parts[i][1] - parts[i][0]);
            if (bytes)
                copy_over(is_back ? parts[i][0] : bytes + total,
                          is_back ? bytes + total : parts[i][0], size);
            total += (size + ORD_ARENA_ALIGNMENT - 1) & ~(size_t)(ORD_ARENA_ALIGNMENT - 1);
        }
    }
    return total;
}

/* Later allocations go to new chunks, so that the saved ones stay as a sanitizer knows them. */
ord_snapshot ord_arena_save(ord_arena *arena, ord_arena *into)
{
    for (ord_chunk *chunk = arena->chunks; chunk != arena->saved; chunk = chunk->next) {
        char *start = (char *)(chunk + 1);
        bool is_in_use = (uintptr_t)arena->low - (uintptr_t)start <= chunk->size;
        chunk->unused = is_in_use ? arena->low : start;
        chunk->unused_end = is_in_use ? arena->high : start;
    }
    char *bytes = ord_arena_take(into, copy_chunks(arena->chunks, NULL, false), 1);
    copy_chunks(arena->chunks, bytes, false);
    *arena = (ord_arena){arena->chunks, .saved = arena->chunks, .downward = arena->downward,
                         .escape = arena->escape};
    return (ord_snapshot){*arena, bytes};
}

void ord_arena_restore(ord_arena *arena, const ord_snapshot *snapshot)
{
    ord_escape escape = arena->escape;
    free_chunks(arena, arena->saved);
    *arena = snapshot->arena;
    arena->escape = escape;
    if (arena->chunks)
        arena->chunks->previous = NULL;
    copy_chunks(arena->chunks, (char *)snapshot->bytes, true);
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
