/* Naming the op, the mutation and the phase, and telling an ordering bug. */
#include "triage/explain.h"
#include "core/mutate.h"
#include "ideal/ideal.h"
#include "input/op_names.h"
#include "system/fatal.h"
#include "system/patterns.h"
#include "targets/dialects.h"
#include "triage/misshapen.h"
#include "triage/reduction.h"
#include "triage/site.h"

#include <ctype.h>

/* "vector.transfer_read" and "mlir::vector::TransferReadOp" both end in "transferread". */
static const char *letters_of(ord_arena *arena, ord_span name)
{
    ord_buffer letters = {.arena = arena};
    for (size_t i = 0; i < name.length; i++)
        if (isalnum((unsigned char)name.text[i]))
            ord_buffer_char(&letters, (char)tolower((unsigned char)name.text[i]));
    return ord_buffer_text(&letters);
}

static bool is_class_of(ord_arena *arena, const char *frame, ord_span op)
{
    const char *end = strstr(frame, "Op::"), *start = end, *dot = ord_span_find(op, ".");
    while (start && start > frame && start[-1] != ':')
        start--;
    if (!end || !dot)
        return false;
    const char *class = letters_of(arena, (ord_span){start, (size_t)(end - start)});
    return strcmp(class, letters_of(arena, ord_span_from(op, dot))) == 0 ||
           strcmp(class, letters_of(arena, op)) == 0;
}

/* The op whose class is on the stack, else the one that was mutated, else the only one left. */
static const char *find_op(ord_arena *arena, const ord_stack *stack, ord_span text,
                           const char *mutated)
{
    enum { MOST_OPS = 256, MOST_FRAMES = 32 };
    static const char scaffolding[] =
        "builtin.* *.func *.return *.yield *.result *.terminator cf.br";
    const char *only = NULL;
    bool has_several = false;
    ORD_VEC(ord_span) ops = {0};
    while (text.length && ops.count < MOST_OPS) {
        ord_span op = ord_op_of_line(ord_span_line(&text));
        if (!op.length)
            continue;
        ORD_PUSH(arena, ops, op);
        const char *name = ord_excerpt(arena, op);
        if (ord_name_matches(name, scaffolding))
            continue;
        has_several |= only && strcmp(only, name) != 0;
        only = name;
    }
    for (size_t i = 0; i < ORD_MIN(stack->frames.count, MOST_FRAMES); i++)
        for (size_t k = 0; k < ops.count; k++)
            if (is_class_of(arena, stack->frames.items[i].name, ops.items[k]))
                return ord_excerpt(arena, ops.items[k]);
    for (size_t k = 0; mutated && k < ops.count; k++)
        if (ord_span_is(ops.items[k], mutated))
            return mutated;
    return has_several || text.length ? NULL : only;
}

static bool is_same_place(ord_position a, ord_position b)
{
    return a.line == b.line && a.column == b.column;
}

/* The reducer adds no fault, and takes out the ops that the crash does not need. So a fault in
 * another op is one that the crash rests on. One in the op itself is only if it made ordeal's
 * verifier skip a check of that op, and the crash is not in the generated checks, which come first.
 */
static bool is_relied_on(const ord_report *report, const ord_diagnostic *fault, const char *op,
                         const ord_verdict *verdict)
{
    size_t length = op ? strlen(op) : 0;
    if (!op || fault->message[0] != '\'' || strncmp(fault->message + 1, op, length) != 0 ||
        fault->message[length + 1] != '\'')
        return true;
    for (size_t i = 0;
         i < ord_report_num_skips(report) && !strstr(verdict->signature, "verifyInvariantsImpl");
         i++) {
        const ord_skip *skip = ord_report_skip(report, i);
        if (strcmp(skip->op, op) == 0 && is_same_place(skip->cause_at, fault->at))
            return true;
    }
    return false;
}

static const char *find_broken_invariant(ord_arena *arena, const ord_context *context,
                                         const ord_trial *trial, const char *op)
{
    ord_span text = trial->text;
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ord_module_parse(context, (ord_source){text.text, text.length, 1}, report, &module);
    if (module)
        ord_module_verify(module, 0, report);
    const char *found = NULL;
    for (size_t i = 0; module && !found && i < ord_report_num_diagnostics(report); i++) {
        const ord_diagnostic *fault = ord_report_diagnostic(report, i);
        if (is_relied_on(report, fault, op, &trial->result.verdict))
            found = ord_format(arena, "%s [%s]", fault->message, fault->code);
    }
    ord_module_destroy(module);
    ord_report_destroy(report);
    return found;
}

static void put_mutation(ord_buffer *text, const char *mutator)
{
    ord_buffer_put(text, "The input was made by");
    for (const char *joint = " "; *mutator; joint = ", then ") {
        size_t length = strcspn(mutator, "+");
        const ord_mutator *row = ord_mutator_named(ord_arena_text(text->arena, mutator, length));
        ord_buffer_format(text, "%s%.*s", joint, (int)length, mutator);
        if (row)
            ord_buffer_format(text, " (%s)", row->summary);
        mutator += length + (mutator[length] == '+');
    }
    ord_buffer_put(text, ". ");
}

static const char *in_sentences(ord_arena *arena, const ord_explanation *e)
{
    ord_buffer text = {.arena = arena};
    if (e->op)
        ord_buffer_format(&text, "The op is %s. ", e->op);
    if (e->mutator)
        put_mutation(&text, e->mutator);
    if (e->phase)
        ord_buffer_format(&text, "The phase is: %s. ", e->phase);
    if (e->broken_invariant)
        ord_buffer_format(&text,
                          "This is an ordering bug: the check relies on an invariant that nothing "
                          "has verified yet. ordeal's verifier reports: %s. Run the check in a "
                          "later group (verifyRegions, a region trait, or verifySymbolUses), or "
                          "make it depend on the trait that checks this.",
                          e->broken_invariant);
    return ord_span_copy(arena, ord_span_trim(ord_buffer_span(&text))).text;
}

static const char *op_of_center(ord_arena *arena, ord_span repro, const ord_diagnostic *failure)
{
    ord_span op = ord_op_of_line(ord_span_line_at(repro, failure->path->at.line));
    return op.length ? ord_excerpt(arena, op) : NULL;
}

ord_explanation ord_explain(ord_arena *arena, const ord_sandbox *sandbox,
                            const ord_context *context, ord_span original, const ord_trial *trial,
                            ord_span repro)
{
    static const char *const own_phases[ORD_JUDGING + 1] = {[ORD_PARSING] = "parser",
                                                            [ORD_VERIFYING] = "verifier",
                                                            [ORD_PRINTING] = "printer",
                                                            [ORD_TRANSFORMING] = "pass",
                                                            [ORD_RUNNING] = "interpreter"};
    ord_finding_kind kind = trial->result.verdict.kind;
    bool is_death = ord_is_death(kind);
    ord_stack stack = ord_read_stack(arena, is_death ? trial->log : ord_span_of(""));
    ord_claim claim = ord_claim_read(arena, (ord_source){original.text, original.length, 1});
    ord_explanation e = {.op = trial->checked_op ? trial->checked_op
                                                 : find_op(arena, &stack, trial->text, claim.op),
                         .mutator = claim.mutator,
                         .stack = stack};
    if (ord_is_safe_to_verify(sandbox, trial) && ord_text_has_dialect(repro, ORD_IDEAL))
        e.misshapen = ord_find_misshapen(arena, context, repro, &trial->result.verdict);
    if (e.misshapen && !e.op)
        e.op = op_of_center(arena, repro, e.misshapen);
    if (is_death)
        e.phase = sandbox->tool ? ord_stack_phase(&stack) : own_phases[trial->phase];
    /* Where the target is ordeal's verifier, it would die again. */
    if (sandbox->tool && kind == ORD_CRASH && ord_phase_verifies(e.phase))
        e.broken_invariant = find_broken_invariant(arena, context, trial, e.op);
    e.text = in_sentences(arena, &e);
    if (!sandbox->tool && kind == ORD_CRASH && !stack.depth)
        e.text = ord_format(arena, "%s%sFor a stack, run its command with ordeal-asan.", e.text,
                            *e.text ? " " : "");
    if (sandbox->tool && kind == ORD_CRASH && !stack.depth)
        e.text = ord_format(arena,
                            "%s%sThe target wrote no stack to stderr, so this finding may stand "
                            "for several causes.",
                            e.text, *e.text ? " " : "");
    return e;
}
