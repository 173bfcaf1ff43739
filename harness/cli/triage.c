/* `ordeal triage`: a campaign with no search, whose inputs are said to fail. */
#include "campaign/campaign.h"
#include "cli/options.h"
#include "input/crashers.h"
#include "report/results.h"
#include "system/patterns.h"
#include "text/lexer.h"
#include "tools/miscompiles.h"
#include "triage/record.h"

#include <stdlib.h>

enum { SECONDS_TO_REDUCE = 30 };

typedef struct triage {
    ord_campaign campaign;
    ord_inputs inputs;
    const char *activity;
} triage;

static bool show_and_go_on(void *user)
{
    triage *t = user;
    ord_show_progress(&t->campaign, t->activity);
    return !ord_is_interrupted();
}

/* A reproducer of ordeal's own may be about another oracle, and any input for a tool with passes
 * about what they make of it. */
static void try_other_oracles(ord_inputs *inputs, ord_sandbox sandbox)
{
    for (size_t i = 0; sandbox.tool && i < inputs->trials.count; i++) {
        ord_trial *trial = &inputs->trials.items[i];
        ord_verdict recorded = ord_read_record(trial->text).verdict;
        if (!recorded.kind && trial->result.is_valid && ord_tool_compiles(sandbox.tool))
            recorded.kind = ORD_MISCOMPILE;
        if (!trial->result.verdict.kind && recorded.kind && !ord_is_death(recorded.kind))
            *trial = ord_try_as_recorded(&sandbox, inputs->arena, trial->text, &recorded);
    }
}

/* A folder of C2's dumps holds other files of its run too, and none of them is said to fail. */
static void keep_only_ir(ord_inputs *inputs, ord_paths given)
{
    bool has_dumps = false;
    for (size_t i = 0; i < inputs->origins.count; i++)
        has_dumps |= inputs->origins.items[i].is_dumped;
    size_t kept = 0;
    for (size_t i = 0; i < inputs->origins.count; i++) {
        ord_origin origin = inputs->origins.items[i];
        if (has_dumps && !origin.is_dumped && !ord_name_matches(origin.path, "*.mlir") &&
            !ord_words_have(given, origin.path))
            continue;
        inputs->trials.items[kept] = inputs->trials.items[i];
        inputs->origins.items[kept++] = origin;
    }
    if (kept < inputs->origins.count)
        ord_complain("triage: beside dumps, files that are neither those nor .mlir are passed over "
                     "unless named");
    inputs->trials.count = inputs->origins.count = kept;
}

static int compare_sizes(const void *first, const void *second)
{
    const ord_trial *a = *(const ord_trial *const *)first, *b = *(const ord_trial *const *)second;
    return a->text.length != b->text.length ? (a->text.length > b->text.length ? 1 : -1)
                                            : (a > b) - (a < b);
}

/* Returns the id of the input's finding, or NULL. */
static const char *file(triage *t, const ord_trial *trial, ord_origin origin)
{
    ord_campaign *c = &t->campaign;
    ord_verdict verdict = trial->result.verdict;
    ord_failure failure = {trial->text,
                           &trial->result.verdict,
                           trial->log,
                           verdict.kind == ORD_HANG,
                           true,
                           SECONDS_TO_REDUCE,
                           {show_and_go_on, t},
                           .confirming = {show_and_go_on, t}};
    if (!verdict.kind)
        ord_save_unconfirmed(
            c, &failure,
            ord_format(c->arena, "%s:%u does not fail alone in a fresh process.%s%s", origin.path,
                       (unsigned)origin.line, trial->error.length ? " It is refused: " : "",
                       ord_excerpt(c->arena, trial->error)));
    else if (!ord_meet_saved(c, &verdict))
        verdict = ord_file_failure(c, &failure);
    ord_gather_findings(c);
    ord_finding finding;
    return verdict.kind && ord_find_saved(c, &verdict, &finding)
               ? ord_format(c->arena, "%s", finding.id)
               : NULL;
}

/* A module of nothing but comments, a sound graph of a dump, or a harmless part of a report whose
 * crash has been found. */
static bool is_beside_the_point(const ord_inputs *inputs, size_t at)
{
    const ord_trial *trials = inputs->trials.items;
    const ord_origin *origins = inputs->origins.items;
    ord_source source = {trials[at].text.text, trials[at].text.length, 1};
    if (trials[at].result.verdict.kind)
        return false;
    if (origins[at].is_dumped)
        return true;
    for (size_t i = at - ORD_MIN(at, origins[at].index);
         origins[at].is_pasted && i < inputs->trials.count && origins[i].path == origins[at].path;
         i++)
        if (trials[i].result.verdict.kind)
            return true;
    return ord_lexer_start(source).token.kind == ORD_TOKEN_END;
}

/* The shortest input of each cause is the one that is reduced. */
static void file_all(triage *t)
{
    ord_campaign *c = &t->campaign;
    size_t count = t->inputs.trials.count;
    const ord_trial **order = ORD_NEW(c->arena, const ord_trial *, count);
    const char **outcomes = ORD_NEW(c->arena, const char *, count);
    for (size_t i = 0; i < count; i++)
        order[i] = &t->inputs.trials.items[i];
    qsort(order, count, sizeof *order, compare_sizes);
    for (size_t i = 0; i < count && !ord_is_interrupted(); i++) {
        size_t at = (size_t)(order[i] - t->inputs.trials.items);
        c->tally.runs += t->inputs.origins.items[at].is_dumped;
        if (is_beside_the_point(&t->inputs, at))
            continue;
        const char *id = file(t, order[i], t->inputs.origins.items[at]);
        outcomes[at] = id ? id : "unconfirmed";
        c->tally.runs += !t->inputs.origins.items[at].is_dumped;
    }
    ord_clear_progress();
    FILE *out = strcmp(c->plan.format, "text") == 0 ? stdout : stderr;
    for (size_t i = 0; i < count; i++)
        if (outcomes[i])
            fprintf(out, "%s:%u: %s\n", t->inputs.origins.items[i].path,
                    (unsigned)t->inputs.origins.items[i].line, outcomes[i]);
    if (count)
        fputc('\n', out);
}

static ord_exit run(const ord_options *options)
{
    if (!options->out)
        ord_usage_error(&ord_triage_command, "name a folder for the results with -o");
    triage t = {.activity = "running each input alone"};
    ord_campaign *c = &t.campaign;
    ord_begin_campaign(c, options->arena,
                       (ord_plan){.out = options->out,
                                  .target = options->targets.items[0],
                                  .limits = {options->timeout, options->memory},
                                  .format = options->format});
    t.inputs =
        (ord_inputs){c->arena, ord_sandbox_converter(&c->sandbox, c->arena, options->convert_with),
                     .is_verbatim = c->sandbox.tool};
    ord_paths files = {0};
    t.inputs.had_trouble = !ord_find_crashers(c->arena, options->paths, &files);
    ord_inputs_read(&t.inputs, files);
    if (!c->sandbox.tool)
        keep_only_ir(&t.inputs, options->paths);
    ord_sandbox sandbox = c->sandbox;
    sandbox.manner = (ord_manner){sandbox.manner.limits, .is_alone = true, .is_hasty = true,
                                  .watch = {show_and_go_on, &t}};
    /* Inputs that are said to crash are not searched for faults of other kinds. */
    sandbox.wanted = sandbox.tool ? ORD_CRASH : ORD_INVARIANT;
    ord_inputs_run(&t.inputs, &sandbox);
    try_other_oracles(&t.inputs, sandbox);
    t.activity = "reducing";
    file_all(&t);
    if (!c->sandbox.tool && !c->findings.count && c->ledger->unconfirmed)
        ord_complain("triage: the target was ordeal's own verifier; name yours with --target");
    if (ord_is_interrupted())
        ord_complain("triage: interrupted; run it again with the same -o for the rest");
    c->had_trouble = t.inputs.had_trouble || ord_is_interrupted();
    return ord_end_campaign(c);
}

const ord_command ord_triage_command = {
    .name = "triage",
    .arguments = "PATH... -o OUT",
    .summary = "Turn crashing inputs into one reduced finding for each cause",
    .example = "afl-out/ report.md --target build/bin/my-opt -o out",
    .options = " out target timeout memory format ",
    .formats = ORD_RESULT_FORMATS,
    .run = run,
};
