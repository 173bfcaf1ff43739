/* `ordeal replay`. */
#include "cli/options.h"
#include "output/json.h"
#include "output/text.h"
#include "targets/inputs.h"

static void show_json(ord_origin origin, const ord_verdict *verdict)
{
    json_t *finding = !verdict->kind
                          ? json_null()
                          : json_pack("{ss so so}", "kind", ord_finding_name(verdict->kind),
                                      "signature", ord_json_text(verdict->signature), "detail",
                                      ord_json_text(verdict->detail));
    ord_json_print_line(json_pack("{so sI sb so}", "file", ord_json_text(origin.path), "index",
                                  (json_int_t)origin.index, "ok", !verdict->kind, "finding",
                                  finding));
}

static void show_text(ord_origin origin, const ord_trial *trial)
{
    const ord_verdict *verdict = &trial->result.verdict;
    if (!verdict->kind)
        return;
    printf("%s:%u: %s: %s\n", origin.path, (unsigned)origin.line, ord_finding_name(verdict->kind),
           verdict->detail);
    fflush(stdout);
    if (trial->log.length)
        fwrite(trial->log.text, 1, trial->log.length, stderr);
}

/* A folder with no input is a mistake, unless it is one that a clean campaign left empty. */
static ord_paths without_empty_results(ord_arena *arena, ord_paths given)
{
    ord_paths kept = {0};
    for (size_t i = 0; i < given.count; i++) {
        ord_paths entries = {0};
        if (!ord_exists(ord_format(arena, "%s/../stats.json", given.items[i])) ||
            !ord_list_folder(arena, given.items[i], &entries) || entries.count)
            ORD_PUSH(arena, kept, given.items[i]);
    }
    return kept;
}

static ord_exit run(const ord_options *options)
{
    ord_arena *arena = options->arena;
    ord_sandbox sandbox = {.target = ord_target_named(options->target),
                           .limits = {options->timeout, options->memory}};
    ord_inputs inputs = {.arena = arena,
                         .converter = {.arena = arena, .command = options->convert_with}};
    ord_sandbox_check(&sandbox, arena);
    ord_inputs_read(&inputs, without_empty_results(arena, options->paths));
    ord_inputs_run(&inputs, &sandbox);

    size_t failing = 0;
    for (size_t i = 0; i < inputs.trials.count; i++) {
        const ord_trial *trial = &inputs.trials.items[i];
        failing += trial->result.verdict.kind != ORD_NO_FINDING;
        if (ord_wants_json(options))
            show_json(inputs.origins.items[i], &trial->result.verdict);
        else
            show_text(inputs.origins.items[i], trial);
    }
    fprintf(ord_wants_json(options) ? stderr : stdout, "%s replayed: %s\n",
            ord_plural(arena, inputs.trials.count, "module"),
            failing ? ord_plural(arena, failing, "finding") : "no findings");
    return inputs.had_trouble ? ORD_EXIT_TROUBLE : failing ? ORD_EXIT_FAULTS : ORD_EXIT_CLEAN;
}

const ord_command ord_replay_command = {
    .name = "replay",
    .arguments = "PATH...",
    .summary = "Put saved inputs before every oracle again",
    .example = "corpus/ out/findings/",
    .options = " target timeout memory format convert-with ",
    .run = run,
};
