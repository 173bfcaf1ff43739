/* Reading one type or attribute by itself. */
#include "text/read_term.h"
#include "text/parser.h"

typedef struct term_parser {
    ord_parser p;
    const ord_term *term;
} term_parser;

static void parse(void *data)
{
    term_parser *t = data;
    const ord_term *term = ord_parse_attribute(&t->p);
    if (!ord_parse_at(&t->p, ORD_TOKEN_END))
        ord_parse_unexpected(&t->p, "type or attribute", "no more");
    t->term = term;
}

const ord_term *ord_term_read(ord_module *module, const char *text, ord_arena *scratch,
                              const char **fault)
{
    ord_report report = {0};
    term_parser t = {.p = {.module = module, .report = &report}};
    ord_status status = ord_parse_run(&t.p, (ord_source){text, strlen(text), 1}, parse, &t);
    /* The report must be gone before an allocation in `scratch` can unwind. */
    char message[4 * ORD_EXCERPT_LENGTH] = "";
    if (report.entries.diagnostics.count)
        strncpy(message, report.entries.diagnostics.items[0].message, sizeof message - 1);
    ord_arena_release(&report.arena);
    if (status == ORD_NO_MEMORY)
        ord_arena_raise(scratch, status);
    if (fault && !t.term)
        *fault = ord_format(scratch, "%s", message);
    return t.term;
}
