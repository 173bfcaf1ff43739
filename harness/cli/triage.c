/* `ordeal triage`: a campaign with no search, whose inputs are said to fail. */
#include "campaign/campaign.h"
#include "cli/options.h"
#include "input/crashers.h"
#include "text/lexer.h"
#include "text/split.h"
#include "triage/record.h"

#include <stdlib.h>

enum { SECONDS_TO_REDUCE = 30 };

static void add_blocks(ord_inputs *inputs, ord_sources blocks, ord_origin origin)
{
    for (size_t i = 0; i < blocks.count; i++) {
        ord_splitter splitter = {{blocks.items[i].text, blocks.items[i].length},
                                 .lines_read = blocks.items[i].first_line - 1};
        for (ord_source module; ord_split_next(&splitter, &module); origin.index++) {
            origin.line = module.first_line;
            ord_inputs_add(inputs, (ord_span){module.text, module.length}, origin);
        }
    }
}

static void read_inputs(ord_inputs *inputs, ord_paths given)
{
    ord_paths files = {0};
    inputs->had_trouble |= !ord_find_crashers(inputs->arena, given, &files);
    for (size_t i = 0; i < files.count; i++) {
        size_t first = inputs->trials.count;
        ord_inputs_read(inputs, (ord_paths){&files.items[i], .count = 1});
        if (first == inputs->trials.count)
            continue;
        ord_origin origin = inputs->origins.items[first];
        ord_sources blocks = ord_fenced_blocks(inputs->arena, origin.file_text);
        if (!blocks.count)
            continue;
        inputs->trials.count = inputs->origins.count = first;
        add_blocks(inputs, blocks, origin);
    }
}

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

/* A reproducer of ordeal's own may be about another oracle. */
static void try_as_recorded(ord_inputs *inputs, ord_sandbox sandbox)
{
    for (size_t i = 0; sandbox.tool && i < inputs->trials.count; i++) {
        ord_trial *trial = &inputs->trials.items[i];
        sandbox.wanted = ord_read_record(trial->text).verdict.kind;
        if (!trial->result.verdict.kind && sandbox.wanted && !ord_is_death(sandbox.wanted))
            *trial = ord_sandbox_try(&sandbox, inputs->arena, trial->text);
    }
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
    ord_failure failure = {
        trial->text, &trial->result.verdict, trial->log,          verdict.kind == ORD_HANG,
        true,        SECONDS_TO_REDUCE,      {show_and_go_on, t}, {show_and_go_on, t}};
    if (!verdict.kind)
        ord_save_unconfirmed(c, &failure,
                             ord_format(c->arena, "%s:%u does not fail alone in a fresh process.",
                                        origin.path, (unsigned)origin.line));
    else if (!ord_meet_saved(c, &verdict))
        verdict = ord_file_failure(c, &failure);
    ord_gather_findings(c);
    ord_finding finding;
    return verdict.kind && ord_find_saved(c, &verdict, &finding)
               ? ord_format(c->arena, "%s", finding.id)
               : NULL;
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
        ord_source source = {order[i]->text.text, order[i]->text.length, 1};
        if (!order[i]->result.verdict.kind && ord_lexer_start(source).token.kind == ORD_TOKEN_END)
            continue;
        const char *id = file(t, order[i], t->inputs.origins.items[at]);
        outcomes[at] = id ? id : "unconfirmed";
        c->tally.runs++;
    }
    ord_clear_progress();
    for (size_t i = 0; i < count; i++)
        if (outcomes[i])
            printf("%s:%u: %s\n", t->inputs.origins.items[i].path,
                   (unsigned)t->inputs.origins.items[i].line, outcomes[i]);
    if (count)
        putchar('\n');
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
                                  .limits = {options->timeout, options->memory}});
    t.inputs =
        (ord_inputs){c->arena, ord_sandbox_converter(&c->sandbox, c->arena, options->convert_with),
                     .is_verbatim = c->sandbox.tool};
    read_inputs(&t.inputs, options->paths);
    ord_sandbox sandbox = c->sandbox;
    sandbox.manner = (ord_manner){sandbox.manner.limits, .is_alone = true, .is_hasty = true,
                                  .watch = {show_and_go_on, &t}};
    /* Inputs that are said to crash are not searched for faults of other kinds. */
    sandbox.wanted = ORD_CRASH;
    ord_inputs_run(&t.inputs, &sandbox);
    try_as_recorded(&t.inputs, sandbox);
    t.activity = "reducing";
    file_all(&t);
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
    .options = " out target timeout memory convert-with ",
    .run = run,
};
