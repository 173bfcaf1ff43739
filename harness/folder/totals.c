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

/* Of what is no number, the latest stands; but not a run that has not tried a finding. */
static void add(json_t *total, json_t *part, bool is_top)
{
    const char *name;
    json_t *value;
    json_object_foreach(part, name, value)
    {
        json_t *sum = json_object_get(total, name);
        if (json_is_object(value) && json_is_object(sum))
            add(sum, value, false);
        else if (json_is_number(value))
            json_object_set_new(total, name, join_numbers(sum, value, is_top && is_level(name)));
        else if (!sum || ord_state_named(ord_text_field(part, name)) != ORD_STATE_UNTRIED)
            json_object_set_new(total, name, json_deep_copy(value));
    }
}

json_t *ord_total_of_runs(const json_t *runs)
{
    static const char *const of_one_run[] = {"id",       "shard",   "seeds_note", "met",
                                             "coverage", "history", "running"};
    json_t *total = json_object(), *engine = NULL;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        json_t *run = json_copy(json_array_get(runs, i));
        for (size_t k = 0; k < ORD_COUNT(of_one_run); k++)
            json_object_del(run, of_one_run[k]);
        json_object_del(total, "known");
        add(total, run, true);
        /* Triage establishes nothing, so it does not speak for a folder that was also fuzzed. */
        if (!engine || !ord_is_of_triage(run))
            engine = json_object_get(run, "engine");
        json_decref(run);
    }
    json_object_set(total, "engine", engine);
    json_object_set_new(total, "merged", ord_json_count(json_array_size(runs)));
    return total;
}
