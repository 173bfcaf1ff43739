/* Stands between every engine and the target, by the linker's --wrap, and logs the inputs. */
#include "bugs/probe.h"
#include "support/map.h"
#include "system/fatal.h"
#include "wrap.h"

#include <stdlib.h>
#include <sys/mman.h>

/* NULL outside a race. */
static probe *attach(void)
{
    static probe *shared;
    const char *descriptor = shared ? NULL : getenv(PROBE_VARIABLE);
    if (descriptor)
        shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED,
                      (int)strtol(descriptor, NULL, 10), 0);
    if (shared == MAP_FAILED)
        ord_die(PROBE_VARIABLE " is for the race to set");
    return shared;
}

/* libFuzzer starts with an empty input. */
static bool is_seed(const probe *p, ord_span text)
{
    uint64_t hash = text.length ? ord_hash(text.text, text.length, 0) : 0;
    for (size_t i = 0; i < p->num_seeds; i++)
        if (p->seeds[i] == hash)
            return true;
    return !text.length;
}

static void log_input(probe *p, ord_span text)
{
    if (p->end + entry_words(text.length) > PROBE_LOG_WORDS)
        ord_die("the log of inputs is full");
    entry *e = entry_at(p, p->end);
    *e = (entry){p->runs, text.length};
    memcpy(e->text, text.text, text.length);
    p->end += entry_words(text.length);
}

__typeof__(ord_slot_run) true_run ORD_REAL(ord_slot_run), probed_run ORD_WRAPPER(ord_slot_run);

ord_result probed_run(ord_slot *slot, const ord_target *target, void *state, ord_run run)
{
    probe *p = attach();
    if (!p)
        return true_run(slot, target, state, run);
    uint64_t parsed = slot->tally.parsed;
    bool is_loading = !p->runs && is_seed(p, run.text);
    run.ignores_claims = p->ignores_claims;
    ord_result result = true_run(slot, target, state, run);
    p->runs += !is_loading;
    if (run.text.length && (slot->tally.parsed > parsed || result.verdict.kind))
        log_input(p, run.text);
    /* A real finding is told of when the log is replayed. */
    if (result.verdict.kind)
        ord_slot_clear(slot);
    for (p->has_run_seed = is_loading; p->has_run_seed;)
        ord_sleep(0.001);
    return result;
}
