/* Which files a replay takes, and how each is run. */
#include "replay/replay.h"
#include "input/dialect_files.h"
#include "input/op_names.h"
#include "system/fatal.h"
#include "system/patterns.h"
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

/* With --allow-unregistered-dialect a tool accepts what it knows nothing of. */
static bool lacks_every_dialect(const ord_sandbox *sandbox, ord_arena *arena, ord_span text)
{
    const char *names[16];
    size_t count = 0;
    while (text.length && count < ORD_COUNT(names)) {
        char *name = (char *)ord_excerpt(arena, ord_op_of_line(ord_span_line(&text)));
        name[strcspn(name, ".")] = '\0';
        if (*name && !ord_name_matches(name, "builtin func") &&
            (!count || strcmp(name, names[count - 1]) != 0))
            names[count++] = name;
    }
    ord_subject used = {names, count};
    return count &&
           ord_tool_lacked_dialects(sandbox->tool, arena, sandbox->manner.limits, used).count ==
               count;
}

/* Passing then says nothing of the fault. */
static bool is_foreign(const ord_sandbox *sandbox, ord_arena *arena, const ord_trial *trial)
{
    const ord_tool *tool = sandbox->tool;
    if (!tool || !tool->facts.verifies)
        return false;
    if (trial->result.is_valid)
        return lacks_every_dialect(sandbox, arena, trial->text);
    return ord_span_starts(trial->error, "unregistered operation") ||
           ord_span_find(trial->error, "not found for custom op") ||
           ord_span_find(trial->error, "' is unknown") ||
           (tool->facts.lacks_properties && ord_span_find(trial->text, "<{"));
}

static void read_record(ord_replay *replay, ord_replayed *item)
{
    ord_record record = ord_read_record(item->trial.text);
    if (record.is_too_new) {
        ord_complain("%s:%u: its record is from a later version of ordeal, and is passed over",
                     item->origin.path, (unsigned)item->origin.line);
        replay->had_trouble = true;
    }
    /* Without its dialect it would pass, and seem to be fixed. */
    if (record.needs_dialect && !replay->sandbox.tool && !*ord_dialect_flags()) {
        ord_complain("%s:%u: it needs the --dialect of its RUN line", item->origin.path,
                     (unsigned)item->origin.line);
        replay->had_trouble = true;
    } else if (record.is_of_self == !replay->sandbox.tool) {
        item->recorded = record.verdict;
    } else {
        replay->of_other_target += record.verdict.kind != ORD_NO_FINDING;
    }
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
            item->trial =
                ord_try_as_recorded(&replay->sandbox, arena, item->trial.text, &item->recorded);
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
        if (item->standing == ORD_FIXED && is_foreign(&replay->sandbox, arena, &item->trial))
            item->standing = ORD_INAPPLICABLE;
    }
}
