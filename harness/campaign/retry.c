/* What has failed before, tried again: the folder's findings, and those of the known file. They are
 * never seeds for a real verifier. */
#include "campaign/campaign.h"
#include "output/json.h"
#include "replay/replay.h"
#include "triage/record.h"

static bool is_uninterrupted(void *user)
{
    ord_show_progress(user, "trying the findings of earlier runs");
    return !ord_is_interrupted();
}

static bool is_renamed(const ord_replayed *item)
{
    return item->standing == ORD_STILL_FAILING &&
           ord_verdict_id(&item->recorded) != ord_verdict_id(&item->trial.result.verdict);
}

static ord_replayed retry(ord_campaign *c, ord_arena *arena, ord_span text,
                          const ord_verdict *recorded)
{
    const ord_known_entry *entry = ord_known_entry_of(c->plan.known, recorded);
    ord_sandbox sandbox = c->sandbox;
    /* To call it returned takes the whole timeout. */
    sandbox.manner.is_hasty = sandbox.tool && !(entry && entry->is_fixed) &&
                              (recorded->kind == ORD_HANG || recorded->kind == ORD_MEMORY);
    ord_replayed item = ord_retry(&sandbox, arena, text, recorded);
    ord_note_known(c->plan.known, &item);
    return item;
}

static void file(ord_campaign *c, const ord_replayed *item, bool is_reduced)
{
    const ord_verdict *verdict = &item->trial.result.verdict;
    ord_watch watch = {is_uninterrupted, c};
    if (verdict->kind && !ord_meet_saved(c, verdict))
        ord_file_failure(
            c, &(ord_failure){item->trial.text, verdict, item->trial.log,
                              .is_suspect = c->sandbox.tool && verdict->kind == ORD_HANG,
                              .seconds_to_reduce = is_reduced ? 0 : ORD_SECONDS_TO_REDUCE,
                              .is_reduced = is_reduced, .reducing = watch, .confirming = watch});
    ord_gather_findings(c);
}

/* Its signature held an address or a line, which the build has changed. It keeps its original. */
static void move_finding(ord_campaign *c, const ord_folder *folder, const ord_saved_finding *old,
                         const ord_trial *trial)
{
    ord_finding twin;
    ord_span original = trial->text;
    const char *place = ord_finding_path(folder, old, "");
    if (ord_find_saved(c, &trial->result.verdict, &twin)) {
        ord_remove_tree(place);
        return;
    }
    ord_read_file(folder->arena, ord_finding_path(folder, old, "original.mlir"), &original);
    if (rename(place, ord_format(folder->arena, "%s/findings/%s", folder->path, twin.id)) == 0)
        ord_save_finding(c, folder->arena, original, trial, ord_flag_field(old->facts, "reduced"));
}

static void retry_saved(ord_campaign *c, const ord_folder *folder, const ord_saved_finding *saved)
{
    ord_span text;
    const char *path = ord_finding_path(folder, saved, "repro.mlir");
    const char *why = ord_read_file(folder->arena, path, &text);
    if (why) {
        ord_complain("%s: %s", path, why);
        c->had_trouble = true;
        return;
    }
    /* Bytecode has no record, and JSON cannot hold every signature. */
    ord_verdict recorded = ord_read_record(text).verdict;
    ord_find(&recorded, saved->kind, saved->signature, "%s", "");
    ord_replayed item = retry(c, folder->arena, text, &recorded);
    if (item.standing == ORD_FIXED || item.standing == ORD_CHANGED)
        ORD_PUSH(c->arena, c->fixed, ord_format(c->arena, "%s", saved->id));
    if (is_renamed(&item))
        move_finding(c, folder, saved, &item.trial);
    file(c, &item, false);
}

static void retry_known(ord_campaign *c, ord_arena *arena)
{
    const ord_known *known = c->plan.known;
    for (size_t i = 0; known && i < known->entries.count && is_uninterrupted(c); i++) {
        const ord_known_entry *entry = known->entries.items[i];
        if (!ord_known_wants_trial(entry))
            continue;
        ord_verdict recorded = ord_known_verdict(entry);
        ord_replayed item = retry(c, arena, entry->reproducer, &recorded);
        file(c, &item, item.standing == ORD_STILL_FAILING);
    }
}

/* With a known file the exit status says that nothing is new, so all are tried, and not in the
 * campaign's own time. Without one they get up to a third of that. */
void ord_retry_findings(ord_campaign *c)
{
    ord_arena arena = ord_fatal_arena();
    ord_folder folder = ord_read_folder(&arena, c->plan.out, false);
    c->had_trouble |= folder.had_trouble;
    for (size_t i = 0; i < folder.findings.count && is_uninterrupted(c) &&
                       (c->plan.known || ord_campaign_progress(c) < 1.0 / 3);
         i++)
        retry_saved(c, &folder, &folder.findings.items[i]);
    ord_release_folder(&folder);
    retry_known(c, &arena);
    ord_arena_release(&arena);
    if (!c->plan.known)
        return;
    c->started = ord_seconds();
    c->last_shown = 0;
    for (size_t i = 0; i < c->findings.count; i++)
        c->findings.items[i].seconds = 0;
}
