/* Naming the op, the mutation and the phase, and telling an ordering bug. */
#include "triage/explain.h"
#include "core/edit.h"
#include "core/mutate.h"
#include "input/op_names.h"
#include "system/fatal.h"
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
    ORD_VEC(ord_span) ops = {0};
    while (text.length && ops.count < MOST_OPS) {
        ord_span op = ord_op_of_line(ord_span_line(&text));
        if (op.length && !ord_span_starts(op, "builtin.") && !ord_span_is(op, "func.func") &&
            !ord_span_is(op, "func.return"))
            ORD_PUSH(arena, ops, op);
    }
    for (size_t i = 0; i < ORD_MIN(stack->frames.count, MOST_FRAMES); i++)
        for (size_t k = 0; k < ops.count; k++)
            if (is_class_of(arena, stack->frames.items[i].name, ops.items[k]))
                return ord_excerpt(arena, ops.items[k]);
    for (size_t k = 0; mutated && k < ops.count; k++)
        if (ord_span_is(ops.items[k], mutated))
            return mutated;
    return ops.count == 1 ? ord_excerpt(arena, ops.items[0]) : NULL;
}

/* The reducer adds no fault and takes out all that the crash does not need, so a fault that is left
 * is one that the crash rests on. */
static const char *find_broken_invariant(ord_arena *arena, const ord_context *context,
                                         ord_span text)
{
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ord_module_parse(context, (ord_source){text.text, text.length, 1}, report, &module);
    const char *found = NULL;
    if (module && ord_module_verify(module, 0, report) == ORD_INVALID) {
        const ord_diagnostic *first = ord_report_diagnostic(report, 0);
        found = ord_format(arena, "%s [%s]", first->message, first->code);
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

ord_explanation ord_explain(ord_arena *arena, const ord_sandbox *sandbox,
                            const ord_context *context, ord_span original, const ord_trial *trial)
{
    static const char *const own_phases[ORD_JUDGING + 1] = {
        [ORD_PARSING] = "parser", [ORD_VERIFYING] = "verifier", [ORD_PRINTING] = "printer"};
    ord_finding_kind kind = trial->result.verdict.kind;
    bool is_death = ord_is_death(kind);
    ord_stack stack = ord_read_stack(arena, is_death ? trial->log : ord_span_of(""));
    ord_claim claim = ord_claim_read(arena, (ord_source){original.text, original.length, 1});
    ord_explanation e = {.op = find_op(arena, &stack, trial->text, claim.op),
                         .mutator = claim.mutator};
    if (is_death)
        e.phase = sandbox->tool ? ord_stack_phase(&stack) : own_phases[trial->phase];
    /* Where the target is ordeal's verifier, it would die again. */
    if (sandbox->tool && kind == ORD_CRASH && ord_phase_verifies(e.phase))
        e.broken_invariant = find_broken_invariant(arena, context, trial->text);
    e.text = in_sentences(arena, &e);
    return e;
}
