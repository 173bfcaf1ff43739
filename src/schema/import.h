/* A schema's ops as definitions that a context can use. */
#ifndef ORD_SCHEMA_IMPORT_H
#define ORD_SCHEMA_IMPORT_H

#include "registry/registry.h"
#include "schema/predicate.h"

/* Defines each op that is not built in. One that ordeal cannot hold is left with no definition.
 * The result is in the schema's arena; any number of contexts may share it. NULL without memory. */
const ord_imported *ord_import_schema(const ord_schema *schema);

/* For the modules that are made afterwards. Whatever else the context defines comes first. */
static inline void ord_load_schema(ord_context *context, const ord_imported *imported)
{
    context->imported = imported;
}

/* The data of an imported field's constraint. */
typedef struct ord_imported_rule {
    const ord_schema *schema;
    const ord_schema_rule *rule;
    const char *summary;
    const ord_cpp *predicate;
} ord_imported_rule;

/* NULL if the constraint is of no schema. */
const ord_imported_rule *ord_imported_rule_of(const ord_constraint *constraint);

/* Text that may be a term, and may meet the rule; NULL if the rule gives no clue. */
const char *ord_guess_spelling(ord_arena *arena, const ord_imported_rule *rule, uint64_t seed);

/* ---- relations.c: rules that tie an op's fields together ---- */

typedef struct ord_op_relation {
    const char *code, *summary;
    const ord_schema *schema;
    const ord_cpp *predicate; /* With none, it is a native trait. */
    const struct ord_native_relation *native;
} ord_op_relation;

/* False if the trait is none that ordeal can check. */
bool ord_relation_of(ord_arena *arena, const ord_schema *schema, const ord_schema_op *op,
                     const ord_schema_trait *trait, ord_op_relation *relation);
/* The check of a trait whose data is a relation. */
ord_check_fn ord_verify_relation;
bool ord_has_relations(const ord_op_info *info);
/* The first that an op breaks, or NULL. Its counts must fit. */
const ord_op_relation *ord_broken_relation(const ord_op *op);

#define ORD_REGION_RULES "region-rules"
/* The check of that trait, whose data is, for each region field, its rule or NULL. */
ord_check_fn ord_verify_region_rules;
/* Would such a rule refuse the op's region if it had so many blocks? */
bool ord_region_rule_refuses(const ord_op *op, size_t region, size_t num_blocks);

#endif
