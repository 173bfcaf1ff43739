/* A hash table from bytes to pointers, in an arena. It cannot be iterated, so its order can
 * never reach any output. */
#ifndef ORD_SUPPORT_MAP_H
#define ORD_SUPPORT_MAP_H

#include "support/buffer.h"

uint64_t ord_hash(const void *bytes, size_t length, uint64_t seed);

static inline uint64_t ord_hash_join(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    return hash ^ (hash >> 29);
}

typedef struct ord_map_entry {
    const char *key;
    uint32_t length, hash;
    void *value;
} ord_map_entry;

typedef struct ord_map {
    ord_arena *arena;
    bool copy_keys; /* Otherwise keys are borrowed. */
    ord_map_entry *entries;
    size_t count, capacity;
} ord_map;

/* The key for a pointer, in a map that copies its keys. */
#define ORD_ADDRESS_KEY(pointer)                                                                   \
    ((ord_span){(const char *)&(const void *){pointer}, sizeof(void *)})

void *ord_map_get(const ord_map *map, ord_span key);
/* The place of the value of a key that is there, or NULL. It never allocates. */
void **ord_map_find(const ord_map *map, ord_span key);
/* The place of the key's value, NULL in a new entry. Valid until the next call. */
void **ord_map_at(ord_map *map, ord_span key);

#endif
