/* `ordeal replay`. */
#include "replay/replay.h"
#include "cli/options.h"
#include "report/results.h"

static void show(const ord_options *options, const ord_replay *replays, size_t count)
{
    bool is_text = strcmp(options->format, "text") == 0;
    if (is_text)
        ord_show_replays(options->arena, replays, count);
    else if (ord_wants_json(options))
        ord_show_replays_as_json(replays, count);
    else
        ord_show_cases(options->arena, ord_cases_of_replays(options->arena, replays, count),
                       options->format);
    ord_show_replay_totals(is_text ? stdout : stderr, options->arena, replays, count);
}

static ord_exit run(const ord_options *options)
{
    ord_arena *arena = options->arena;
    size_t count = options->targets.count;
    if ((options->write_tests || options->known) && count > 1)
        ord_usage_error(&ord_replay_command, "%s takes one --target",
                        options->known ? "--known" : "--write-tests");
    ord_known *known = ord_read_known(arena, options->known, options->update_known);
    ord_replay *replays = ORD_NEW(arena, ord_replay, count);
    for (size_t i = 0; i < count; i++) {
        replays[i].known = known;
        replays[i].target = options->targets.items[i];
        replays[i].sandbox = ord_sandbox_open(arena, replays[i].target,
                                              (ord_limits){options->timeout, options->memory});
    }
    ord_inputs inputs = {arena,
                         {.arena = arena, .command = options->convert_with},
                         .is_verbatim = replays->sandbox.tool};
    ord_paths files = {0};
    inputs.had_trouble = !ord_find_replayed(arena, options->paths, &files);
    ord_inputs_read(&inputs, files);

    ord_exit result = ORD_EXIT_CLEAN;
    for (ord_replay *replay = replays; replay < replays + count; replay++) {
        ord_replay_inputs(replay, &inputs);
        if (known) {
            ord_replay_known(replay);
            ord_meet_replayed(replay);
        }
        for (size_t i = 0; i < replay->count && !options->update_known; i++)
            if (ord_state_fails(ord_state_of_replayed(replay, &replay->items[i])))
                result = ORD_EXIT_FAULTS;
        inputs.had_trouble |= replay->had_trouble;
        if (options->write_tests)
            inputs.had_trouble |= !ord_write_lit_tests(arena, replay, options->write_tests);
        ord_sandbox_close(&replay->sandbox);
    }
    if (options->update_known)
        ord_write_known(known);
    show(options, replays, count);
    return inputs.had_trouble ? ORD_EXIT_TROUBLE : result;
}

const ord_command ord_replay_command = {
    .name = "replay",
    .arguments = "PATH...",
    .summary = "Say of saved inputs which still fail, are fixed, or have changed",
    .example = "out/ --target build/bin/my-opt --write-tests test/",
    .options = " target timeout memory format write-tests known update-known ",
    .formats = ORD_RESULT_FORMATS,
    .run = run,
};
