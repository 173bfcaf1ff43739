/* What a campaign writes of itself as it goes: its stats, its record, and the report. */
#include "campaign/campaign.h"
#include "engines/engine.h"
#include "output/json.h"
#include "report/codes.h"
#include "report/page.h"
#include "system/sanitizer.h"

#include <inttypes.h>
#include <time.h>
#include <unistd.h>

const char *ord_folder_path(const ord_campaign *c, const char *name)
{
    return ord_format(c->arena, "%s/%s", c->plan.out, name);
}

ord_paths ord_folder_list(const ord_campaign *c, const char *name)
{
    return ord_files_in(c->arena, c->plan.out, name);
}

static uint64_t milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void ord_name_run(ord_campaign *c)
{
    c->started_ms = milliseconds_now();
    time_t seconds = (time_t)(c->started_ms / 1000);
    char date[32];
    strftime(date, sizeof date, "%Y%m%dT%H%M%S", gmtime(&seconds));
    /* Shards start together, on machines that may be copies of one another. */
    uint32_t chance = (uint32_t)getpid();
    if (getentropy(&chance, sizeof chance) != 0)
        chance ^= (uint32_t)c->plan.shard.index << 22;
    c->id =
        ord_format(c->arena, "%s%03uZ-%08" PRIx32, date, (unsigned)(c->started_ms % 1000), chance);
}

static ord_sample sample_now(const ord_campaign *c)
{
    ord_tally t = ord_campaign_tally(c);
    return (ord_sample){ord_campaign_seconds(c), t.runs, c->findings.count,
                        c->sandbox.tool ? t.ops : ord_tally_num_codes(&t),
                        c->num_imported + t.saved};
}

/* When the history is full, every other sample goes, and they come half as often. */
void ord_take_sample(ord_campaign *c)
{
    ord_history *h = &c->history;
    if (h->count && ord_campaign_seconds(c) < h->samples[h->count - 1].seconds + h->interval)
        return;
    h->interval = ORD_MAX(h->interval, 0.1);
    h->samples[h->count++] = sample_now(c);
    if (h->count < ORD_COUNT(h->samples))
        return;
    h->count /= 2;
    h->interval *= 2;
    for (size_t i = 0; i < h->count; i++)
        h->samples[i] = h->samples[2 * i];
}

static json_t *history(const ord_campaign *c)
{
    json_t *rows = json_array();
    for (size_t i = 0; i <= c->history.count; i++) {
        ord_sample s = i < c->history.count ? c->history.samples[i] : sample_now(c);
        json_array_append_new(rows, json_pack("[f o o o o]", s.seconds, ord_json_count(s.runs),
                                              ord_json_count(s.findings), ord_json_count(s.reached),
                                              ord_json_count(s.corpus)));
    }
    return rows;
}

#define COUNT(member)                                                                              \
    {                                                                                              \
        .name = #member, .offset = offsetof(ord_tally, member)                                     \
    }

typedef struct count_row {
    const char *name;
    size_t offset;
} count_row;

static const count_row of_all[] = {
    COUNT(runs),   COUNT(parsed),   COUNT(accepted),    COUNT(claimed_valid), COUNT(claimed_broken),
    COUNT(faults), COUNT(repeats),  COUNT(round_trips), COUNT(checks),        COUNT(assumptions),
    COUNT(passes), COUNT(compared), COUNT(inconclusive)};
static const count_row of_self[] = {COUNT(specialised), COUNT(fast_runs),   COUNT(failing_runs),
                                    COUNT(forced_runs), COUNT(fast_inputs), COUNT(failing_inputs)};
static const count_row of_tools[] = {COUNT(ops), COUNT(messages), COUNT(text_runs), COUNT(deaths)};

static void put_counts(json_t *stats, const ord_tally *t, const count_row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t value;
        memcpy(&value, (const char *)t + rows[i].offset, sizeof value);
        json_object_set_new(stats, rows[i].name, ord_json_count(value));
    }
}

static void put_tally(json_t *stats, const ord_campaign *c)
{
    ord_tally t = ord_campaign_tally(c);
    put_counts(stats, &t, of_all, ORD_COUNT(of_all));
    if (c->sandbox.tool) {
        put_counts(stats, &t, of_tools, ORD_COUNT(of_tools));
        json_object_set_new(stats, "seconds_on_failures",
                            json_real((double)t.microseconds_on_failures / 1e6));
    } else {
        put_counts(stats, &t, of_self, ORD_COUNT(of_self));
    }
    json_t *codes = json_object(), *mutators = json_object();
    for (size_t i = 0; i < ORD_MIN(ord_num_codes, ORD_MOST_CODES); i++)
        json_object_set_new(codes, ord_codes[i], ord_json_count(t.codes[i]));
    for (size_t i = 0; ord_maker_name(i); i++)
        if (t.yields[i].runs || t.yields[i].kept)
            json_object_set_new(mutators, ord_maker_name(i),
                                json_pack("{so so so}", "runs", ord_json_count(t.yields[i].runs),
                                          "accepted", ord_json_count(t.yields[i].accepted), "kept",
                                          ord_json_count(t.yields[i].kept)));
    json_object_update_new(stats, json_pack("{so so so}", "corpus",
                                            ord_json_count(ord_folder_list(c, "corpus").count),
                                            "codes", codes, "mutators", mutators));
}

static const char *describe_seeds(const ord_campaign *c)
{
    if (!c->sandbox.tool)
        return ord_format(c->arena,
                          "%zu in use, from %zu given, %zu saved earlier, and the generator",
                          c->seeds.count, c->num_given, c->num_resumed);
    return ord_format(
        c->arena, "%s; %zu saved earlier%s", c->seeds_note ? c->seeds_note : "no corpus given",
        c->num_resumed,
        c->num_examples
            ? ord_format(c->arena, "; %zu from examples in the definitions", c->num_examples)
            : "");
}

static void put_setting(json_t *stats, const ord_campaign *c)
{
    const ord_plan *plan = &c->plan;
    const ord_tool *tool = c->sandbox.tool;
    const char *version = ord_sandbox_version(&c->sandbox);
    json_object_update_new(
        stats,
        json_pack("{ss so so* so sf so so so so*}", "engine",
                  plan->engine ? plan->engine->name : "triage", "target",
                  ord_json_text(plan->target), "version", version ? ord_json_text(version) : NULL,
                  "jobs", ord_json_count(plan->jobs), "timeout", plan->limits.seconds, "memory",
                  ord_json_count(plan->limits.megabytes), "seeds", ord_json_count(c->seeds.count),
                  "seeds_note", ord_json_text(describe_seeds(c)), "shard",
                  plan->shard.count
                      ? json_sprintf("%zu/%zu", plan->shard.index + 1, plan->shard.count)
                      : NULL));
    json_object_update_new(
        stats, !tool ? json_pack("{sb}", "sanitized", ord_is_sanitized() || c->sandbox.program)
                     : json_pack("{ss sb}", "driven",
                                 !tool->command       ? "in process"
                                 : tool->facts.packs  ? "in packed batches"
                                 : tool->facts.splits ? "in split batches"
                                                      : "one process a module",
                                 "has_passes", tool->facts.has_passes));
}

static json_t *states(const ord_campaign *c, ord_paths saved)
{
    json_t *by_id = json_object();
    for (size_t i = 0; i < saved.count; i++)
        json_object_set_new(by_id, strrchr(saved.items[i], '/') + 1,
                            json_string(ord_state_name(ORD_STATE_UNTRIED)));
    for (size_t i = 0; i < c->fixed.count; i++)
        json_object_set_new(by_id, c->fixed.items[i], json_string(ord_state_name(ORD_STATE_FIXED)));
    for (size_t i = 0; i < c->moved.count; i++)
        json_object_set_new(by_id, c->moved.items[i], json_string(ord_state_name(ORD_STATE_FIXED)));
    for (size_t i = 0; i < c->findings.count; i++) {
        const ord_finding *finding = &c->findings.items[i];
        const ord_known_entry *entry = ord_known_entry_of(c->plan.known, &finding->verdict);
        json_object_set_new(by_id, finding->id,
                            json_string(ord_state_name(entry ? entry->state : ORD_STATE_FAILING)));
    }
    return by_id;
}

static json_t *statistics(const ord_campaign *c, bool is_running)
{
    ord_paths saved = ord_folder_list(c, "findings");
    json_t *stats = json_pack(
        "{si ss sb so so sf so so}", "format", ORD_CAMPAIGN_FORMAT, "id", c->id, "running",
        is_running, "started_ms", ord_json_count(c->started_ms), "updated_ms",
        ord_json_count(milliseconds_now()), "seconds", ord_campaign_seconds(c), "findings",
        ord_json_count(saved.count), "unconfirmed", ord_json_count(c->ledger->unconfirmed));
    json_t *moved = json_object();
    for (size_t i = 0; i < c->moved.count; i++)
        json_object_set_new(moved, c->moved.items[i], json_true());
    json_object_update_new(stats,
                           json_pack("{so so so}", "open", ord_json_count(c->findings.count),
                                     "earlier", ord_json_count(c->num_earlier), "moved", moved));
    put_setting(stats, c);
    put_tally(stats, c);
    json_object_set_new(stats, "states", states(c, saved));
    if (c->plan.known)
        json_object_set_new(stats, "known", ord_known_as_json(c->plan.known));
    return stats;
}

static void write_record(const ord_campaign *c, json_t *stats)
{
    json_t *run = json_copy(stats), *met = json_object();
    for (size_t i = 0; i < c->findings.count; i++)
        json_object_set_new(met, c->findings.items[i].id,
                            ord_json_count((uint64_t)(1000 * c->findings.items[i].seconds)));
    json_object_update_new(run, json_pack("{so so}", "met", met, "history", history(c)));
    ord_write_run(c->plan.out, run);
    json_decref(run);
}

void ord_write_status(const ord_campaign *campaign, bool is_running)
{
    /* It runs every few seconds for as long as the campaign does, so it keeps nothing. */
    ord_arena arena = ord_fatal_arena();
    ord_campaign c = *campaign;
    c.arena = &arena;
    json_t *stats = statistics(&c, is_running);
    if (c.coverage) {
        ord_account account = ord_take_account(&c, &arena);
        json_object_set_new(stats, "coverage", ord_sum_as_json(&account.total));
        ord_write_account(c.plan.out, &account);
    }
    write_record(&c, stats);
    ord_json_write_file(ord_folder_path(&c, "stats.json"), stats);
    ord_folder folder = ord_read_folder(&arena, c.plan.out, true);
    ord_write_report(&folder);
    ord_release_folder(&folder);
    ord_arena_release(&arena);
}
