/* What a replay tells of the known findings. */
#include "replay/replay.h"
#include "system/fatal.h"
#include "triage/record.h"

void ord_note_known(ord_known *known, const ord_replayed *item)
{
    if (item->standing == ORD_STILL_FAILING)
        ord_known_rename(known, &item->recorded, &item->trial.result.verdict);
    else if (item->standing == ORD_FIXED || item->standing == ORD_CHANGED)
        ord_known_pass(known, &item->recorded);
}

static void meet(const ord_replay *replay, const ord_replayed *item)
{
    const ord_verdict *verdict = &item->trial.result.verdict;
    if (verdict->kind)
        ord_known_meet(
            replay->known, verdict,
            ord_with_record(replay->known->arena, &replay->sandbox, verdict, item->trial.text));
}

void ord_replay_known(ord_replay *replay)
{
    ord_known *known = replay->known;
    for (ord_replayed *item = replay->items; item < replay->items + replay->count; item++) {
        const ord_known_entry *entry = ord_known_entry_of(known, &item->recorded);
        ord_origin origin = item->origin;
        /* One run is not enough to strike a finding off. */
        if (entry && !entry->is_fixed && item->standing != ORD_STILL_FAILING)
            *item = ord_retry(&replay->sandbox, known->arena, item->trial.text, &item->recorded);
        item->origin = origin;
        ord_note_known(known, item);
        meet(replay, item);
    }
    for (size_t i = 0; i < known->entries.count; i++) {
        const ord_known_entry *entry = known->entries.items[i];
        if (!ord_known_wants_trial(entry))
            continue;
        ord_verdict recorded = ord_known_verdict(entry);
        ord_replayed item = ord_retry(&replay->sandbox, known->arena, entry->reproducer, &recorded);
        item.origin = (ord_origin){known->path, i, .line = (uint32_t)entry->line};
        ord_note_known(known, &item);
        meet(replay, &item);
        ORD_PUSH(known->arena, *replay, item);
    }
    for (size_t i = 0; i < replay->count; i++)
        if (replay->items[i].standing != ORD_INAPPLICABLE)
            return;
    if (replay->count)
        ord_complain("replay: the target `%s` can test no finding of %s; give the --target and "
                     "--dialect that they were found with",
                     replay->target, known->path);
    replay->had_trouble |= replay->count > 0;
}

ord_state ord_state_of_replayed(const ord_replay *replay, const ord_replayed *item)
{
    const ord_verdict *verdict = &item->trial.result.verdict;
    const ord_known_entry *entry = ord_known_entry_of(replay->known, verdict);
    return verdict->kind                 ? (entry ? entry->state : ORD_STATE_FAILING)
           : item->standing == ORD_FIXED ? ORD_STATE_FIXED
                                         : ORD_STATE_UNTRIED;
}
