/* Choosing among the failures of a graph, and standing in for one that was missed. */
#include "triage/misshapen.h"
#include "ideal/ideal.h"
#include "ir/walk.h"
#include "oracles/oracles.h"
#include "system/fatal.h"

static const ord_diagnostic *kept(ord_arena *arena, const ord_diagnostic *failure)
{
    ord_path_step *path = ord_arena_copy(arena, failure->path, failure->path_length, sizeof *path);
    for (size_t i = 0; i < failure->path_length; i++)
        path[i].node = ORD_JOIN(arena, path[i].node);
    ord_diagnostic *copy = ORD_NEW(arena, ord_diagnostic, 1);
    *copy = (ord_diagnostic){ORD_JOIN(arena, failure->code),     failure->at,
                             ORD_JOIN(arena, failure->message),  ORD_JOIN(arena, failure->wanted),
                             ORD_JOIN(arena, failure->actual),   .path = path,
                             .path_length = failure->path_length};
    return copy;
}

static const ord_diagnostic *reported(ord_arena *arena, const ord_report *report,
                                      const ord_verdict *verdict)
{
    const ord_diagnostic *chosen = NULL, *each;
    for (size_t i = 0; (each = ord_report_diagnostic(report, i)); i++) {
        if (!each->path_length)
            continue;
        if (strcmp(ord_diagnostic_signature(arena, each), verdict->signature) == 0 ||
            strcmp(each->code, verdict->signature) == 0)
            return kept(arena, each);
        chosen = chosen ? chosen : each;
    }
    return chosen && verdict->kind != ORD_MISSED ? kept(arena, chosen) : NULL;
}

static const ord_node *node_on_line(ord_arena *arena, const ord_module *module, uint32_t line)
{
    ord_node **by_id = ORD_NEW(arena, ord_node *, module->num_ops);
    ORD_EACH_NESTED (op, module->root) {
        if (ord_op_is(op, ORD_IDEAL_GRAPH))
            ord_graph_build(arena, op, by_id);
        else if (op->at.line == line && by_id[op->id])
            return by_id[op->id];
    }
    return NULL;
}

/* The verifier gave no path, but the mutant's claim has its center. */
static const ord_diagnostic *claimed(ord_arena *arena, const ord_module *module, ord_source source,
                                     const char *code)
{
    ord_claim claim = ord_claim_read(arena, source);
    for (size_t i = 0; i < claim.faults.count; i++) {
        ord_claimed fault = claim.faults.items[i];
        const ord_node *node =
            strcmp(fault.code, code) == 0 ? node_on_line(arena, module, fault.line) : NULL;
        if (!node)
            continue;
        ord_path_step center = {ORD_AT_CENTER, 0, ord_node_label(arena, node), node->op->at};
        return kept(arena,
                    &(ord_diagnostic){code, center.at,
                                      "the fault was injected here: wanted an error, got none",
                                      "an error", "none", .path = &center, .path_length = 1});
    }
    return NULL;
}

const ord_diagnostic *ord_find_misshapen(ord_arena *arena, const ord_context *context,
                                         ord_span text, const ord_verdict *verdict)
{
    ord_source source = {text.text, text.length, 1};
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ord_module_parse(context, source, report, &module);
    if (module)
        ord_module_verify(module, 0, report);
    const ord_diagnostic *found = reported(arena, report, verdict);
    if (!found && module && verdict->kind == ORD_MISSED)
        found = claimed(arena, module, source, verdict->signature);
    ord_module_destroy(module);
    ord_report_destroy(report);
    return found;
}
