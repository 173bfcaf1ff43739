/* Which files a replay takes, and how each is run. */
#include "replay/replay.h"
#include "input/dialect_files.h"
#include "input/op_names.h"
#include "system/fatal.h"
#include "system/patterns.h"
#include "triage/record.h"
#include "triage/sameness.h"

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
                !has_sibling(arena, file, "finding.json") ||
                !has_sibling(arena, file, "repro.mlir"))
                ORD_PUSH(arena, *found, file);
        }
    }
    return is_well;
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

static ord_standing standing_of(const ord_sandbox *sandbox, ord_arena *arena,
                                const ord_replayed *item)
{
    const ord_verdict *now = &item->trial.result.verdict;
    if (!item->recorded.kind)
        return now->kind ? ORD_FAILS : ORD_PASSES;
    if (now->kind)
        return ord_is_same_failure(&item->recorded, now) ? ORD_STILL_FAILING : ORD_CHANGED;
    return is_foreign(sandbox, arena, &item->trial) ? ORD_INAPPLICABLE : ORD_FIXED;
}

/* Without its dialect it would pass, and seem to be fixed. */
static bool lacks_dialect(const ord_sandbox *sandbox, const ord_record *record)
{
    return record->needs_dialect && !sandbox->tool && !*ord_dialect_flags();
}

static ord_replayed try_once(const ord_sandbox *sandbox, ord_arena *arena, ord_span text,
                             const ord_verdict *recorded)
{
    ord_replayed item = {.trial = ord_try_as_recorded(sandbox, arena, text, recorded),
                         .recorded = *recorded};
    ord_verdict *now = &item.trial.result.verdict;
    if (sandbox->manner.is_hasty && now->kind == ORD_HANG && recorded->kind == ORD_MEMORY)
        now->kind = ORD_MEMORY;
    item.standing = standing_of(sandbox, arena, &item);
    return item;
}

/* A wild read need not crash every time, nor in one place. All the children of a worker have the
 * same memory, so it is tried in another worker, and then by the stock tool. */
ord_replayed ord_retry(const ord_sandbox *sandbox, ord_arena *arena, ord_span text,
                       const ord_verdict *recorded)
{
    enum { MORE_TRIES = 2 };
    ord_record record = ord_read_record(text);
    if (record.is_too_new || lacks_dialect(sandbox, &record) ||
        (record.has_command && record.is_of_self != !sandbox->tool))
        return (ord_replayed){
            .trial.text = text, .recorded = *recorded, .standing = ORD_INAPPLICABLE};
    ord_replayed item = try_once(sandbox, arena, text, recorded);
    bool is_gone = item.standing == ORD_FIXED || item.standing == ORD_CHANGED;
    for (int left = is_gone && recorded->kind == ORD_CRASH ? MORE_TRIES : 0; left; left--) {
        ord_sandbox other = *sandbox;
        other.manner.is_plain =
            left == 1 && other.tool && !other.tool->command && other.tool->has_plain;
        ord_sandbox_close(&other);
        ord_replayed again = try_once(&other, arena, text, recorded);
        if (again.standing == ORD_STILL_FAILING)
            return again;
    }
    return item;
}

static void read_record(ord_replay *replay, ord_replayed *item)
{
    ord_record record = ord_read_record(item->trial.text);
    if (record.is_too_new) {
        ord_complain("%s:%u: its record is from a later version of ordeal, and is passed over",
                     item->origin.path, (unsigned)item->origin.line);
        replay->had_trouble = true;
    }
    if (lacks_dialect(&replay->sandbox, &record)) {
        ord_complain("%s:%u: it needs the --dialect of its RUN line", item->origin.path,
                     (unsigned)item->origin.line);
        replay->had_trouble = true;
    } else if (record.is_of_self == !replay->sandbox.tool) {
        item->recorded = record.verdict;
    } else {
        replay->of_other_target += record.verdict.kind != ORD_NO_FINDING;
    }
}

static bool needs_its_oracle(const ord_replay *replay, const ord_replayed *item)
{
    return replay->sandbox.tool ? item->recorded.kind : item->recorded.kind == ORD_INVARIANT;
}

void ord_replay_inputs(ord_replay *replay, const ord_inputs *inputs)
{
    ord_arena *arena = inputs->arena;
    ord_inputs rest = {arena, .converter = inputs->converter};
    replay->count = replay->capacity = inputs->trials.count;
    replay->items = ORD_NEW(arena, ord_replayed, replay->count);
    replay->sandbox.manner.is_alone = true;
    for (size_t i = 0; i < replay->count; i++) {
        ord_replayed *item = &replay->items[i];
        *item = (ord_replayed){inputs->origins.items[i], .trial = inputs->trials.items[i]};
        read_record(replay, item);
        if (needs_its_oracle(replay, item))
            item->trial =
                ord_try_as_recorded(&replay->sandbox, arena, item->trial.text, &item->recorded);
        else
            ord_inputs_add(&rest, item->trial.text, item->origin);
    }
    ord_inputs_run(&rest, &replay->sandbox);
    replay->had_trouble |= rest.had_trouble;
    for (size_t i = 0, next = 0; i < replay->count; i++) {
        ord_replayed *item = &replay->items[i];
        if (!needs_its_oracle(replay, item))
            item->trial = rest.trials.items[next++];
        item->standing = standing_of(&replay->sandbox, arena, item);
        const ord_known_entry *entry = ord_known_entry_of(replay->known, &item->recorded);
        /* One run is not enough to strike a finding off. */
        if (entry && !entry->is_fixed && item->standing != ORD_STILL_FAILING) {
            *item = ord_retry(&replay->sandbox, arena, item->trial.text, &item->recorded);
            item->origin = inputs->origins.items[i];
        }
    }
}
