/* Open addressing with linear probing. */
#include "support/map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t ord_hash(const void *bytes, size_t length, uint64_t seed)
{
    return ord_hash_join(seed, length ? XXH3_64bits(bytes, length) : 0);
}

static ord_map_entry *probe(const ord_map *map, ord_span key, uint32_t hash)
{
    size_t mask = map->capacity - 1;
    for (size_t i = hash & mask;; i = (i + 1) & mask) {
        ord_map_entry *entry = &map->entries[i];
        if (!entry->key || (entry->hash == hash && entry->length == key.length &&
                            memcmp(entry->key, key.text, key.length) == 0))
            return entry;
    }
}

static void grow(ord_map *map)
{
    ord_map grown = *map;
    grown.capacity = map->capacity ? 2 * map->capacity : 32;
    grown.entries = ORD_NEW(map->arena, ord_map_entry, grown.capacity);
    for (size_t i = 0; i < map->capacity; i++) {
        const ord_map_entry *entry = &map->entries[i];
        if (entry->key)
            *probe(&grown, (ord_span){entry->key, entry->length}, entry->hash) = *entry;
    }
    *map = grown;
}

void **ord_map_find(const ord_map *map, ord_span key)
{
    if (!map->count)
        return NULL;
    ord_map_entry *entry = probe(map, key, (uint32_t)ord_hash(key.text, key.length, 0));
    return entry->key ? &entry->value : NULL;
}

void *ord_map_get(const ord_map *map, ord_span key)
{
    void **place = ord_map_find(map, key);
    return place ? *place : NULL;
}

void **ord_map_at(ord_map *map, ord_span key)
{
    if (4 * map->count >= 3 * map->capacity)
        grow(map);
    uint32_t hash = (uint32_t)ord_hash(key.text, key.length, 0);
    ord_map_entry *entry = probe(map, key, hash);
    if (!entry->key) {
        entry->key = map->copy_keys ? ord_arena_text(map->arena, key.text, key.length) : key.text;
        entry->length = (uint32_t)key.length;
        entry->hash = hash;
        map->count++;
    }
    return &entry->value;
}
