/* The nondeterminism and round-trip oracles: two results that must be the same. */
#include "ir/walk.h"
#include "oracles/oracles.h"

static bool same_text(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static bool same_place(ord_position a, ord_position b, bool matters)
{
    return !matters || (a.line == b.line && a.column == b.column);
}

static bool same_path(const ord_diagnostic *a, const ord_diagnostic *b, bool places)
{
    bool same = a->path_length == b->path_length;
    for (size_t i = 0; same && i < a->path_length; i++)
        same = a->path[i].move == b->path[i].move && a->path[i].index == b->path[i].index &&
               same_text(a->path[i].node, b->path[i].node) &&
               same_place(a->path[i].at, b->path[i].at, places);
    return same;
}

static bool same_diagnostic(const ord_diagnostic *a, const ord_diagnostic *b, bool places)
{
    if (!a || !b || !same_text(a->code, b->code) || !same_text(a->message, b->message) ||
        !same_place(a->at, b->at, places) || !same_path(a, b, places))
        return false;
    const ord_note *left = a->notes, *right = b->notes;
    while (left && right && same_text(left->message, right->message) &&
           same_place(left->at, right->at, places)) {
        left = left->next;
        right = right->next;
    }
    return !left && !right;
}

static bool same_skip(const ord_skip *a, const ord_skip *b, bool places)
{
    return a && b && same_text(a->op, b->op) && same_text(a->check, b->check) &&
           same_text(a->cause_op, b->cause_op) && same_text(a->cause_check, b->cause_check) &&
           same_place(a->at, b->at, places) && same_place(a->cause_at, b->cause_at, places);
}

static bool same_report(ord_arena *scratch, const ord_report *first, const ord_report *second,
                        ord_finding_kind kind, ord_verdict *verdict)
{
    bool places = kind == ORD_NONDETERMINISM;
    const char *when =
        places ? "with other addresses and order of registration" : "after printing and parsing";
    for (size_t i = 0;
         i < ORD_MAX(ord_report_num_diagnostics(first), ord_report_num_diagnostics(second)); i++) {
        const ord_diagnostic *a = ord_report_diagnostic(first, i),
                             *b = ord_report_diagnostic(second, i);
        if (!same_diagnostic(a, b, places))
            return ord_find(verdict, kind, ord_diagnostic_signature(scratch, a ? a : b),
                            "diagnostic #%zu was \"%s\", and %s \"%s\"", i, a ? a->message : "",
                            when, b ? b->message : "");
    }
    for (size_t i = 0; i < ORD_MAX(ord_report_num_skips(first), ord_report_num_skips(second)); i++)
        if (!same_skip(ord_report_skip(first, i), ord_report_skip(second, i), places))
            return ord_find(verdict, kind, "skips", "skip #%zu is another %s", i, when);
    return true;
}

bool ord_judge_repeat(ord_arena *scratch, const ord_report *first, const ord_report *second,
                      ord_verdict *verdict)
{
    return same_report(scratch, first, second, ORD_NONDETERMINISM, verdict);
}

/* Which value and block of the second module stands for each of the first, by id. */
typedef struct pairing {
    const ord_value **values;
    const ord_block **blocks;
} pairing;

static bool pair_values(pairing *p, ord_value *const *a, size_t count, ord_value *const *b,
                        size_t other_count)
{
    bool same = count == other_count;
    for (size_t i = 0; same && i < count; i++) {
        same = ord_term_equal(a[i]->type, b[i]->type) &&
               ord_term_equal(a[i]->location, b[i]->location);
        p->values[a[i]->id] = b[i];
    }
    return same;
}

/* These name the part that differs, or give NULL. */
static const char *differs_in_shape(pairing *p, const ord_walk *a, const ord_walk *b)
{
    if (a->event != b->event)
        return "nesting";
    if (a->event == ORD_ENTER_BLOCK) {
        p->blocks[a->block->id] = b->block;
        return pair_values(p, a->block->arguments, a->block->num_arguments, b->block->arguments,
                           b->block->num_arguments)
                   ? NULL
                   : "block arguments";
    }
    const ord_op *x = a->op, *y = b->op;
    return a->event != ORD_ENTER_OP                                                  ? NULL
           : !ord_term_equal(x->name, y->name)                                       ? "name"
           : !ord_term_equal(x->properties, y->properties)                           ? "properties"
           : !ord_term_equal(x->attributes, y->attributes)                           ? "attributes"
           : !ord_term_equal(x->location, y->location)                               ? "location"
           : !pair_values(p, x->results, x->num_results, y->results, y->num_results) ? "results"
                                                                                     : NULL;
}

static const char *differs_in_uses(pairing *p, const ord_walk *a, const ord_walk *b)
{
    const ord_op *x = a->op, *y = b->op;
    if (a->event != ORD_ENTER_OP)
        return NULL;
    bool same = x->num_operands == y->num_operands;
    for (size_t i = 0; same && i < x->num_operands; i++)
        same = p->values[x->operands[i]->id] == y->operands[i];
    if (!same)
        return "operands";
    same = x->num_successors == y->num_successors;
    for (size_t i = 0; same && i < x->num_successors; i++)
        same = p->blocks[x->successors[i]->id] == y->successors[i];
    return same ? NULL : "successors";
}

static bool walk_together(pairing *p, const ord_module *first, const ord_module *second,
                          const char *(*differs)(pairing *, const ord_walk *, const ord_walk *),
                          ord_verdict *verdict)
{
    ord_walk other = {.op = second->root, .root = second->root};
    ORD_WALK (walk, first->root) {
        const char *part = differs(p, &walk, &other);
        if (part)
            return ord_find(verdict, ORD_ROUND_TRIP, part,
                            "printing and parsing changed the %s of the op on line %u", part,
                            (unsigned)walk.op->at.line);
        ord_walk_advance(&other);
    }
    return true;
}

static bool same_resources(const ord_module *first, const ord_module *second)
{
    bool same = first->resources.count == second->resources.count;
    for (size_t i = 0; same && i < first->resources.count; i++) {
        const ord_resource *a = &first->resources.items[i], *b = &second->resources.items[i];
        same = same_text(a->section, b->section) && ord_term_equal(a->group, b->group) &&
               ord_term_equal(a->key, b->key) && ord_term_equal(a->value, b->value);
    }
    return same;
}

bool ord_judge_round_trip(ord_arena *scratch, const ord_module *module, const ord_report *report,
                          const ord_module *reread, const ord_report *reread_report,
                          ord_verdict *verdict)
{
    if (!reread) {
        const ord_diagnostic *fault = ord_report_diagnostic(reread_report, 0);
        return ord_find(verdict, ORD_ROUND_TRIP,
                        ord_format(scratch, "printed text gives %s", fault->code),
                        "line %u of what was printed does not parse: %s", (unsigned)fault->at.line,
                        fault->message);
    }
    pairing p = {ORD_NEW(scratch, const ord_value *, module->num_values),
                 ORD_NEW(scratch, const ord_block *, module->num_blocks)};
    if (!same_resources(module, reread))
        return ord_find(verdict, ORD_ROUND_TRIP, "resources",
                        "printing and parsing changed the resources");
    return walk_together(&p, module, reread, differs_in_shape, verdict) &&
           walk_together(&p, module, reread, differs_in_uses, verdict) &&
           same_report(scratch, report, reread_report, ORD_ROUND_TRIP, verdict);
}
