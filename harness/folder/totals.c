/* The stats of several runs as one. */
#include "folder/folder.h"

/* These are sizes and settings, of which the greatest stands for all. Other numbers add up. */
static bool is_level(const char *name)
{
    const char *levels[] = {"format",   "jobs",    "seeds",  "corpus",     "findings",  "ops",
                            "messages", "timeout", "memory", "started_ms", "updated_ms"};
    return ord_words_have((ord_words){levels, .count = ORD_COUNT(levels)}, name);
}

static json_t *join_numbers(const json_t *a, const json_t *b, bool takes_greatest)
{
    if (json_is_real(a) || json_is_real(b)) {
        double x = json_number_value(a), y = json_number_value(b);
        return json_real(takes_greatest ? ORD_MAX(x, y) : x + y);
    }
    uint64_t x = (uint64_t)json_integer_value(a), y = (uint64_t)json_integer_value(b);
    return ord_json_count(takes_greatest ? ORD_MAX(x, y) : x + y);
}

/* Of what is no number, the latest stands. */
static void add(json_t *total, json_t *part, bool is_top)
{
    const char *name;
    json_t *value;
    json_object_foreach (part, name, value) {
        json_t *sum = json_object_get(total, name);
        if (json_is_object(value) && json_is_object(sum))
            add(sum, value, false);
        else if (json_is_number(value))
            json_object_set_new(total, name, join_numbers(sum, value, is_top && is_level(name)));
        else
            json_object_set_new(total, name, json_deep_copy(value));
    }
}

bool ord_run_follows(const json_t *run, const json_t *other)
{
    return ord_count_field(run, "earlier") > ord_count_field(other, "earlier") &&
           ord_count_field(run, "started_ms") >= ord_count_field(other, "updated_ms");
}

/* A failure stands until a run that follows has seen the finding pass. A shard beside it may only
 * have tried another input. `witnesses` has the latest run in which each failed. */
static void add_states(json_t *states, json_t *witnesses, json_t *run)
{
    bool has_accepted = ord_flag_field(json_object_get(run, "known"), "updated");
    const char *id;
    json_t *name;
    json_object_foreach (json_object_get(run, "states"), id, name) {
        ord_state state = ord_state_named(json_is_string(name) ? json_string_value(name) : "");
        const json_t *witness = json_object_get(witnesses, id);
        if (state == ORD_STATE_UNTRIED
                ? json_object_get(states, id) != NULL
                : state == ORD_STATE_FIXED && witness && !ord_run_follows(run, witness))
            continue;
        if (ord_state_is_open(state))
            json_object_set(witnesses, id, run);
        state = has_accepted && ord_state_is_open(state) ? ORD_STATE_KNOWN : state;
        json_object_set_new(states, id, json_string(ord_state_name(state)));
    }
}

json_t *ord_total_of_runs(const json_t *runs)
{
    static const char *const of_one_run[] = {"id",      "shard",    "seeds_note", "met",
                                             "open",    "coverage", "history",    "running",
                                             "earlier", "states",   "known",      "pruned"};
    json_t *total = json_object(), *states = json_object(), *witnesses = json_object();
    json_t *engine = NULL, *known = NULL;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        json_t *run = json_array_get(runs, i), *counts = json_copy(run);
        for (size_t k = 0; k < ORD_COUNT(of_one_run); k++)
            json_object_del(counts, of_one_run[k]);
        add(total, counts, true);
        json_decref(counts);
        add_states(states, witnesses, run);
        /* Triage establishes nothing, so it does not speak for a folder that was also fuzzed. */
        if (!engine || !ord_is_of_triage(run)) {
            engine = json_object_get(run, "engine");
            known = json_object_get(run, "known");
        }
    }
    json_decref(witnesses);
    json_object_update_new(total, json_pack("{sO* so so so*}", "engine", engine, "merged",
                                            ord_json_count(json_array_size(runs)), "states", states,
                                            "known", json_deep_copy(known)));
    return total;
}
