/* The dialects beyond the built-in ones that every command and fuzzer works with. */
#ifndef ORD_MUTATORS_CORE_EXTRA_DIALECTS_H
#define ORD_MUTATORS_CORE_EXTRA_DIALECTS_H

#include "registry/registry.h"
#include "schema/schema.h"

/* Engines pass no arguments to a harness or a mutator. This variable has a path on each line: of a
 * plugin, of a schema, or of IRDL in generic syntax. */
#define ORD_DIALECTS_VARIABLE "ORDEAL_DIALECTS"

/* A context with those dialects. NULL on a fault, which the report has, or without memory. */
ord_context *ord_context_with_extras(ord_context_flavour flavour, ord_report *report);

/* Spares them reading the schemas again while the variable is `paths`. Both must outlast them. */
void ord_offer_schema(const ord_schema *schema, const char *paths);

bool ord_is_plugin(const char *path);
/* The plugin stays open until the process ends. */
ord_status ord_load_plugin(ord_context *context, const char *path, ord_report *report);
ord_status ord_load_irdl(ord_context *context, const ord_module *module, ord_report *report);

#endif
