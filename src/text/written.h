/* The names that a text gives its values and blocks. A module has none of them, and the printer
 * never sees them. */
#ifndef ORD_TEXT_WRITTEN_H
#define ORD_TEXT_WRITTEN_H

#include "ir/ir.h"
#include "text/lexer.h"

typedef struct ord_written_name {
    const char *text; /* With its `%` or `^`. */
    uint32_t line;
    ord_value *value; /* Or */
    ord_block *block;
    size_t number; /* Of a value in a group, as in `%r#1`. */
} ord_written_name;

/* In the module's arena. */
typedef ORD_VEC(ord_written_name) ord_written_names;

/* These do nothing if `names` is NULL. */
void ord_written_add_values(ord_written_names *names, ord_module *module, ord_token name,
                            ord_value *const *values, size_t count);
void ord_written_add_block(ord_written_names *names, ord_module *module, ord_token label,
                           ord_block *block);

/* ord_module_parse(), which also fills `names` unless that is NULL. */
ord_status ord_module_parse_named(const ord_context *context, ord_source source, ord_report *report,
                                  ord_module **module, ord_written_names *names);

#endif
