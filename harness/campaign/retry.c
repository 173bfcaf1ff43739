/* What has failed before, tried again: the folder's findings, and those of the known file. They are
 * never seeds for a real verifier. */
#include "campaign/campaign.h"
#include "replay/replay.h"
#include "triage/record.h"

#include <stdio.h>

typedef struct retrial {
    ord_campaign *campaign;
    ord_arena arena;
    ord_folder folder;
    ord_replay replay;
    /* The findings that the first items are of. The known file's come after those. */
    ORD_VEC(const ord_saved_finding *) saved;
} retrial;

static bool show_and_go_on(void *user)
{
    ord_show_progress(user, "trying the findings of earlier runs");
    return !ord_is_interrupted();
}

static void try_saved(retrial *r, const ord_saved_finding *saved)
{
    ord_span text;
    const char *path = ord_finding_path(&r->folder, saved, "repro.mlir");
    const char *why = ord_read_file(&r->arena, path, &text);
    if (why || !text.length) {
        ord_complain("%s: %s; restore it, or delete its folder", path, why ? why : "it is empty");
        r->campaign->had_trouble = true;
        return;
    }
    /* Bytecode has no record, and JSON cannot hold every signature. */
    ord_verdict recorded = ord_read_record(text).verdict;
    ord_find(&recorded, saved->kind, saved->signature, "%s", "");
    ord_replayed item = ord_retry_as_known(&r->replay, &r->arena, text, &recorded);
    ORD_PUSH(&r->arena, r->replay, item);
    ORD_PUSH(&r->arena, r->saved, saved);
}

static const char *new_id(retrial *r, size_t at)
{
    ord_finding finding = ord_name_finding(&r->replay.items[at].trial.result.verdict, NULL);
    return ord_format(&r->arena, "%s", finding.id);
}

/* Their signatures held an address or a line, which the build has changed. One may take the place
 * of another, so all are read before any is written. */
static void move_findings(retrial *r)
{
    ord_campaign *c = r->campaign;
    ord_span *originals = ORD_NEW(&r->arena, ord_span, r->saved.count);
    ord_map is_held = {.arena = &r->arena};
    for (size_t i = 0; i < r->saved.count; i++) {
        const ord_replayed *item = &r->replay.items[i];
        originals[i] = item->trial.text;
        if (ord_has_moved(item))
            ord_read_file(&r->arena,
                          ord_finding_path(&r->folder, r->saved.items[i], "original.mlir"),
                          &originals[i]);
        else if (item->standing == ORD_STILL_FAILING)
            *ord_map_at(&is_held, ord_span_of(r->saved.items[i]->id)) = r;
    }
    for (size_t i = 0; i < r->saved.count; i++) {
        const ord_saved_finding *old = r->saved.items[i];
        const char *id = ord_has_moved(&r->replay.items[i]) ? new_id(r, i) : NULL;
        if (!id || ord_map_get(&is_held, ord_span_of(id)))
            continue;
        /* With what a user has put there, unless the new place is taken. */
        if (!ord_map_get(&is_held, ord_span_of(old->id)))
            rename(ord_finding_path(&r->folder, old, ""),
                   ord_format(&r->arena, "%s/findings/%s", c->plan.out, id));
        *ord_map_at(&is_held, ord_span_of(id)) = r;
        ord_save_finding(c, &r->arena, originals[i], &r->replay.items[i].trial,
                         ord_flag_field(old->facts, "reduced"));
    }
    for (size_t i = 0; i < r->saved.count; i++) {
        const ord_saved_finding *old = r->saved.items[i];
        ord_standing standing = r->replay.items[i].standing;
        if (standing == ORD_INAPPLICABLE || ord_map_get(&is_held, ord_span_of(old->id)))
            continue;
        ord_words *ids = standing == ORD_STILL_FAILING ? &c->moved : &c->fixed;
        ORD_PUSH(c->arena, *ids, ord_format(c->arena, "%s", old->id));
        if (standing == ORD_STILL_FAILING)
            ord_remove_tree(ord_finding_path(&r->folder, old, ""));
    }
}

static void file(const retrial *r, const ord_replayed *item)
{
    ord_campaign *c = r->campaign;
    const ord_verdict *verdict = &item->trial.result.verdict;
    bool is_reduced = item->standing == ORD_STILL_FAILING;
    if (verdict->kind && !ord_meet_saved(c, verdict))
        ord_file_failure(c,
                         &(ord_failure){item->trial.text, verdict, item->trial.log,
                                        .is_suspect = c->sandbox.tool && verdict->kind == ORD_HANG,
                                        .seconds_to_reduce = is_reduced ? 0 : ORD_SECONDS_TO_REDUCE,
                                        .is_reduced = is_reduced, .reducing = r->replay.watch,
                                        .confirming = r->replay.watch});
    ord_gather_findings(c);
}

static void restart_clock(ord_campaign *c)
{
    c->started = ord_seconds();
    c->last_shown = 0;
    for (size_t i = 0; i < c->findings.count; i++)
        c->findings.items[i].seconds = 0;
}

/* With a known file the exit status says that nothing is new, so all are tried, and not in the
 * campaign's own time. Without one they get up to a third of that. */
void ord_retry_findings(ord_campaign *c)
{
    retrial r = {c, ord_fatal_arena(),
                 .replay = {c->plan.target, c->sandbox, .known = c->plan.known, .may_hasten = true,
                            .watch = {show_and_go_on, c}}};
    r.folder = ord_read_folder(&r.arena, c->plan.out, false);
    for (size_t i = 0; i < r.folder.findings.count && show_and_go_on(c) &&
                       (c->plan.known || ord_campaign_progress(c) < 1.0 / 3);
         i++)
        try_saved(&r, &r.folder.findings.items[i]);
    if (c->plan.known)
        ord_replay_known(&r.replay);
    move_findings(&r);
    for (size_t i = 0; i < r.replay.count; i++)
        file(&r, &r.replay.items[i]);
    c->had_trouble |= r.folder.had_trouble || r.replay.had_trouble;
    ord_release_folder(&r.folder);
    ord_arena_release(&r.arena);
    if (c->plan.known)
        restart_clock(c);
}
