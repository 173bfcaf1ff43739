/* The campaign's folder: its lock, its corpus and its statistics. docs/fuzzing.md has the layout.
 */
#include "campaign/campaign.h"
#include "campaign/coverage_report.h"
#include "engines/engine.h"
#include "output/json.h"
#include "report/codes.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>

const char *ord_folder_path(const ord_campaign *c, const char *name)
{
    return ord_format(c->arena, "%s/%s", c->plan.out, name);
}

ord_paths ord_folder_list(const ord_campaign *c, const char *name)
{
    ord_paths paths = {0};
    const char *folder = ord_folder_path(c, name);
    if (!ord_list_folder(c->arena, folder, &paths))
        ord_die("cannot read %s: %s", folder, strerror(errno));
    return paths;
}

/* A lock of this kind is not passed on to children, and goes when the process does. */
static void lock(const ord_campaign *c)
{
    int descriptor = open(ord_folder_path(c, ".lock"), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
        ord_die("cannot write to %s: %s", c->plan.out, strerror(errno));
    if (fcntl(descriptor, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET}) != 0)
        ord_die("another campaign is using %s; wait for it, or give another folder with -o",
                c->plan.out);
}

static void check_format(const ord_campaign *c)
{
    const char *path = ord_folder_path(c, "stats.json");
    if (!ord_exists(path))
        return;
    json_t *stats = json_load_file(path, 0, NULL);
    json_int_t format = json_integer_value(json_object_get(stats, "format"));
    json_decref(stats);
    if (format != ORD_CAMPAIGN_FORMAT)
        ord_die("%s is not from a campaign of format %d, the one that this version writes; give "
                "another folder with -o",
                path, ORD_CAMPAIGN_FORMAT);
}

void ord_open_folder(ord_campaign *c)
{
    ord_make_folders(c->plan.out);
    lock(c);
    check_format(c);
    c->work = ord_folder_path(c, ".work");
    ord_remove_tree(c->work);
    static const char *const folders[] = {".work", "corpus", "findings", "unconfirmed"};
    for (size_t i = 0; i < ORD_COUNT(folders); i++)
        ord_make_folders(ord_folder_path(c, folders[i]));
}

bool ord_save_to_corpus(const ord_campaign *c, ord_span text)
{
    ord_arena arena = ord_fatal_arena();
    const char *path = ord_format(&arena, "%s/corpus/%016" PRIx64 ".mlir", c->plan.out,
                                  ord_hash(text.text, text.length, 0));
    bool is_new = !ord_exists(path);
    if (is_new)
        ord_write_file(path, text);
    ord_arena_release(&arena);
    return is_new;
}

static json_t *count(uint64_t value)
{
    return json_integer((json_int_t)value);
}

static json_t *statistics(const ord_campaign *c, size_t findings)
{
    ord_tally t = ord_campaign_tally(c);
    json_t *codes = json_object();
    for (size_t i = 0; i < ORD_MIN(ord_num_codes, ORD_MOST_CODES); i++)
        json_object_set_new(codes, ord_codes[i], count(t.codes[i]));
    json_t *stats = json_pack(
        "{si so sf so so ss so so so so so so so so so so so so so so so so}", "format",
        ORD_CAMPAIGN_FORMAT, "runs", count(t.runs), "seconds", ord_campaign_seconds(c), "findings",
        count(findings), "unconfirmed", count(c->ledger->unconfirmed), "engine",
        c->plan.engine ? c->plan.engine->name : "triage", "target", ord_json_text(c->plan.target),
        "jobs", count(c->plan.jobs), "seeds", count(c->seeds.count), "corpus",
        count(c->num_imported + t.saved), "parsed", count(t.parsed), "accepted", count(t.accepted),
        "claimed_valid", count(t.claimed_valid), "claimed_broken", count(t.claimed_broken),
        "faults", count(t.faults), "round_trips", count(t.round_trips), "checks", count(t.checks),
        "assumptions", count(t.assumptions), "passes", count(t.passes), "compared",
        count(t.compared), "inconclusive", count(t.inconclusive), "codes", codes);
    if (!c->sandbox.tool)
        json_object_update_new(
            stats, json_pack("{so so so so so so}", "specialised", count(t.specialised),
                             "fast_runs", count(t.fast_runs), "failing_runs", count(t.failing_runs),
                             "forced_runs", count(t.forced_runs), "fast_inputs",
                             count(t.fast_inputs), "failing_inputs", count(t.failing_inputs)));
    else
        json_object_update_new(stats, json_pack("{so so so so sf}", "ops", count(t.ops), "messages",
                                                count(t.messages), "text_runs", count(t.text_runs),
                                                "deaths", count(t.deaths), "seconds_on_failures",
                                                (double)t.microseconds_on_failures / 1e6));
    return stats;
}

void ord_write_status(const ord_campaign *campaign)
{
    /* It runs every few seconds for as long as the campaign does, so it keeps nothing. */
    ord_arena arena = ord_fatal_arena();
    ord_campaign c = *campaign;
    c.arena = &arena;
    json_t *stats = statistics(&c, ord_folder_list(&c, "findings").count);
    ord_account account = ord_take_account(&c, &arena);
    if (c.coverage) {
        json_object_set_new(stats, "coverage", ord_sum_as_json(&account.total));
        ord_json_write_file(ord_folder_path(&c, "coverage.json"), ord_account_as_json(&account));
        ord_write_file(ord_folder_path(&c, "coverage.md"), ord_account_as_markdown(&account));
    }
    ord_json_write_file(ord_folder_path(&c, "stats.json"), stats);
    ord_write_file(ord_folder_path(&c, "report.html"), ord_report_page(&c, &account, &arena));
    ord_arena_release(&arena);
}
