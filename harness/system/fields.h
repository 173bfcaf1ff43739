/* Fields of JSON objects. One that is absent, or of another type, reads as nothing. */
#ifndef ORD_HARNESS_SYSTEM_FIELDS_H
#define ORD_HARNESS_SYSTEM_FIELDS_H

#include "support/buffer.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

static inline uint64_t ord_count_field(const json_t *object, const char *name)
{
    json_int_t value = json_integer_value(json_object_get(object, name));
    return value > 0 ? (uint64_t)value : 0;
}

static inline double ord_number_field(const json_t *object, const char *name)
{
    return json_number_value(json_object_get(object, name));
}

static inline bool ord_flag_field(const json_t *object, const char *name)
{
    return json_is_true(json_object_get(object, name));
}

/* Never NULL. It lasts as long as the object. */
static inline const char *ord_text_field(const json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

/* They last as long as the object. */
static inline ord_words ord_sorted_keys(ord_arena *arena, json_t *object)
{
    ord_words keys = {0};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        ORD_PUSH(arena, keys, json_object_iter_key(at));
    ord_sort_words(keys.items, keys.count);
    return keys;
}

static inline json_t *ord_json_count(uint64_t value)
{
    return json_integer((json_int_t)value);
}

#endif
