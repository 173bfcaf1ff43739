/* A replay's results as text, as JSON and as cases. docs/reference/triage.md lists the fields. */
#include "report/results.h"
#include "output/json.h"
#include "output/text.h"
#include "replay/replay.h"

static const struct {
    const char *text, *json;
} names[ORD_NUM_STANDINGS] = {
    [ORD_PASSES] = {"passes", "passing"},
    [ORD_FAILS] = {"fails", "failing"},
    [ORD_STILL_FAILING] = {"still failing", "failing"},
    [ORD_FIXED] = {"fixed", "fixed"},
    [ORD_CHANGED] = {"changed", "changed"},
    [ORD_INAPPLICABLE] = {"not tested, as the target lacks its ops or its syntax", "inapplicable"}};

static const char *describe(ord_arena *arena, const ord_replayed *item)
{
    const ord_verdict *now = &item->trial.result.verdict, *then = &item->recorded;
    const char *standing = names[item->standing].text, *kind = ord_finding_name(now->kind);
    switch (item->standing) {
    case ORD_FAILS:
        return ord_format(arena, "%s: %s", kind, now->detail);
    case ORD_STILL_FAILING:
        return ord_format(arena, "%s: %s: %s", standing, kind, now->detail);
    case ORD_CHANGED:
        return ord_format(arena, "%s: %s: %s (it was %s: %s)", standing, kind, now->detail,
                          ord_finding_name(then->kind), then->signature);
    default:
        return item->trial.error.length ? ord_format(arena, "%s: it is refused: %s", standing,
                                                     ord_excerpt(arena, item->trial.error))
                                        : standing;
    }
}

static const char *describe_with_state(ord_arena *arena, const ord_replay *replay,
                                       const ord_replayed *item)
{
    const ord_verdict *now = &item->trial.result.verdict;
    if (!replay->known || !now->kind)
        return describe(arena, item);
    ord_replayed failing = {.trial = item->trial, .standing = ORD_FAILS};
    return ord_format(arena, "%s: %s", ord_state_name(ord_state_of_replayed(replay, item)),
                      describe(arena, item->standing == ORD_CHANGED ? item : &failing));
}

/* One target may never have had the fault, or even the op, so "fixed" would say too much. */
static void show_by_target(ord_arena *arena, const ord_replay *replays, size_t count, size_t at)
{
    bool is_quiet = true;
    int width = 0;
    for (size_t i = 0; i < count; i++) {
        is_quiet &= replays[i].items[at].standing == ORD_PASSES;
        width = ORD_MAX(width, (int)strlen(replays[i].target));
    }
    const ord_origin *origin = &replays[0].items[at].origin;
    if (!is_quiet)
        printf("%s:%u:\n", origin->path, (unsigned)origin->line);
    for (size_t i = 0; !is_quiet && i < count; i++) {
        const ord_replayed *item = &replays[i].items[at];
        ord_replayed passing = {.trial = item->trial, .standing = ORD_PASSES};
        bool is_affected = item->trial.result.verdict.kind;
        printf("  %-*s  %s%s\n", width, replays[i].target,
               is_affected                          ? "affected: "
               : item->standing == ORD_INAPPLICABLE ? ""
                                                    : "not affected: ",
               describe(arena, item->standing == ORD_FIXED ? &passing : item));
    }
}

void ord_show_replays(ord_arena *arena, const ord_replay *replays, size_t count)
{
    for (size_t at = 0; at < replays->count; at++) {
        const ord_replayed *item = &replays->items[at];
        ord_state state = ord_state_of_replayed(replays, item);
        /* The totals tell of these. */
        if (replays->known &&
            (state == ORD_STATE_KNOWN ||
             (!ord_state_is_open(state) && item->origin.path == replays->known->path)))
            continue;
        if (count > 1) {
            show_by_target(arena, replays, count, at);
        } else if (item->standing != ORD_PASSES) {
            printf("%s:%u: %s\n", item->origin.path, (unsigned)item->origin.line,
                   describe_with_state(arena, replays, item));
            fflush(stdout);
        }
        /* A known finding has its stack in its report. */
        if (count == 1 && item->trial.log.length &&
            (item->standing == ORD_FAILS || item->standing == ORD_CHANGED))
            fwrite(item->trial.log.text, 1, item->trial.log.length, stderr);
    }
}

static json_t *json_of(const ord_verdict *verdict)
{
    if (!verdict->kind)
        return json_null();
    json_t *object = json_pack("{ss so}", "kind", ord_finding_name(verdict->kind), "signature",
                               ord_json_text(verdict->signature));
    if (*verdict->detail)
        json_object_set_new(object, "detail", ord_json_text(verdict->detail));
    return object;
}

void ord_show_replays_as_json(const ord_replay *replays, size_t count)
{
    for (size_t at = 0; at < replays->count; at++)
        for (size_t i = 0; i < count; i++) {
            const ord_replayed *item = &replays[i].items[at];
            const ord_verdict *verdict = &item->trial.result.verdict;
            ord_json_print_line(json_pack(
                "{so sI so sb ss so so ss*}", "file", ord_json_text(item->origin.path), "index",
                (json_int_t)item->origin.index, "target", ord_json_text(replays[i].target), "ok",
                !verdict->kind, "status", names[item->standing].json, "finding", json_of(verdict),
                "recorded", json_of(&item->recorded), "state",
                replays[i].known && verdict->kind
                    ? ord_state_name(ord_state_of_replayed(&replays[i], item))
                    : NULL));
        }
}

static size_t count_failing(const ord_replay *replay)
{
    size_t count = 0;
    for (size_t i = 0; i < replay->count; i++)
        count += replay->items[i].trial.result.verdict.kind != ORD_NO_FINDING;
    return count;
}

static ord_case case_of(ord_arena *arena, const ord_replay *replay, const ord_replayed *item)
{
    const ord_origin *origin = &item->origin;
    const ord_verdict *now = &item->trial.result.verdict,
                      *about = now->kind ? now : &item->recorded;
    return (ord_case){replay->target,
                      ord_format(arena, "%s:%u", origin->path, (unsigned)origin->line),
                      item->standing == ORD_PASSES
                          ? ORD_CASE_PASSED
                          : ord_case_result_of(ord_state_of_replayed(replay, item)),
                      about->kind ? ord_finding_name(about->kind) : NULL,
                      describe_with_state(arena, replay, item),
                      about->kind ? about->signature : NULL,
                      origin->path,
                      origin->line,
                      .log = now->kind ? item->trial.log : (ord_span){0}};
}

ord_cases ord_cases_of_replays(ord_arena *arena, const ord_replay *replays, size_t count)
{
    ord_cases cases = {0};
    for (const ord_replay *replay = replays; replay < replays + count; replay++)
        for (size_t at = 0; at < replay->count; at++)
            ORD_PUSH(arena, cases, case_of(arena, replay, &replay->items[at]));
    return cases;
}

static void show_known(FILE *out, ord_arena *arena, const ord_replay *replay)
{
    json_t *json = ord_known_as_json(replay->known);
    fprintf(out, "%s replayed: %s\n%s", ord_plural(arena, replay->count, "module"),
            ord_describe_known(arena, json), ord_known_news(arena, json, "add --update-known."));
    json_decref(json);
}

void ord_show_replay_totals(FILE *out, ord_arena *arena, const ord_replay *replays, size_t count)
{
    for (const ord_replay *replay = replays; replay < replays + count; replay++) {
        size_t failing = count_failing(replay), counts[ORD_NUM_STANDINGS] = {0};
        for (size_t at = 0; at < replay->count; at++)
            counts[replay->items[at].standing]++;
        if (replay->known) {
            show_known(out, arena, replay);
            continue;
        }
        const char *version = ord_sandbox_version(&replay->sandbox);
        if (count > 1)
            fprintf(out, "%s (%s): ", replay->target, version ? version : "of no known version");
        fprintf(out, "%s replayed: %s", ord_plural(arena, replay->count, "module"),
                failing ? ord_plural(arena, failing, "finding") : "no findings");
        if (count == 1 && counts[ORD_PASSES] + counts[ORD_FAILS] < replay->count)
            fprintf(out, " (%zu still failing, %zu fixed, %zu changed)", counts[ORD_STILL_FAILING],
                    counts[ORD_FIXED], counts[ORD_CHANGED]);
        if (counts[ORD_INAPPLICABLE])
            fprintf(out, "; %zu not tested", counts[ORD_INAPPLICABLE]);
        /* The command in a RUN line is only text, and is never run. */
        if (replay->of_other_target && !replay->sandbox.tool)
            fprintf(
                out,
                " in ordeal's own verifier; %zu came from another target, so name it with --target",
                replay->of_other_target);
        fputc('\n', out);
    }
}
