/* The body of the entry points. They work alone too, as under OSS-Fuzz. */
#include "entry/entry.h"
#include "system/fatal.h"

#include <stdlib.h>

static ord_slot *slot;
static void *state;

void ord_entry_open(void)
{
    slot = ord_slot_attach();
    state = ord_self_target.open();
}

bool ord_entry_run(const uint8_t *data, size_t size, bool ignores_claims)
{
    if (!slot)
        ord_entry_open();
    ord_slot_clear(slot);
    ord_run run = {.text = {(const char *)data, size}, .ignores_claims = ignores_claims};
    ord_result result = ord_slot_run(slot, &ord_self_target, state, run);
    if (!slot->verdict.kind)
        return result.is_valid && !result.verdict.kind;
    ord_complain("%s: %s", ord_finding_name(slot->verdict.kind), slot->verdict.detail);
    abort();
}
