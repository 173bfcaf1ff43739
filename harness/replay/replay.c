/* Which files a replay takes, and how each is run. */
#include "replay/replay.h"
#include "system/fatal.h"
#include "triage/record.h"

static bool has_sibling(ord_arena *arena, const char *path, const char *name)
{
    const char *slash = strrchr(path, '/');
    return ord_exists(ord_format(arena, "%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name));
}

/* A folder with no input is a mistake, unless it is one that a clean campaign left empty. */
static bool is_left_empty(ord_arena *arena, const char *path)
{
    ord_paths entries = {0};
    return ord_exists(ord_format(arena, "%s/../stats.json", path)) &&
           ord_list_folder(arena, path, &entries) && !entries.count;
}

bool ord_find_replayed(ord_arena *arena, ord_paths given, ord_paths *found)
{
    bool is_well = true;
    for (size_t i = 0; i < given.count; i++) {
        const char *path = given.items[i], *findings = ord_format(arena, "%s/findings", path);
        if (ord_exists(ord_format(arena, "%s/stats.json", path)) && ord_is_folder(findings))
            path = findings;
        ord_paths files = {0};
        if (!is_left_empty(arena, path))
            is_well &= ord_find_inputs(arena, (ord_paths){&path, .count = 1}, &files);
        for (size_t k = 0; k < files.count; k++) {
            const char *file = files.items[k];
            if (file == path || strcmp(strrchr(file, '/'), "/original.mlir") != 0 ||
                !has_sibling(arena, file, "finding.json"))
                ORD_PUSH(arena, *found, file);
        }
    }
    return is_well;
}

static bool is_as_recorded(const ord_replayed *item)
{
    return ord_verdict_id(&item->recorded) == ord_verdict_id(&item->trial.result.verdict);
}

/* Symbols take far longer than the run, and are only needed if the signature differs without. */
static void run_recorded(const ord_replay *replay, ord_arena *arena, ord_replayed *item)
{
    ord_sandbox sandbox = replay->sandbox;
    ord_span text = item->trial.text;
    sandbox.wanted = item->recorded.kind;
    sandbox.manner.spares_symbols = item->recorded.kind == ORD_CRASH;
    item->trial = ord_sandbox_try(&sandbox, arena, text);
    if (!sandbox.manner.spares_symbols || !sandbox.tool->command || is_as_recorded(item) ||
        item->trial.result.verdict.kind != ORD_CRASH)
        return;
    sandbox.manner.spares_symbols = false;
    item->trial = ord_sandbox_try(&sandbox, arena, text);
}

static void read_record(ord_replay *replay, ord_replayed *item)
{
    ord_record record = ord_read_record(item->trial.text);
    if (record.is_too_new) {
        ord_complain("%s:%u: its record is from a later version of ordeal, and is passed over",
                     item->origin.path, (unsigned)item->origin.line);
        replay->had_trouble = true;
    }
    if (record.is_of_self == !replay->sandbox.tool)
        item->recorded = record.verdict;
    else
        replay->of_other_target += record.verdict.kind != ORD_NO_FINDING;
}

void ord_replay_inputs(ord_replay *replay, const ord_inputs *inputs)
{
    ord_arena *arena = inputs->arena;
    ord_inputs rest = {arena, .converter = inputs->converter};
    replay->count = inputs->trials.count;
    replay->items = ORD_NEW(arena, ord_replayed, replay->count);
    replay->sandbox.manner.is_alone = true;
    for (size_t i = 0; i < replay->count; i++) {
        ord_replayed *item = &replay->items[i];
        *item = (ord_replayed){inputs->origins.items[i], .trial = inputs->trials.items[i]};
        read_record(replay, item);
        if (replay->sandbox.tool && item->recorded.kind)
            run_recorded(replay, arena, item);
        else
            ord_inputs_add(&rest, item->trial.text, item->origin);
    }
    ord_inputs_run(&rest, &replay->sandbox);
    replay->had_trouble |= rest.had_trouble;
    for (size_t i = 0, next = 0; i < replay->count; i++) {
        ord_replayed *item = &replay->items[i];
        if (!replay->sandbox.tool || !item->recorded.kind)
            item->trial = rest.trials.items[next++];
        bool fails = item->trial.result.verdict.kind;
        item->standing = !item->recorded.kind   ? (fails ? ORD_FAILS : ORD_PASSES)
                         : !fails               ? ORD_FIXED
                         : is_as_recorded(item) ? ORD_STILL_FAILING
                                                : ORD_CHANGED;
    }
}
