/* Reading records, and making entries. */
#include "ods/records.h"
#include "system/fatal.h"

#include <ctype.h>
#include <stdlib.h>

const json_t *ord_ods_record(const ord_ods *ods, const json_t *reference)
{
    return json_object_get(ods->records, ord_text_field(reference, "def"));
}

const json_t *ord_ods_member(const ord_ods *ods, const json_t *record, const char *key)
{
    return ord_ods_record(ods, json_object_get(record, key));
}

bool ord_ods_bit(const json_t *record, const char *key)
{
    return json_integer_value(json_object_get(record, key)) != 0;
}

bool ord_ods_is(const json_t *record, const char *ods_class)
{
    const json_t *classes = json_object_get(record, "!superclasses");
    for (size_t i = 0; i < json_array_size(classes); i++) {
        const char *name = json_string_value(json_array_get(classes, i));
        if (name && strcmp(name, ods_class) == 0)
            return true;
    }
    return false;
}

const char *ord_ods_code(ord_ods *ods, const char *code)
{
    ord_buffer line = {.arena = ods->scratch};
    bool is_quoted = false, has_gap = false;
    for (const char *at = code; *at; at++) {
        if (!is_quoted && at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n") - 1;
        } else if (!is_quoted && isspace((unsigned char)*at)) {
            has_gap = line.count > 0;
        } else {
            if (has_gap)
                ord_buffer_char(&line, ' ');
            has_gap = false;
            is_quoted ^= *at == '"';
            if (*at == '\\' && at[1])
                ord_buffer_char(&line, *at++);
            ord_buffer_char(&line, *at);
        }
    }
    return ord_buffer_text(&line);
}

const char *ord_ods_class(ord_ods *ods, const char *cpp_class)
{
    const char *line = ord_ods_replace(ods, ord_ods_code(ods, cpp_class), " ::", "::");
    line = ord_ods_replace(ods, line, ":: ", "::");
    return line + strspn(line, ":");
}

void ord_ods_put(json_t *entry, const char *key, json_t *value)
{
    if (json_is_false(value) || (json_is_array(value) && !json_array_size(value)))
        json_decref(value);
    else if (json_object_set_new(entry, key, value) != 0)
        ord_die("out of memory");
}

void ord_ods_put_text(json_t *entry, const char *key, const char *text)
{
    if (*text)
        ord_ods_put(entry, key, json_string(text));
}

json_int_t ord_ods_share(ord_ods_table *table, json_t *entry, const char *key)
{
    char *dumped = key ? NULL : json_dumps(entry, JSON_COMPACT);
    if (!key && !dumped)
        ord_die("out of memory");
    key = key ? key : dumped;
    if (!json_object_get(table->indices, key)) {
        ord_ods_put(table->indices, key, json_integer((json_int_t)json_array_size(table->entries)));
        json_array_append(table->entries, entry);
    }
    json_int_t index = json_integer_value(json_object_get(table->indices, key));
    json_decref(entry);
    free(dumped);
    return index;
}
