/* Joining the records of runs into spells, and sampling those. */
#include "report/timeline.h"

/* The columns of a row of a run's history. */
enum { SECONDS, RUNS, FINDINGS, REACHED };

typedef struct spell {
    uint64_t start, end;
    ORD_VEC(json_t *) runs;
    ord_words shards;
} spell;
typedef ORD_VEC(spell) spells;

static uint64_t in_ms(double seconds)
{
    return (uint64_t)(1000 * ORD_MIN(ORD_MAX(seconds, 0), 1e10));
}

static spells find_spells(const ord_folder *folder)
{
    spells all = {0};
    for (size_t i = 0; i < json_array_size(folder->runs); i++) {
        json_t *run = json_array_get(folder->runs, i);
        if (!json_array_size(json_object_get(run, "history")))
            continue;
        const char *shard = ord_text_field(run, "shard");
        uint64_t start = ord_count_field(run, "started_ms");
        spell *s = all.count ? &all.items[all.count - 1] : NULL;
        /* A shard may have waited in a queue until the others were done. */
        bool is_sibling = s && *shard && s->shards.count && !ord_words_have(s->shards, shard);
        if (!s || (start >= s->end && !is_sibling)) {
            ORD_PUSH(folder->arena, all, (spell){start, .end = start + 1});
            s = &all.items[all.count - 1];
        }
        s->end = ORD_MAX(s->end, start + in_ms(ord_number_field(run, "seconds")));
        ORD_PUSH(folder->arena, s->runs, run);
        if (*shard)
            ORD_PUSH(folder->arena, s->shards, shard);
    }
    return all;
}

/* Between two rows it is taken to have moved evenly. */
static uint64_t value_at(const json_t *run, size_t column, uint64_t ms)
{
    const json_t *history = json_object_get(run, "history");
    uint64_t start = ord_count_field(run, "started_ms"), then = start, value = 0;
    for (size_t i = 0; ms >= start && i < json_array_size(history); i++) {
        const json_t *row = json_array_get(history, i);
        uint64_t at = start + in_ms(json_number_value(json_array_get(row, SECONDS)));
        uint64_t next = (uint64_t)ORD_MAX(json_integer_value(json_array_get(row, column)), 0);
        if (at > ms && next > value)
            value += (uint64_t)((double)(next - value) * (double)(ms - then) / (double)(at - then));
        if (at > ms)
            break;
        then = at;
        value = next;
    }
    return value;
}

static uint64_t count_fixed(const json_t *run)
{
    uint64_t count = 0;
    const char *id;
    json_t *states = json_object_get(run, "states"), *state;
    json_object_foreach (states, id, state) {
        count += ord_state_named(ord_text_field(states, id)) == ORD_STATE_FIXED &&
                 !ord_id_has_moved(run, id);
    }
    return count;
}

typedef struct moment {
    uint64_t runs, fixed, reached;
} moment;

/* A run starts from nothing, so the levels of the spell before stand until this one has ended. */
static moment moment_of(const spell *s, moment before, uint64_t ms)
{
    moment now = {.runs = before.runs};
    bool is_over = ms == UINT64_MAX, has_fuzzed = false;
    for (size_t i = 0; i < s->runs.count; i++) {
        const json_t *run = s->runs.items[i];
        uint64_t reached = value_at(run, REACHED, ms), fixed = is_over ? count_fixed(run) : 0;
        now.runs += value_at(run, RUNS, ms);
        now.reached = ORD_MAX(now.reached, reached);
        now.fixed = ORD_MAX(now.fixed, fixed);
        has_fuzzed |= !ord_is_of_triage(run);
    }
    if (is_over && has_fuzzed)
        return now;
    return (moment){now.runs, before.fixed, ORD_MAX(now.reached, before.reached)};
}

static void record(ord_timeline *t, const ord_folder *folder, size_t step, moment now, uint64_t ms)
{
    t->values[ORD_RUNS][step] = now.runs;
    t->values[ORD_FIXED][step] = now.fixed;
    t->values[ORD_REACHED][step] = now.reached;
    for (size_t i = 0; i < folder->findings.count; i++)
        t->values[ORD_FOUND][step] += folder->findings.items[i].found_ms <= ms;
}

static uint64_t runs_with_no_history(const ord_folder *folder)
{
    uint64_t runs = 0;
    for (size_t i = 0; i < json_array_size(folder->runs); i++) {
        const json_t *run = json_array_get(folder->runs, i);
        runs += json_array_size(json_object_get(run, "history")) ? 0 : ord_count_field(run, "runs");
    }
    return runs;
}

const ord_timeline *ord_make_timeline(const ord_folder *folder)
{
    ord_timeline *t = ORD_NEW(folder->arena, ord_timeline, 1);
    spells all = find_spells(folder);
    for (size_t i = 0; i < all.count; i++) {
        const spell *s = &all.items[i];
        t->first_ms = t->num_spells++ ? t->first_ms : s->start;
        t->latest_ms = s->start;
        t->end_ms = s->end;
        t->busy_ms += s->end - s->start;
        t->ends_in_shards = s->runs.count > 1;
    }
    moment before = {.runs = runs_with_no_history(folder)};
    uint64_t passed = 0;
    for (size_t i = 0, step = 0; i < all.count; i++) {
        const spell *s = &all.items[i];
        for (; step < ORD_TIMELINE_STEPS; step++) {
            uint64_t ms = s->start + t->busy_ms * step / ORD_TIMELINE_STEPS - passed;
            if (ms >= s->end)
                break;
            record(t, folder, step, moment_of(s, before, ms), ms);
        }
        before = moment_of(s, before, UINT64_MAX);
        passed += s->end - s->start;
    }
    record(t, folder, ORD_TIMELINE_STEPS, before, UINT64_MAX);
    return t;
}
