/* Linked into a copy of the program, it appends the inputs of a campaign's jobs to the pack that
 * ORDEAL_TAP names. A job may write 1 GiB to a file, so of a real verifier's inputs, which are
 * many, it takes one in five. Those on which that verifier dies are left out. */
#include "hunt/hunt.h"
#include "speed/pack.h"

#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap fixes these names.
ord_result __real_ord_slot_run(ord_slot *slot, const ord_target *target, void *state, ord_run run);
void __real_ord_digest(ord_hunt *h, const ord_shot *shot, const ord_query *query);

static void tap(ord_span text)
{
    static FILE *pack;
    const char *path = getenv("ORDEAL_TAP");
    if (!pack && !(path && (pack = fopen(path, "a"))))
        ord_die("ORDEAL_TAP must name a file that can be written");
    ord_pack_write(pack, text);
    fflush(pack);
}

ord_result __wrap_ord_slot_run(ord_slot *slot, const ord_target *target, void *state, ord_run run)
{
    tap(run.text);
    return __real_ord_slot_run(slot, target, state, run);
}

void __wrap_ord_digest(ord_hunt *h, const ord_shot *shot, const ord_query *query)
{
    static size_t count;
    if ((query->reply == ORD_ACCEPTED || query->reply == ORD_REJECTED) && count++ % 5 == 0)
        tap(query->text);
    __real_ord_digest(h, shot, query);
}
// NOLINTEND(bugprone-reserved-identifier)
