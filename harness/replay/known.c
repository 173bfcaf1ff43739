/* What a replay tells of the known findings. */
#include "replay/replay.h"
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
    size_t num_given = replay->count;
    for (size_t i = 0; i < num_given; i++) {
        ord_note_known(known, &replay->items[i]);
        meet(replay, &replay->items[i]);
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
}

ord_state ord_state_of_replayed(const ord_replay *replay, const ord_replayed *item)
{
    const ord_verdict *verdict = &item->trial.result.verdict;
    const ord_known_entry *entry = ord_known_entry_of(replay->known, verdict);
    return verdict->kind                 ? (entry ? entry->state : ORD_STATE_FAILING)
           : item->standing == ORD_FIXED ? ORD_STATE_FIXED
                                         : ORD_STATE_UNTRIED;
}
