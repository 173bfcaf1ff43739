/* Looking findings up, and noting what has become of each. */
#include "known/known.h"
#include "output/json.h"
#include "triage/record.h"

#include <stdio.h>

typedef struct key {
    char text[sizeof(ord_verdict){0}.signature + 32];
} key;

static ord_span key_of(key *room, ord_finding_kind kind, ord_span signature)
{
    signature = ord_span_trim(signature);
    snprintf(room->text, sizeof room->text, "%d %.*s", (int)kind, (int)signature.length,
             signature.text);
    return ord_span_of(room->text);
}

static void **place_of(ord_known *known, ord_finding_kind kind, ord_span signature)
{
    return ord_map_at(&known->by_signature,
                      ord_span_copy(known->arena, key_of(&(key){0}, kind, signature)));
}

ord_known_entry *ord_known_add(ord_known *known, ord_finding_kind kind, ord_span signature)
{
    void **place = place_of(known, kind, signature);
    if (!*place) {
        ord_known_entry *entry = *place = ORD_NEW(known->arena, ord_known_entry, 1);
        const char *text = ord_span_copy(known->arena, signature).text;
        *entry = (ord_known_entry){kind, text, .state = ORD_STATE_UNTRIED, .now = text};
        ORD_PUSH(known->arena, known->entries, entry);
    }
    return *place;
}

ord_known_entry *ord_known_entry_of(const ord_known *known, const ord_verdict *verdict)
{
    return known ? ord_map_get(&known->by_signature,
                               key_of(&(key){0}, verdict->kind, ord_span_of(verdict->signature)))
                 : NULL;
}

ord_verdict ord_known_verdict(const ord_known_entry *entry)
{
    ord_verdict verdict = {0};
    ord_find(&verdict, entry->kind, entry->signature, "%s", "");
    return verdict;
}

/* It must come back the same from an editor, and leave the file fit to read. */
static bool can_hold(ord_span text)
{
    enum { LONGEST = 64 << 10 };
    for (size_t i = 0; i < text.length; i++)
        if ((unsigned char)text.text[i] < ' ' && text.text[i] != '\n' && text.text[i] != '\t')
            return false;
    json_t *if_utf8 =
        text.length && text.length <= LONGEST ? json_stringn(text.text, text.length) : NULL;
    bool is_text = if_utf8;
    json_decref(if_utf8);
    return is_text;
}

static ord_state open_entry(const ord_known *known, ord_known_entry *entry, ord_span reproducer)
{
    /* The one that it has may no longer show it. */
    bool is_stale = entry->state == ORD_STATE_FIXED;
    if ((is_stale || !entry->reproducer.length) && can_hold(reproducer))
        entry->reproducer = ord_without_mark(known->arena, reproducer);
    entry->successor = NULL;
    return entry->state = !entry->is_listed ? ORD_STATE_NEW
                          : entry->is_fixed ? ORD_STATE_RETURNED
                                            : ORD_STATE_KNOWN;
}

ord_state ord_known_meet(ord_known *known, const ord_verdict *verdict, ord_span reproducer)
{
    if (!known)
        return ORD_STATE_FAILING;
    return open_entry(known, ord_known_add(known, verdict->kind, ord_span_of(verdict->signature)),
                      reproducer);
}

void ord_known_leave(ord_known *known, const ord_known_entry *entry)
{
    *place_of(known, entry->kind, ord_span_of(entry->signature)) = NULL;
}

/* If this build makes one site of two, both entries stay, as another may tell them apart; unless
 * they have one reproducer. */
void ord_known_arrive(ord_known *known, ord_known_entry *entry, const ord_verdict *now,
                      ord_span reproducer)
{
    void **place = place_of(known, now->kind, ord_span_of(now->signature));
    const ord_known_entry *holder = *place;
    if (!holder || !ord_state_is_open(holder->state))
        *place = entry;
    entry->is_dropped =
        *place != entry && holder->reproducer.length &&
        ord_span_equal(ord_read_record(holder->reproducer).body, ord_read_record(reproducer).body);
    if (!holder || holder == entry)
        entry->now = ord_format(known->arena, "%s", now->signature);
    open_entry(known, entry, reproducer);
}

json_t *ord_known_as_json(const ord_known *known)
{
    json_t *entries = json_array();
    for (size_t i = 0; i < known->entries.count; i++) {
        const ord_known_entry *entry = known->entries.items[i];
        /* One that the file calls fixed, and is, is no news. */
        if (!entry->is_dropped && (!entry->is_fixed || ord_state_is_open(entry->state)))
            json_array_append_new(
                entries,
                json_pack("{ss so ss so* so*}", "kind", ord_finding_name(entry->kind), "signature",
                          ord_json_text(entry->now), "state", ord_state_name(entry->state), "was",
                          strcmp(entry->now, entry->signature) != 0
                              ? ord_json_text(entry->signature)
                              : NULL,
                          "became", entry->successor ? ord_json_text(entry->successor) : NULL));
    }
    return json_pack("{so sb so}", "file", ord_json_text(known->path), "updated", known->is_updated,
                     "findings", entries);
}
