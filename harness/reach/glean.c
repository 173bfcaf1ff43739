/* Taking the types and attributes of accepted modules into the vocabulary. */
#include "ir/walk.h"
#include "reach/breeder.h"
#include "registry/registry.h"
#include "system/fatal.h"

enum { MOST_OF_A_DIALECT = 300, LARGEST = 300 };

static void take(ord_gleaner *g, ord_arena *scratch, ord_span dialect, const ord_term *term)
{
    /* The stock has these, and symbols and strings belong to their own module. */
    static const uint64_t common = ORD_KIND(ORD_TYPE_INTEGER) | ORD_KIND(ORD_TYPE_INDEX) |
                                   ORD_KIND(ORD_TYPE_FLOAT) | ORD_KIND(ORD_ATTR_UNIT) |
                                   ORD_KIND(ORD_ATTR_SYMBOL_REF) | ORD_KIND(ORD_ATTR_LOCATION) |
                                   ORD_KIND(ORD_ATTR_DENSE_RESOURCE) | ORD_KIND(ORD_ATTR_DISTINCT);
    if (common & ORD_KIND(term->kind) || term->size > LARGEST)
        return;
    void **slot = ord_map_at(&g->seen, dialect);
    size_t *count = *slot = *slot ? *slot : ORD_NEW(g->arena, size_t, 1);
    if (*count == MOST_OF_A_DIALECT)
        return;
    const char *text = ord_spelling_of(scratch, term);
    slot = ord_map_at(&g->seen, ord_span_of(ord_format(scratch, "%.*s %s", (int)dialect.length,
                                                       dialect.text, text)));
    if (*slot)
        return;
    *slot = g;
    ++*count;
    ORD_PUSH(g->arena, *g->vocabulary,
             (ord_spelling){ord_format(g->arena, "%s", text), ord_term_is_type(term),
                            ord_span_copy(g->arena, dialect).text, .cpp_class = ""});
}

static void take_from(ord_gleaner *g, ord_arena *scratch, const ord_op *op)
{
    ord_span dialect = ord_dialect_part(ord_term_span(op->name));
    for (size_t i = 0; i < op->num_operands; i++)
        take(g, scratch, dialect, op->operands[i]->type);
    for (size_t i = 0; i < op->num_results; i++)
        take(g, scratch, dialect, op->results[i]->type);
    for (size_t i = 1; op->properties && op->properties->kind == ORD_ATTR_DICTIONARY &&
                       i < op->properties->num_children;
         i += 2)
        if (!strstr(op->properties->children[i - 1]->text, "SegmentSizes"))
            take(g, scratch, dialect, op->properties->children[i]);
}

void ord_glean(ord_gleaner *g, ord_span text)
{
    ord_arena scratch = ord_fatal_arena();
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ord_module_parse(g->context, (ord_source){text.text, text.length, 1}, report, &module);
    ord_report_destroy(report);
    if (!module)
        return;
    ORD_WALK (walk, module->root)
        if (walk.event == ORD_ENTER_OP)
            take_from(g, &scratch, walk.op);
    ord_module_destroy(module);
    ord_arena_release(&scratch);
}
