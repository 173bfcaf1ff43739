/* The references of a schema that go by C++ name, and so may cross from one file to another. */
#ifndef ORD_IMPORT_SCHEMA_LINKS_H
#define ORD_IMPORT_SCHEMA_LINKS_H

#include "schema/schema.h"

/* Also sorts the dialects and the ops. It may be called again after more is added. */
void ord_schema_link(ord_schema *schema);

#endif
