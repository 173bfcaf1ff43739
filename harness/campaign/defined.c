/* The ops that a campaign against a real verifier builds from their definitions, and what it learns
 * for them before the jobs start. */
#include "campaign/campaign.h"
#include "examples/examples.h"
#include "input/dialect_files.h"
#include "targets/dialects.h"

typedef struct learning {
    ord_campaign *campaign;
    const char *activity;
    double share; /* Of the campaign, at which it gives up. */
} learning;

static bool show_and_go_on(void *user)
{
    const learning *l = user;
    ord_show_progress(l->campaign, l->activity);
    return !ord_campaign_is_over(l->campaign) && ord_campaign_progress(l->campaign) < l->share;
}

/* Confirming and reducing it would keep every job waiting. */
static void note_death(void *user, const ord_query *query)
{
    ord_campaign *c = user;
    for (size_t i = 0; i < c->early_deaths.count; i++)
        if (ord_verdict_id(c->early_deaths.items[i].verdict) == ord_verdict_id(query->verdict))
            return;
    ORD_PUSH(c->arena, c->early_deaths,
             (ord_query){
                 ord_span_copy(c->arena, query->text), .log = ord_span_copy(c->arena, query->log),
                 .verdict = ord_arena_copy(c->arena, query->verdict, 1, sizeof(ord_verdict))});
}

/* A corpus shows which of the installed dialects the user has in mind. */
static bool is_wanted(const ord_campaign *c, const char *dialect)
{
    ord_subject given = ord_given_dialects();
    if (c->plan.subject.count || !c->plan.corpus.count)
        return ord_subject_has(c->plan.subject, dialect);
    if (given.count && ord_subject_has(given, dialect))
        return true;
    for (size_t i = 0; i < c->seeds.count; i++)
        if (!c->seeds.items[i].is_saved && ord_text_has_dialect(c->seeds.items[i].text, dialect))
            return true;
    return false;
}

/* Returns their dialects. */
static ord_subject choose_ops(ord_campaign *c)
{
    ord_words dialects = {0};
    for (size_t i = 0; i < c->schema->dialects.count; i++)
        if (is_wanted(c, c->schema->dialects.items[i]->name))
            ORD_PUSH(c->arena, dialects, c->schema->dialects.items[i]->name);
    ord_subject subject = {dialects.items, dialects.count};
    for (size_t i = 0; subject.count && i < c->schema->ops.count; i++) {
        const ord_schema_op *op = c->schema->ops.items[i];
        if (ord_subject_has(subject, op->name) && !ord_lacks(&c->sandbox.tool->facts, op->name))
            ORD_PUSH(c->arena, c->defined, op);
    }
    return subject;
}

static void keep_own(ord_campaign *c)
{
    size_t kept = 0;
    ord_share_out_ops(c);
    for (size_t i = 0; i < c->defined.count; i++)
        if (ord_is_own_op(c, c->defined.items[i]->name))
            c->defined.items[kept++] = c->defined.items[i];
    c->defined.count = kept;
}

/* It would take every op for an unregistered one, and a clean campaign would mean nothing. */
static void refuse_if_all_lacked(const ord_campaign *c)
{
    const ord_tool *tool = c->sandbox.tool;
    ord_subject subject = c->plan.subject;
    for (size_t i = 0; i < subject.count; i++)
        if (!ord_lacks(&tool->facts, subject.dialects[i]))
            return;
    if (subject.count)
        ord_die("fuzz: the target `%s` lacks the dialect '%s'%s; name a tool that has it, as with "
                "--load-dialect-plugin",
                tool->name, subject.dialects[0],
                subject.count > 1 ? ", and the others that are to be fuzzed" : "");
}

static void add_examples(ord_campaign *c, ord_tool *tool, const ord_manner *manner)
{
    ord_arena arena = ord_fatal_arena();
    ord_map seen = {.arena = &arena};
    const ord_op_examples *examples =
        ord_complete_examples(&arena, c->schema, c->vocabulary, c->defined.items, c->defined.count,
                              tool, manner, note_death, c);
    for (size_t i = 0; i < c->defined.count; i++)
        for (size_t k = 0; k < examples[i].modules.count; k++) {
            ord_span text = examples[i].modules.items[k];
            void **is_seen = ord_map_at(&seen, text);
            c->num_examples += !*is_seen;
            if (!*is_seen)
                ORD_PUSH(c->arena, c->seeds,
                         (ord_seed){ord_span_copy(c->arena, text), .is_valid = true});
            *is_seen = c;
        }
    ord_arena_release(&arena);
}

void ord_find_defined(ord_campaign *c)
{
    ord_tool *tool = c->sandbox.tool;
    c->schema = ord_harness_schema();
    ord_subject dialects = c->schema ? choose_ops(c) : (ord_subject){0};
    if (dialects.count)
        refuse_if_all_lacked(c);
    keep_own(c);
    ord_expect_ops(c, dialects);
    if (!c->defined.count)
        return;
    double left = 1 - ord_campaign_progress(c);
    learning l = {c, "learning the dialects' types and attributes", 1 - 0.6 * left};
    ord_manner manner = {c->plan.limits, .is_hasty = true, .spares_symbols = true,
                         .watch = {show_and_go_on, &l}};
    c->vocabulary =
        ord_learn_vocabulary(c->arena, c->schema, dialects, tool, &manner, note_death, c);
    l = (learning){c, "completing the examples of the definitions", 1 - 0.7 * left};
    /* With fewer runs than ops, most examples would never be used. */
    if (!c->plan.runs || c->plan.runs >= c->defined.count)
        add_examples(c, tool, &manner);
    ord_gleaner gleaner = {c->arena, c->context, &c->vocabulary,
                           .seen = {.arena = c->arena, .copy_keys = true}};
    for (size_t i = 0; i < c->seeds.count; i++)
        if (c->seeds.items[i].is_valid)
            ord_glean(&gleaner, c->seeds.items[i].text);
}
