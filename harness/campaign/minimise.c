/* Inputs are tried from the shortest, and kept for the same reasons as in a campaign. */
#include "campaign/minimise.h"
#include "engines/engine.h"
#include "input/messages.h"
#include "support/map.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct entry {
    const char *path;
    ord_span text;
    bool is_kept;
} entry;

typedef struct corpus {
    ord_arena *arena;
    entry *items;
    size_t count, capacity;
} corpus;

static int compare_sizes(const void *first, const void *second)
{
    const entry *a = first, *b = second;
    return a->text.length != b->text.length ? (a->text.length > b->text.length ? 1 : -1)
                                            : strcmp(a->path, b->path);
}

static corpus read_corpus(const ord_folder *folder)
{
    corpus all = {.arena = folder->arena};
    ord_paths paths = ord_files_in(folder->arena, folder->path, "corpus");
    for (size_t i = 0; i < paths.count; i++) {
        entry each = {.path = paths.items[i]};
        const char *why = ord_read_file(all.arena, each.path, &each.text);
        if (why)
            ord_die("%s: %s", each.path, why);
        ORD_PUSH(all.arena, all, each);
    }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, compare_sizes);
    return all;
}

static void choose_by_checks(corpus *all, ord_sandbox sandbox)
{
    ord_trial *trials = ORD_NEW(all->arena, ord_trial, all->count);
    for (size_t i = 0; i < all->count; i++) {
        trials[i].text = all->items[i].text;
        ord_claim_withdraw((char *)trials[i].text.text, trials[i].text.length);
    }
    sandbox.features = ord_share_memory(ORD_NUM_FEATURES, NULL);
    ord_sandbox_run(&sandbox, all->arena, trials, all->count);
    for (size_t i = 0; i < all->count; i++) {
        const ord_result *result = &trials[i].result;
        all->items[i].is_kept = result->is_new || result->verdict.kind || !result->parses;
    }
}

static bool was_led_by_coverage(const ord_folder *folder)
{
    for (size_t i = 0; i < json_array_size(folder->runs); i++) {
        const ord_engine *engine =
            ord_engine_named(ord_text_field(json_array_get(folder->runs, i), "engine"));
        if (engine && engine->find_harness)
            return true;
    }
    return false;
}

/* libFuzzer's merge copies into its first folder what adds to the coverage of that. */
static void choose_by_coverage(corpus *all, const char *work)
{
    ord_arena *arena = all->arena;
    const char *kept = ord_format(arena, "%s/kept", work),
               *rest = ord_format(arena, "%s/rest", work);
    const char *harness = ord_libfuzzer_engine.find_harness(arena)[0];
    ord_map by_text = {.arena = arena};
    ord_make_folders(kept);
    ord_make_folders(rest);
    for (entry *each = all->items; each < all->items + all->count; each++) {
        *ord_map_at(&by_text, each->text) = each;
        ord_write_file(ord_format(arena, "%s/%td", each->is_kept ? kept : rest, each - all->items),
                       each->text);
    }
    ord_process merge = ord_process_fork(ord_span_of(""));
    if (!merge.pid)
        ord_process_exec((const char *[]){harness, "-merge=1", "-detect_leaks=0", "-use_counters=0",
                                          ord_format(arena, "-artifact_prefix=%s/", work),
                                          ord_format(arena, "-merge_control_file=%s/control", work),
                                          kept, rest, NULL});
    while (!ord_process_wait(&merge, 1))
        continue;
    if (!ord_is_clean(merge.ending))
        ord_die("minimise: libFuzzer's merge %s:\n%s",
                ord_describe_ending(arena, merge.ending, (ord_limits){0}),
                ord_process_stderr(arena, &merge).text);
    ord_process_close(&merge);
    ord_paths chosen = ord_files_in(arena, work, "kept");
    for (size_t i = 0; i < chosen.count; i++) {
        ord_span text;
        entry *each =
            ord_read_file(arena, chosen.items[i], &text) ? NULL : ord_map_get(&by_text, text);
        if (each)
            each->is_kept = true;
    }
}

/* No diagnostic tells two valid modules apart, so a few are kept for each op. */
static bool is_wanted(ord_map *seen, ord_arena *scratch, const ord_query *query)
{
    const char *op =
        ord_claim_read(scratch, (ord_source){query->text.text, query->text.length, 1}).op;
    if (!op || (query->reply != ORD_ACCEPTED && query->reply != ORD_REJECTED))
        return true;
    bool is_valid = query->reply == ORD_ACCEPTED;
    const char *gist = is_valid ? "\n" : ord_message_gist(scratch, query->error).text;
    void **times = ord_map_at(seen, ord_span_of(ord_format(scratch, "%s %s", op, gist)));
    if (!*times)
        *times = ORD_NEW(seen->arena, size_t, 1);
    return ++*(size_t *)*times <= (is_valid ? ORD_SAVED_VALID_OF_AN_OP : 1);
}

static void choose_by_answers(corpus *all, ord_sandbox sandbox)
{
    enum { AT_ONCE = 512 };
    ord_map seen = {.arena = all->arena, .copy_keys = true};
    ord_manner manner = {sandbox.manner.limits, .is_hasty = true, .spares_symbols = true};
    for (size_t first = 0; first < all->count; first += AT_ONCE) {
        ord_arena scratch = ord_fatal_arena();
        size_t count = ORD_MIN(AT_ONCE, all->count - first);
        ord_query *queries = ORD_NEW(&scratch, ord_query, count);
        for (size_t i = 0; i < count; i++) {
            ord_span text = all->items[first + i].text;
            queries[i] =
                (ord_query){text, .may_pack = sandbox.tool->facts.packs && ord_can_nest(text)};
        }
        ord_tool_ask(sandbox.tool, &manner, &scratch, queries, count);
        for (size_t i = 0; i < count; i++)
            all->items[first + i].is_kept = is_wanted(&seen, &scratch, &queries[i]);
        ord_arena_release(&scratch);
    }
}

static void count(ord_heap_of_files *heap, const entry *each)
{
    heap->count++;
    heap->bytes += each->text.length;
}

ord_minimised ord_minimise(const ord_folder *folder, const char *work, ord_sandbox sandbox)
{
    corpus all = read_corpus(folder);
    (sandbox.tool ? choose_by_answers : choose_by_checks)(&all, sandbox);
    if (!sandbox.tool && all.count && was_led_by_coverage(folder))
        choose_by_coverage(&all, work);
    ord_minimised result = {.dropped_unconfirmed = ord_prune_unconfirmed(folder)};
    ord_prune_runs(folder);
    for (size_t i = 0; i < all.count; i++) {
        count(&result.before, &all.items[i]);
        if (all.items[i].is_kept || unlink(all.items[i].path) != 0)
            count(&result.after, &all.items[i]);
    }
    return result;
}
