/* Reading stored schemas; docs/formats.md has the format. */
#ifndef ORD_IMPORT_SCHEMA_FILE_H
#define ORD_IMPORT_SCHEMA_FILE_H

#include "schema/schema.h"

enum { ORD_SCHEMA_FORMAT = 1, ORD_MAX_SCHEMA_BYTES = 64 << 20 };

/* Is it a regular file that opens as JSON does? */
bool ord_is_schema(const char *path);

/* An empty one. All that is added to it lives in the arena. */
ord_schema *ord_schema_create(ord_arena *arena);

/* Adds what the text defines, but for names that the schema has already. Returns NULL, or a
 * message that starts with `name`; then the schema is not to be used. */
const char *ord_schema_add(ord_schema *schema, ord_span bytes, const char *name);
const char *ord_schema_add_file(ord_schema *schema, const char *path);

#endif
