/* Schemas that are written out in a test. */
#ifndef ORD_TESTS_SCHEMA_FIXTURE_H
#define ORD_TESTS_SCHEMA_FIXTURE_H

#include "import/schema_file.h"
#include "system/fatal.h"

/* JSON, with ' for " and ~ for a quote within a string. Dies if it is no schema. */
static inline void add_definitions(ord_schema *schema, const char *text)
{
    ord_buffer json = {.arena = schema->arena};
    for (const char *c = text; *c; c++)
        ord_buffer_put(&json, *c == '\'' ? "\"" : *c == '~' ? "\\\"" : (char[]){*c, '\0'});
    const char *fault = ord_schema_add(schema, ord_buffer_span(&json), "the test's schema");
    if (fault)
        ord_die("%s", fault);
}

#endif
