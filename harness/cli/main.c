/* The `ordeal` program: picks a command from the table. */
#include "cli/help.h"
#include "cli/suggest.h"
#include "input/dialect_files.h"
#include "tools/tool.h"

#include <errno.h>

static ord_exit run_manual(const ord_options *options);
static ord_exit run_completion(const ord_options *options);

static const ord_command manual_command = {
    .name = "manual",
    .arguments = "",
    .summary = "Write the man page",
    .example = "| man -l -",
    .run = run_manual,
};

static const ord_command completion_command = {
    .name = "completion",
    .arguments = "",
    .summary = "Write the script that completes these commands in bash",
    .example = "> ~/.local/share/bash-completion/completions/ordeal",
    .run = run_completion,
};

static const ord_command *const commands[] = {
    &ord_verify_command,     &ord_print_command,  &ord_mutate_command,    &ord_generate_command,
    &ord_dictionary_command, &ord_fuzz_command,   &ord_triage_command,    &ord_reduce_command,
    &ord_replay_command,     &ord_irdl_command,   &ord_transform_command, &ord_run_command,
    &ord_schema_command,     &ord_merge_command,  &ord_minimise_command,  &ord_report_command,
    &manual_command,         &completion_command,
};
static const ord_commands all = {commands, ORD_COUNT(commands)};

static ord_exit run_manual(const ord_options *options)
{
    ord_show_manual(options->arena, all);
    return ORD_EXIT_CLEAN;
}

static ord_exit run_completion(const ord_options *options)
{
    ord_show_completion(options->arena, all);
    return ORD_EXIT_CLEAN;
}

static const ord_command *command_named(ord_arena *arena, const char *name)
{
    ord_words names = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i];
        ORD_PUSH(arena, names, commands[i]->name);
    }
    for (const char *const *other = ORD_NAMES("help", "--help", "--version"); *other; other++)
        ORD_PUSH(arena, names, *other);
    ord_die("unknown command '%s'%s; see `ordeal --help`", name,
            ord_suggestion(arena, ord_span_of(name), "", names));
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

static bool take_dialects(const ord_command *command, const ord_options *options)
{
    /* A replay only asks the target again, and must be quick. */
    bool is_installed =
        strcmp(options->targets.items[0], ORD_MLIR_TARGET) == 0 && command != &ord_replay_command;
    return ord_take_dialects(options->arena,
                             (ord_dialect_options){options->dialects, options->includes,
                                                   options->convert_with, is_installed});
}

static ord_exit run(ord_arena *arena, int count, char **words)
{
    if (count < 2) {
        ord_show_commands(stderr, all);
        return ORD_EXIT_TROUBLE;
    }
    if (strcmp(words[1], "--version") == 0) {
        puts("ordeal " ORD_VERSION);
    } else if (!asks_for_help(words[1])) {
        const ord_command *command = command_named(arena, words[1]);
        ord_options options = ord_parse_options(arena, command, count - 1, words + 1);
        return take_dialects(command, &options) ? command->run(&options) : ORD_EXIT_TROUBLE;
    } else if (count > 2 && !asks_for_help(words[2])) {
        ord_show_help(arena, command_named(arena, words[2]));
    } else {
        ord_show_commands(stdout, all);
    }
    return ORD_EXIT_CLEAN;
}

int main(int count, char **words)
{
    ord_arena arena = ord_fatal_arena();
    ord_exit result = run(&arena, count, words);
    ord_arena_release(&arena);
    if (fflush(stdout) != 0 || ferror(stdout))
        ord_die("cannot write the output: %s", strerror(errno));
    return (int)result;
}
