/* The records of one run of `llvm-tblgen --dump-json`, and the schema that grows from them.
 * Whatever is absent or unset reads as NULL, "" or an empty list. */
#ifndef ORD_HARNESS_ODS_RECORDS_H
#define ORD_HARNESS_ODS_RECORDS_H

#include "support/map.h"
#include "system/fields.h"

#include <jansson.h>

/* A list of the stored schema, in which equal entries share an index. */
typedef struct ord_ods_table {
    json_t *entries, *indices;
} ord_ods_table;

typedef struct ord_ods {
    ord_arena *scratch; /* Released after each run. */
    const json_t *records;
    ord_map known; /* The index of each rule, by the name of its record. */
    ord_ods_table enums, rules, traits;
    json_t *dialects, *terms, *ops; /* By name, class and name. */
} ord_ods;

/* ---- records.c ---- */

const json_t *ord_ods_record(const ord_ods *ods, const json_t *reference);
const json_t *ord_ods_member(const ord_ods *ods, const json_t *record, const char *key);
bool ord_ods_bit(const json_t *record, const char *key);
bool ord_ods_is(const json_t *record, const char *ods_class);
/* C++ on one line, with no comments. */
const char *ord_ods_code(ord_ods *ods, const char *code);
/* Likewise, and with no leading "::". */
const char *ord_ods_class(ord_ods *ods, const char *cpp_class);

/* These leave out what is empty or false. The first takes the reference to `value`. */
void ord_ods_put(json_t *entry, const char *key, json_t *value);
void ord_ods_put_text(json_t *entry, const char *key, const char *text);
/* Takes the reference to `entry`. Entries are equal if their keys are; by default, their text. */
json_int_t ord_ods_share(ord_ods_table *table, json_t *entry, const char *key);

/* ---- predicates.c ---- */

/* The tree as one C++ expression. */
const char *ord_ods_predicate(ord_ods *ods, const json_t *predicate);
const char *ord_ods_replace(ord_ods *ods, const char *text, const char *pattern, const char *by);

/* ---- rules.c, properties.c, traits.c: each returns an index ---- */

json_int_t ord_ods_enum(ord_ods *ods, const json_t *enumeration);
json_int_t ord_ods_rule(ord_ods *ods, const json_t *constraint);

typedef struct ord_ods_form {
    const char *predicate, *cpp_class;
    const json_t *enumeration;
} ord_ods_form;

/* How generic syntax writes a property. */
ord_ods_form ord_ods_attribute_form(ord_ods *ods, const json_t *property);

/* The indices of an op's traits; the names of those of a type or an attribute. */
json_t *ord_ods_op_traits(ord_ods *ods, const json_t *op);
json_t *ord_ods_trait_names(ord_ods *ods, const json_t *traits);

/* ---- descriptions.c ---- */

/* Adds keys to the object `spellings`. */
void ord_ods_find_spellings(ord_ods *ods, const char *description, json_t *spellings);
json_t *ord_ods_examples(ord_ods *ods, const char *description);

/* ---- convert.c ---- */

ord_ods ord_ods_begin(ord_arena *scratch);
void ord_ods_add(ord_ods *ods, const json_t *records);
/* Only if its dialect has been added. */
void ord_ods_add_cpp_op(ord_ods *ods, const char *name);
/* Appends the stored schema, and frees the rest. */
void ord_ods_finish(ord_ods *ods, ord_buffer *text);

#endif
