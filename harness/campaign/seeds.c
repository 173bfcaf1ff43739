/* A campaign's starting points: the user's corpus, what the folder holds, and generated modules.
 * Each goes before the oracles first, and only those that pass are mutated. */
#include "campaign/campaign.h"
#include "output/text.h"
#include "targets/dialects.h"

enum { GENERATED = 64 };

/* The saved mutants' claims held for the definitions of their day, which may since have changed. */
static void add_saved_corpus(ord_campaign *c, ord_inputs *inputs)
{
    ord_paths paths = ord_folder_list(c, "corpus");
    size_t first = inputs->trials.count;
    c->num_imported = paths.count;
    ord_inputs_read(inputs, paths);
    for (size_t i = first; i < inputs->trials.count; i++) {
        ord_span text = inputs->trials.items[i].text;
        ord_claim_withdraw((char *)text.text, text.length);
    }
}

static void add_saved_findings(const ord_campaign *c, ord_inputs *inputs)
{
    ord_paths paths = ord_folder_list(c, "findings");
    for (size_t i = 0; i < paths.count; i++)
        paths.items[i] = ord_format(c->arena, "%s/original.mlir", paths.items[i]);
    ord_inputs_read(inputs, paths);
}

static void add_generated(ord_campaign *c, ord_inputs *inputs)
{
    for (uint64_t i = 0; i < GENERATED; i++) {
        ord_request request = {.context = c->context,
                               .random = ord_random_for(~c->plan.seed, i),
                               .subject = c->plan.subject};
        ord_buffer text = {.arena = c->arena};
        if (ord_generate(&request, &text) != ORD_MUTANT_MADE)
            return;
        ord_inputs_add(inputs, ord_buffer_span(&text), (ord_origin){"generated", i, 1});
    }
}

typedef struct loading {
    ord_campaign *campaign;
    size_t total;
} loading;

static bool show_and_go_on(void *user, size_t done)
{
    const loading *l = user;
    char activity[64];
    snprintf(activity, sizeof activity, "checking seeds, %zu of %zu", done, l->total);
    ord_show_progress(l->campaign, activity);
    return !ord_campaign_is_over(l->campaign);
}

static bool mentions_subject(const ord_campaign *c, ord_span text)
{
    ord_subject subject = c->plan.subject;
    for (size_t i = 0; i < subject.count; i++)
        if (ord_text_has_dialect(text, subject.dialects[i]))
            return true;
    return !subject.count;
}

static void check_subject(const ord_campaign *c, const ord_inputs *inputs)
{
    size_t count = inputs->trials.count;
    ord_span *texts = ORD_NEW(c->arena, ord_span, count);
    for (size_t i = 0; i < count; i++)
        texts[i] = inputs->trials.items[i].text;
    const char *unknown = ord_unknown_dialect(c->context, c->plan.subject, texts, count);
    if (unknown)
        ord_die("fuzz: --only names '%s', which is neither defined nor used in the corpus",
                unknown);
}

static void tell_of_unused(const ord_campaign *c, size_t count, const char *why, ord_origin first)
{
    if (count)
        ord_complain("%s of the corpus will not be mutated: %s (the first is at %s:%u)",
                     ord_plural(c->arena, count, "module"), why, first.path, (unsigned)first.line);
}

static void keep_usable(ord_campaign *c, const ord_inputs *inputs)
{
    enum { UNREAD, LARGE, NUM_REASONS };
    size_t unused[NUM_REASONS] = {0};
    ord_origin first[NUM_REASONS] = {{0}};
    for (size_t i = 0; i < inputs->trials.count; i++) {
        const ord_trial *trial = &inputs->trials.items[i];
        size_t reason = trial->result.parses ? LARGE : UNREAD;
        if (trial->result.verdict.kind) {
            ord_file_failure(c, trial->text, &trial->result.verdict, trial->log);
        } else if (trial->result.parses && trial->text.length <= ORD_LARGEST_PARENT) {
            if (mentions_subject(c, trial->text))
                ORD_PUSH(c->arena, c->seeds, (ord_seed){trial->text, trial->result.is_valid});
        } else if (trial->has_run && i < c->num_given && !unused[reason]++) {
            first[reason] = inputs->origins.items[i];
        }
    }
    ord_clear_progress();
    tell_of_unused(c, unused[UNREAD], "syntax that could not be read", first[UNREAD]);
    tell_of_unused(c, unused[LARGE], "larger than 128 KiB", first[LARGE]);
}

void ord_load_seeds(ord_campaign *c)
{
    ord_inputs inputs = {.arena = c->arena,
                         .converter = {.arena = c->arena, .command = c->plan.convert_with}};
    ord_inputs_read(&inputs, c->plan.corpus);
    c->num_given = inputs.trials.count;
    if (c->plan.corpus.count && !c->num_given)
        ord_die("fuzz: no module of the corpus could be read");
    add_saved_corpus(c, &inputs);
    add_saved_findings(c, &inputs);
    c->num_resumed = inputs.trials.count - c->num_given;
    add_generated(c, &inputs);

    ord_sandbox sandbox = c->sandbox;
    sandbox.goes_on = show_and_go_on;
    sandbox.user = &(loading){c, inputs.trials.count};
    ord_inputs_run(&inputs, &sandbox);
    keep_usable(c, &inputs);
    if (!ord_campaign_is_over(c))
        check_subject(c, &inputs);
    c->had_trouble = inputs.had_trouble;
    c->lacks_seeds = !c->seeds.count && !ord_campaign_is_over(c);
    if (c->lacks_seeds && c->findings.count)
        ord_complain("fuzz: every seed fails as it is, so there is nothing to mutate");
    else if (c->lacks_seeds)
        ord_die("fuzz: no seed that can be mutated has an op of the dialects that --only names");
}
