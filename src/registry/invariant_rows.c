/* Refusing a table of invariants that could not run as it is written. */
#include "pattern/match.h"
#include "registry/definition.h"

static bool is_named(const ord_invariant *rows, size_t from, size_t to, const char *name)
{
    while (from < to && (!rows[from].name || strcmp(rows[from].name, name) != 0))
        from++;
    return from < to;
}

static void check_row(ord_definer *d, const ord_invariant_table *table, size_t at)
{
    const ord_invariant *row = &table->rows[at];
    if (!row->name)
        ord_refuse(d, ORD_E_BAD_DEFINITION, "invariants", "a name on each", "one without",
                   "set .name");
    const char *subject = ord_definer_say(d, "invariant '%s'", row->name);
    const char *fault = ord_pattern_fault(row->pattern);
    if (fault)
        ord_refuse(d, ORD_E_BAD_DEFINITION, subject, "a pattern that can be matched", fault,
                   "mend .pattern");
    for (const char *const *needed = row->depends_on; needed && *needed; needed++)
        if (!is_named(table->rows, 0, at, *needed) ||
            is_named(table->rows, at, table->count, *needed))
            ord_refuse(d, ORD_E_TRAIT_ORDER, subject,
                       ord_definer_say(d, "'%s' before it, as it depends on that", *needed),
                       "another order", ord_definer_say(d, "put every row of '%s' first", *needed));
}

void ord_check_invariant_rows(ord_definer *d, const ord_invariant_table *table)
{
    if (!table || !table->rows || table->count > ORD_MAX_INVARIANTS)
        ord_refuse(d, ORD_E_BAD_DEFINITION, "invariants", "a table of at most 64 rows",
                   table && table->rows ? "more" : "none", "use ORD_TRAIT_INVARIANTS");
    for (size_t i = 0; i < table->count; i++)
        check_row(d, table, i);
}
