/* A campaign's starting points: the user's corpus, what the folder holds, and generated modules.
 * Each goes before the oracles first, and only those that pass are mutated. */
#include "campaign/campaign.h"
#include "output/text.h"
#include "targets/dialects.h"

/* The saved mutants' claims held for the definitions of their day, which may since have changed. */
static void add_saved_corpus(ord_campaign *c, ord_inputs *inputs)
{
    ord_paths paths = ord_folder_list(c, "corpus");
    size_t first = inputs->trials.count;
    c->num_imported = paths.count;
    ord_inputs_read(inputs, paths);
    for (size_t i = first; i < inputs->trials.count; i++) {
        ord_span text = inputs->trials.items[i].text;
        if (!c->sandbox.tool)
            ord_claim_withdraw((char *)text.text, text.length);
    }
}

/* A fix may be good for the reproducer and not for the input that it was cut from. */
static void add_fixed_findings(const ord_campaign *c, ord_inputs *inputs)
{
    ord_paths paths = {0};
    for (size_t i = 0; i < c->fixed.count; i++)
        ORD_PUSH(
            c->arena, paths,
            ord_format(c->arena, "%s/findings/%s/original.mlir", c->plan.out, c->fixed.items[i]));
    ord_inputs_read(inputs, paths);
}

void ord_keep_in_corpus(const ord_campaign *c, ord_tally *tally, ord_span text)
{
    bool is_new = ord_save_to_corpus(c->plan.out, text);
    tally->saved += is_new;
    ord_count_yield(tally, text, (ord_yield){.kept = is_new});
}

typedef struct loading {
    ord_campaign *campaign;
    size_t done, total;
} loading;

static bool show_and_go_on(void *user)
{
    const loading *l = user;
    char activity[64];
    snprintf(activity, sizeof activity, "checking seeds, %zu of %zu", l->done, l->total);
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
            ord_file_sighting(c, trial->text, &trial->result.verdict, trial->log);
        } else if (trial->result.parses && trial->text.length <= ORD_LARGEST_PARENT) {
            ORD_PUSH(c->arena, c->seeds,
                     (ord_seed){trial->text, .is_valid = trial->result.is_valid});
        } else if (trial->has_run && i < c->num_given && !unused[reason]++) {
            first[reason] = inputs->origins.items[i];
        }
    }
    ord_clear_progress();
    tell_of_unused(c, unused[UNREAD], "syntax that could not be read", first[UNREAD]);
    tell_of_unused(c, unused[LARGE], "larger than 128 KiB", first[LARGE]);
}

/* A user's check that never ends would cost a whole timeout for each module with its op. So they
 * run in haste, and once one is known to hang, the other slow ones are left out. */
static void check_generated(ord_campaign *c, ord_sandbox sandbox, ord_trial *trials, size_t count)
{
    ord_sandbox hasty = sandbox;
    hasty.manner.is_hasty = true;
    ord_sandbox_run(&hasty, c->arena, trials, count);
    bool has_hung = false;
    for (size_t i = 0; i < count; i++) {
        if (trials[i].result.verdict.kind != ORD_HANG)
            continue;
        trials[i] = (ord_trial){.text = trials[i].text};
        if (!has_hung)
            ord_sandbox_run(&sandbox, c->arena, &trials[i], 1);
        has_hung |= trials[i].result.verdict.kind == ORD_HANG;
    }
}

static ord_sandbox watched_by(loading *l, const ord_campaign *c)
{
    ord_sandbox sandbox = c->sandbox;
    sandbox.manner.watch = (ord_watch){show_and_go_on, l};
    sandbox.done = &l->done;
    return sandbox;
}

static void check_from(ord_campaign *c, ord_inputs *inputs, size_t first)
{
    loading l = {c, 0, inputs->trials.count - first};
    if (l.total)
        check_generated(c, watched_by(&l, c), inputs->trials.items + first, l.total);
}

static void take_for_self(ord_campaign *c, ord_inputs *inputs)
{
    size_t num_read = inputs->trials.count;
    loading l = {c, 0, num_read};
    ord_sandbox sandbox = watched_by(&l, c);
    ord_inputs_run(inputs, &sandbox);
    ord_add_generated(c, inputs);
    ord_add_instances(c, inputs);
    check_from(c, inputs, num_read);
    size_t num_checked = inputs->trials.count;
    ord_add_specialised(c, inputs, num_read);
    check_from(c, inputs, num_checked);
    keep_usable(c, inputs);
}

static void keep_of_subject(ord_campaign *c)
{
    size_t kept = 0;
    for (size_t i = 0; i < c->seeds.count; i++)
        if (mentions_subject(c, c->seeds.items[i].text))
            c->seeds.items[kept++] = c->seeds.items[i];
    c->seeds.count = kept;
}

void ord_load_seeds(ord_campaign *c)
{
    ord_inputs inputs = {.arena = c->arena,
                         .converter =
                             ord_sandbox_converter(&c->sandbox, c->arena, c->plan.convert_with)};
    ord_inputs_read(&inputs, c->plan.corpus);
    c->num_given = inputs.trials.count;
    if (c->plan.corpus.count && !c->num_given)
        ord_die("fuzz: no module of the corpus could be read");
    add_saved_corpus(c, &inputs);
    if (!c->sandbox.tool)
        add_fixed_findings(c, &inputs);
    c->num_resumed = inputs.trials.count - c->num_given;
    if (c->sandbox.tool) {
        ord_take_lit_tests(c, &inputs);
        ord_find_defined(c);
    } else {
        take_for_self(c, &inputs);
    }
    keep_of_subject(c);
    if (!ord_campaign_is_over(c))
        check_subject(c, &inputs);
    c->had_trouble |= inputs.had_trouble;
    c->must_end = !c->seeds.count && !c->defined.count && !ord_campaign_is_over(c);
    if (c->must_end && c->findings.count)
        ord_complain("fuzz: every seed fails as it is, so there is nothing to mutate");
    else if (c->must_end)
        ord_die(
            "fuzz: no seed that can be mutated has an op of the dialects that are to be fuzzed");
}
