/* Trying the known findings again, for a replay and for a campaign alike. */
#include "replay/replay.h"
#include "system/fatal.h"
#include "triage/record.h"

ord_replayed ord_retry_as_known(const ord_replay *replay, ord_arena *arena, ord_span text,
                                const ord_verdict *recorded)
{
    const ord_known_entry *entry = ord_known_entry_of(replay->known, recorded);
    ord_sandbox sandbox = replay->sandbox;
    /* Haste may take a slow run for a hang, which does no harm if that is accepted. */
    sandbox.manner.is_hasty = replay->may_hasten && sandbox.tool && entry && !entry->is_fixed &&
                              (recorded->kind == ORD_HANG || recorded->kind == ORD_MEMORY);
    return ord_retry(&sandbox, arena, text, recorded);
}

bool ord_has_moved(const ord_replayed *item)
{
    return item->standing == ORD_STILL_FAILING &&
           ord_verdict_id(&item->recorded) != ord_verdict_id(&item->trial.result.verdict);
}

/* One signature may have had several causes, so another input's passing says nothing of it. */
static void try_reproducers(ord_replay *replay)
{
    const ord_known *known = replay->known;
    ord_map tried = {.arena = known->arena, .copy_keys = true};
    for (size_t i = 0; i < replay->count; i++) {
        const ord_replayed *item = &replay->items[i];
        ord_known_entry *entry = ord_known_entry_of(known, &item->recorded);
        if (entry && entry->reproducer.length &&
            ord_span_equal(ord_read_record(item->trial.text).body,
                           ord_read_record(entry->reproducer).body))
            *ord_map_at(&tried, ORD_ADDRESS_KEY(entry)) = entry;
    }
    for (size_t i = 0; i < known->entries.count && ord_goes_on(replay->watch); i++) {
        const ord_known_entry *entry = known->entries.items[i];
        if (!entry->reproducer.length || ord_map_get(&tried, ORD_ADDRESS_KEY(entry)))
            continue;
        ord_verdict recorded = ord_known_verdict(entry);
        ord_replayed item = ord_retry_as_known(replay, known->arena, entry->reproducer, &recorded);
        item.origin = (ord_origin){known->path, i, .line = (uint32_t)entry->line};
        ORD_PUSH(known->arena, *replay, item);
    }
}

static void meet(const ord_replay *replay, const ord_replayed *item)
{
    const ord_verdict *verdict = &item->trial.result.verdict;
    ord_known_meet(
        replay->known, verdict,
        ord_with_record(replay->known->arena, &replay->sandbox, verdict, item->trial.text));
}

/* After a rebuild one finding may stand where another stood, so all leave before any arrives. */
static void settle(const ord_replay *replay)
{
    ord_known *known = replay->known;
    ord_known_entry **entries = ORD_NEW(known->arena, ord_known_entry *, replay->count);
    for (size_t i = 0; i < replay->count; i++)
        entries[i] = ord_known_entry_of(known, &replay->items[i].recorded);
    for (size_t i = 0; i < replay->count; i++) {
        ord_standing standing = replay->items[i].standing;
        if (entries[i] && (standing == ORD_FIXED || standing == ORD_CHANGED))
            entries[i]->state = ORD_STATE_FIXED;
        if (entries[i] && standing == ORD_CHANGED)
            entries[i]->successor =
                ord_format(known->arena, "%s: %s",
                           ord_finding_name(replay->items[i].trial.result.verdict.kind),
                           replay->items[i].trial.result.verdict.signature);
        if (entries[i] && ord_has_moved(&replay->items[i]))
            ord_known_leave(known, entries[i]);
    }
    for (size_t i = 0; i < replay->count; i++) {
        const ord_replayed *item = &replay->items[i];
        if (entries[i] && item->standing == ORD_STILL_FAILING)
            ord_known_arrive(known, entries[i], &item->trial.result.verdict,
                             ord_with_record(known->arena, &replay->sandbox,
                                             &item->trial.result.verdict, item->trial.text));
    }
}

static void check_target(ord_replay *replay)
{
    for (size_t i = 0; i < replay->count; i++)
        if (replay->items[i].standing != ORD_INAPPLICABLE && replay->items[i].recorded.kind)
            return;
    for (size_t i = 0; i < replay->known->entries.count && ord_goes_on(replay->watch); i++)
        if (replay->known->entries.items[i]->reproducer.length) {
            ord_complain(
                "the target `%s` can test no finding of %s; give the --target and --dialect "
                "that they were found with, or delete those whose ops are gone",
                replay->target, replay->known->path);
            replay->had_trouble = true;
            return;
        }
}

void ord_replay_known(ord_replay *replay)
{
    try_reproducers(replay);
    settle(replay);
    check_target(replay);
}

void ord_meet_replayed(ord_replay *replay)
{
    ord_map is_shown = {.arena = replay->known->arena, .copy_keys = true};
    size_t kept = 0;
    for (size_t i = 0; i < replay->count; i++) {
        const ord_replayed *item = &replay->items[i];
        if (item->trial.result.verdict.kind) {
            meet(replay, item);
            void **place = ord_map_at(&is_shown, ORD_ADDRESS_KEY(ord_known_entry_of(
                                                     replay->known, &item->trial.result.verdict)));
            if (*place && item->origin.path == replay->known->path)
                continue;
            *place = replay;
        }
        replay->items[kept++] = *item;
    }
    replay->count = kept;
}

ord_state ord_state_of_replayed(const ord_replay *replay, const ord_replayed *item)
{
    const ord_verdict *verdict = &item->trial.result.verdict;
    const ord_known_entry *entry = ord_known_entry_of(replay->known, verdict);
    return verdict->kind                 ? (entry ? entry->state : ORD_STATE_FAILING)
           : item->standing == ORD_FIXED ? ORD_STATE_FIXED
                                         : ORD_STATE_UNTRIED;
}
