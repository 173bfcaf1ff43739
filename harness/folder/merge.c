/* Joining folders. Each choice between two things goes by their contents alone, so the order of the
 * folders does not matter, and neither does merging one again. */
#include "folder/folder.h"
#include "output/json.h"
#include "support/map.h"
#include "triage/record.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct merger {
    ord_arena *arena;
    const char *out, *work;
    ORD_VEC(ord_folder) folders; /* `out` is the first, if it held a campaign. */
    json_t *runs;                /* By id. */
    bool had_trouble;
} merger;

typedef struct copy {
    const ord_folder *folder;
    const ord_saved_finding *finding;
} copy;

static const char *name_of(const char *path)
{
    return strrchr(path, '/') + 1;
}

static bool read_or_complain(merger *m, ord_arena *arena, const char *path, ord_span *text)
{
    const char *why = ord_read_file(arena, path, text);
    if (why)
        ord_complain("%s: %s; it is left out", path, why);
    m->had_trouble |= why != NULL;
    return !why;
}

/* The shorter is the lesser, and a file that cannot be read is the greatest. */
static int compare_files(const char *first, const char *second)
{
    ord_arena arena = ord_fatal_arena();
    ord_span a, b;
    bool lacks_a = ord_read_file(&arena, first, &a), lacks_b = ord_read_file(&arena, second, &b);
    int order = lacks_a || lacks_b     ? lacks_a - lacks_b
                : a.length != b.length ? (a.length > b.length) - (a.length < b.length)
                : a.length             ? memcmp(a.text, b.text, a.length)
                                       : 0;
    ord_arena_release(&arena);
    return order;
}

/* With no `to`, into the corpus. */
static void copy_file(merger *m, const char *from, const char *to)
{
    ord_arena arena = ord_fatal_arena();
    ord_span text;
    if (read_or_complain(m, &arena, from, &text)) {
        if (to)
            ord_write_file(to, text);
        else
            ord_save_to_corpus(m->out, text);
    }
    ord_arena_release(&arena);
}

static void copy_if_lesser(merger *m, const char *from, const char *to)
{
    if (!ord_exists(to) || compare_files(from, to) < 0)
        copy_file(m, from, to);
}

static void take_inputs(merger *m, const char *source)
{
    ord_arena arena = ord_fatal_arena();
    ord_paths paths = ord_files_in(&arena, source, "corpus");
    for (size_t i = 0; i < paths.count; i++) {
        const char *twin = ord_format(&arena, "%s/corpus/%s", m->out, name_of(paths.items[i]));
        if (!ord_exists(twin) || compare_files(paths.items[i], twin) != 0)
            copy_file(m, paths.items[i], NULL);
    }
    paths = ord_files_in(&arena, source, "unconfirmed");
    for (size_t i = 0; i < paths.count; i++)
        copy_if_lesser(m, paths.items[i],
                       ord_format(&arena, "%s/unconfirmed/%s", m->out, name_of(paths.items[i])));
    const char *unusable = ord_format(&arena, "%s/unusable.txt", source);
    if (ord_exists(unusable))
        copy_if_lesser(m, unusable, ord_format(&arena, "%s/unusable.txt", m->out));
    ord_arena_release(&arena);
}

/* A whole one, the one whose reproducer is the latest, one whose reduction was finished, and then
 * the shortest. */
static int64_t rank(copy each)
{
    ord_arena arena = ord_fatal_arena();
    ord_span text = {0};
    ord_read_file(&arena, ord_finding_path(each.folder, each.finding, "repro.mlir"), &text);
    bool is_whole = ord_is_bytecode(text);
    if (!is_whole) {
        ord_record record = ord_read_record(text);
        is_whole = record.verdict.kind && record.body.length;
    }
    ord_arena_release(&arena);
    const json_t *facts = each.finding->facts;
    return is_whole ? 2 * (int64_t)ORD_MIN(ord_count_field(facts, "renewed"), INT32_MAX) +
                          ord_flag_field(facts, "reduced")
                    : -1;
}

static bool is_better(copy a, copy b)
{
    static const char *const files[] = {"repro.mlir", "original.mlir", "finding.json", "report.md"};
    int64_t order = rank(b) - rank(a);
    for (size_t i = 0; !order && i < ORD_COUNT(files); i++)
        order = compare_files(ord_finding_path(a.folder, a.finding, files[i]),
                              ord_finding_path(b.folder, b.finding, files[i]));
    return (order ? order : strcmp(a.finding->id, b.finding->id)) < 0;
}

/* A new folder appears whole or not at all. One that is there keeps what a user has put in it. */
static void copy_finding(merger *m, copy from, const char *id)
{
    const char *folder = ord_format(m->arena, "%s/findings/%s", m->out, id);
    const char *draft = ord_exists(folder) ? folder : ord_format(m->arena, "%s/finding", m->work);
    ord_paths files = {0};
    ord_list_folder(m->arena, ord_finding_path(from.folder, from.finding, ""), &files);
    ord_make_folders(draft);
    for (size_t i = 0; i < files.count; i++)
        copy_file(m, files.items[i], ord_format(m->arena, "%s/%s", draft, name_of(files.items[i])));
    if (rename(draft, folder) != 0)
        ord_die("cannot write %s: %s", folder, strerror(errno));
}

typedef struct contest {
    copy best, held; /* The second is the one in `out`, if any. */
} contest;

static void take_findings(merger *m, const json_t *stats)
{
    ord_map by_signature = {.arena = m->arena};
    ORD_VEC(contest *) contests = {0};
    for (const ord_folder *f = m->folders.items; f < m->folders.items + m->folders.count; f++)
        for (size_t i = 0; i < f->findings.count; i++) {
            copy each = {f, &f->findings.items[i]};
            const char *key = ord_format(m->arena, "%s %s", ord_finding_name(each.finding->kind),
                                         each.finding->signature);
            contest **place = (contest **)ord_map_at(&by_signature, ord_span_of(key));
            if (!*place) {
                *place = ORD_NEW(m->arena, contest, 1);
                **place = (contest){each, f->path == m->out ? each : (copy){0}};
                ORD_PUSH(m->arena, contests, *place);
            } else if (is_better(each, (*place)->best)) {
                (*place)->best = each;
            }
        }
    for (size_t i = 0; i < contests.count; i++) {
        contest c = *contests.items[i];
        if (ord_id_has_moved(stats, c.best.finding->id)) {
            if (c.held.finding)
                ord_remove_tree(ord_finding_path(c.held.folder, c.held.finding, ""));
        } else if (c.best.folder != c.held.folder)
            copy_finding(m, c.best, (c.held.finding ? c.held : c.best).finding->id);
    }
}

/* Two records of one run were copied at different times. */
static bool is_later(const json_t *run, const json_t *other)
{
    double lead = ord_number_field(run, "seconds") - ord_number_field(other, "seconds");
    if (lead != 0)
        return lead > 0;
    return ord_flag_field(run, "running") != ord_flag_field(other, "running")
               ? ord_flag_field(other, "running")
               : ord_flag_field(run, "pruned");
}

/* After some rounds each folder has nearly all the records, so only one copy is held. */
static void take_runs(merger *m, json_t *runs)
{
    for (size_t i = 0; i < json_array_size(runs); i++) {
        json_t *run = json_array_get(runs, i);
        const char *id = ord_text_field(run, "id");
        const json_t *other = json_object_get(m->runs, id);
        if (!other || is_later(run, other))
            json_object_set(m->runs, id, run);
    }
    json_array_clear(runs);
}

/* Returns them, oldest first. */
static json_t *write_runs(const merger *m)
{
    json_t *runs = json_array();
    ord_words ids = ord_sorted_keys(m->arena, m->runs);
    for (size_t i = 0; i < ids.count; i++) {
        json_array_append(runs, json_object_get(m->runs, ids.items[i]));
        ord_write_run(m->out, json_array_get(runs, i));
    }
    return runs;
}

static void warn_of_other_targets(const merger *m)
{
    const ord_folder *first = m->folders.items;
    for (const ord_folder *f = first; f < first + m->folders.count; f++)
        if (strcmp(ord_text_field(f->stats, "target"), ord_text_field(first->stats, "target")) !=
            0) {
            ord_complain("merge: %s and %s are of different targets; each finding names its own",
                         first->path, f->path);
            return;
        }
}

/* The latest run knew only of its own failures. */
static void join_known(json_t *known, const ord_folder *merged)
{
    json_t *entries = json_array(), *before = json_object_get(known, "findings");
    for (size_t i = 0; i < merged->findings.count; i++) {
        const ord_saved_finding *f = &merged->findings.items[i];
        if (ord_state_is_open(f->state))
            json_array_append_new(
                entries, json_pack("{ss ss ss}", "kind", ord_finding_name(f->kind), "signature",
                                   f->signature, "state",
                                   ord_state_name(f->state == ORD_STATE_FAILING ? ORD_STATE_NEW
                                                                                : f->state)));
    }
    for (size_t i = 0; i < json_array_size(before); i++)
        if (!ord_folder_has(merged, json_array_get(before, i), true))
            json_array_append(entries, json_array_get(before, i));
    json_object_set_new(known, "findings", entries);
    json_object_set_new(known, "updated", json_false());
}

static void join_accounts(const merger *m, json_t *stats, const ord_folder *merged)
{
    ord_account account = {.arena = m->arena};
    bool has_account = false;
    for (size_t i = 0; i < m->folders.count; i++) {
        ord_join_account(&account, &m->folders.items[i].account);
        has_account |= m->folders.items[i].has_account;
    }
    if (!has_account)
        return;
    ord_sum_up_account(&account, ord_ops_of_findings(merged));
    ord_write_account(m->out, &account);
    /* Shards reach different ops. */
    json_object_set_new(
        stats, "ops",
        ord_json_count(ORD_MAX(ord_count_field(stats, "ops"), account.total.accepted)));
    json_object_set_new(stats, "coverage", ord_sum_as_json(&account.total));
}

/* Which findings are open follows from the stats, and the rest of the stats from that. */
static void write_totals(const merger *m, json_t *stats)
{
    const char *path = ord_format(m->arena, "%s/stats.json", m->out);
    json_object_set_new(stats, "findings",
                        ord_json_count(ord_files_in(m->arena, m->out, "findings").count));
    json_object_set_new(stats, "corpus",
                        ord_json_count(ord_files_in(m->arena, m->out, "corpus").count));
    ord_json_write_file(path, json_incref(stats));
    ord_folder merged = ord_read_folder(m->arena, m->out, true);
    if (json_object_get(stats, "known"))
        join_known(json_object_get(stats, "known"), &merged);
    join_accounts(m, stats, &merged);
    ord_json_write_file(path, json_incref(stats));
    ord_release_folder(&merged);
}

static void add_folder(merger *m, const char *path)
{
    ord_folder folder = ord_read_folder(m->arena, path, false);
    take_runs(m, folder.runs);
    m->had_trouble |= folder.had_trouble;
    ORD_PUSH(m->arena, m->folders, folder);
}

bool ord_merge_folders(ord_arena *arena, ord_paths sources, const char *out)
{
    merger m = {arena, .out = out, .runs = json_object()};
    /* A wrong name must be met before anything is written. */
    for (size_t i = 0; i < sources.count; i++)
        ord_check_folder(arena, sources.items[i]);
    m.work = ord_open_folder(arena, out);
    if (ord_exists(ord_format(arena, "%s/stats.json", out)))
        add_folder(&m, out);
    for (size_t i = 0; i < sources.count; i++) {
        add_folder(&m, ord_format(arena, "%s", sources.items[i]));
        take_inputs(&m, sources.items[i]);
    }
    warn_of_other_targets(&m);
    json_t *runs = write_runs(&m), *stats = ord_total_of_runs(runs);
    take_findings(&m, stats);
    write_totals(&m, stats);
    json_decref(stats);
    json_decref(runs);
    json_decref(m.runs);
    for (size_t i = 0; i < m.folders.count; i++)
        ord_release_folder(&m.folders.items[i]);
    ord_remove_tree(m.work);
    return !m.had_trouble;
}
