/* The reducer's predicate for a failed invariant. */
#include "triage/violation.h"
#include "graphs/sketch.h"
#include "ir/walk.h"
#include "reduce/reduce.h"
#include "system/fatal.h"
#include "targets/dialects.h"

#include <ctype.h>

/* A node with no number of its own is shown as "#N", by its place, which cuts change. */
static void add_without_places(ord_buffer *out, const char *text)
{
    while (*text) {
        ord_buffer_char(out, *text);
        if (*text++ == '#')
            while (isdigit((unsigned char)*text))
                text++;
    }
    ord_buffer_char(out, '\n');
}

static const char *signature_of(ord_arena *arena, const ord_diagnostic *failure)
{
    ord_buffer out = {.arena = arena};
    add_without_places(&out, failure->code);
    add_without_places(&out, failure->wanted);
    add_without_places(&out, failure->actual);
    for (size_t i = 0; i < failure->path_length; i++)
        add_without_places(&out, failure->path[i].node);
    return ord_buffer_text(&out);
}

static const char *cause_of(ord_arena *arena, const ord_diagnostic *failure)
{
    const char *text =
        ord_format(arena, "%s: wanted %s, got %s", failure->code, failure->wanted, failure->actual);
    ord_buffer out = {.arena = arena};
    for (; *text; text++) {
        bool is_number = (*text == '#' || isdigit((unsigned char)*text)) && out.count &&
                         out.items[out.count - 1] == ' ';
        if (is_number)
            text += strspn(text + 1, "0123456789");
        ord_buffer_char(&out, (char)(is_number ? 'N' : *text));
    }
    return ord_buffer_text(&out);
}

static void describe_graph(ord_violation *found, ord_op *graph)
{
    found->is_ideal = true;
    found->is_before_igvn |= ord_ideal_flag(graph, "before_igvn");
    ord_arena scratch = ord_fatal_arena();
    ord_editor e = {graph->module, &scratch, NULL};
    ord_sketch s;
    if (ord_sketch_read(&s, &e, graph) && s.root) {
        ord_sketch_survey(&s);
        for (size_t i = 0; i < s.nodes.count; i++)
            found->num_dead += s.nodes.items[i]->is_control && !s.nodes.items[i]->is_live;
    }
    ord_arena_release(&scratch);
}

/* The first with that signature, if one is given. */
static ord_violation find(const ord_context *context, ord_arena *arena, ord_span text,
                          const char *wanted)
{
    ord_violation found = {.text = text};
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ord_module_parse(context, (ord_source){text.text, text.length, 1}, report, &module);
    if (module && ord_module_verify(module, 0, report) == ORD_NO_MEMORY)
        ord_die("out of memory");
    const ord_diagnostic *failure;
    for (size_t i = 0; !found.message && (failure = ord_report_diagnostic(report, i)); i++) {
        found.signature = failure->path_length ? signature_of(arena, failure) : NULL;
        if (!found.signature || (wanted && strcmp(found.signature, wanted) != 0))
            continue;
        found.message = ord_format(arena, "%s", failure->message);
        found.cause = cause_of(arena, failure);
    }
    if (module && found.message)
        ORD_EACH_NESTED (op, module->root)
            if (ord_op_is(op, ORD_IDEAL_GRAPH))
                describe_graph(&found, op);
    ord_module_destroy(module);
    ord_report_destroy(report);
    return found;
}

ord_violation ord_find_violation(const ord_context *context, ord_arena *arena, ord_span text)
{
    return find(context, arena, text, NULL);
}

void ord_judge_graph(ord_arena *arena, ord_trial *trial)
{
    ord_result *result = &trial->result;
    if (result->verdict.kind || result->is_valid || !result->parses ||
        !ord_text_has_dialect(trial->text, ORD_IDEAL))
        return;
    ord_context *context = ord_harness_context(ORD_PLAIN);
    ord_violation found = ord_find_violation(context, arena, trial->text);
    if (found.is_ideal && !found.is_before_igvn)
        ord_find(&result->verdict, ORD_INVARIANT, found.cause, "%s", found.message);
    ord_context_destroy(context);
}

typedef struct job {
    ord_reducing *reducing;
    const ord_violation *wanted;
} job;

static ord_tried attempt(void *user, ord_span text)
{
    const job *j = user;
    if (!ord_reducing_has_time(j->reducing))
        return ORD_STOP_REDUCING;
    j->reducing->attempts++;
    ord_arena arena = ord_fatal_arena();
    ord_violation found = find(j->reducing->context, &arena, text, j->wanted->signature);
    /* To cut the failure off from Start would make a small graph, but not one like C2's. */
    bool fails = found.message && found.num_dead <= j->wanted->num_dead;
    ord_arena_release(&arena);
    return fails ? ORD_STILL_FAILS : ORD_FAILS_NO_MORE;
}

ord_span ord_reduce_violation(ord_reducing *reducing, ord_arena *arena,
                              const ord_violation *violation)
{
    ord_reducing_begin(reducing);
    ord_reduction reduction = {reducing->context, .adds_no_fault = true, .attempt = attempt,
                               .user = &(job){reducing, violation},
                               .is_of_graph = violation->is_ideal};
    return ord_reduce(&reduction, arena, violation->text);
}
