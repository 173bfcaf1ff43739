/* The `ordeal` program: picks a command from the table. */
#include "cli/options.h"
#include "input/dialect_files.h"
#include "tools/tool.h"

#include <errno.h>

static const ord_command *const commands[] = {
    &ord_verify_command,     &ord_print_command, &ord_mutate_command,    &ord_generate_command,
    &ord_dictionary_command, &ord_fuzz_command,  &ord_triage_command,    &ord_reduce_command,
    &ord_replay_command,     &ord_irdl_command,  &ord_transform_command, &ord_run_command,
    &ord_schema_command,
};

static void show_commands(FILE *out)
{
    fputs("Usage: ordeal COMMAND [ARGUMENT]...\nFuzzing and property tests for IR verifiers.\n\n",
          out);
    for (size_t i = 0; i < ORD_COUNT(commands); i++)
        fprintf(out, "  %-11s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`ordeal COMMAND --help` has the options. Exit status: 0 clean; 1 violations, syntax\n"
          "errors or findings; 2 ordeal could not do the job.\n",
          out);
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

static ord_exit run(int count, char **words)
{
    const char *name = count > 1 ? words[1] : NULL;
    if (!name || strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 ||
        strcmp(name, "help") == 0) {
        show_commands(name ? stdout : stderr);
        return name ? ORD_EXIT_CLEAN : ORD_EXIT_TROUBLE;
    }
    if (strcmp(name, "--version") == 0) {
        puts("ordeal " ORD_VERSION);
        return ORD_EXIT_CLEAN;
    }
    for (size_t i = 0; i < ORD_COUNT(commands); i++)
        if (strcmp(name, commands[i]->name) == 0) {
            ord_arena arena = ord_fatal_arena();
            ord_options options = ord_parse_options(&arena, commands[i], count - 1, words + 1);
            ord_exit result = take_dialects(commands[i], &options) ? commands[i]->run(&options)
                                                                   : ORD_EXIT_TROUBLE;
            ord_arena_release(&arena);
            return result;
        }
    ord_die("unknown command '%s'; see `ordeal --help`", name);
}

int main(int count, char **words)
{
    ord_exit result = run(count, words);
    if (fflush(stdout) != 0 || ferror(stdout))
        ord_die("cannot write the output: %s", strerror(errno));
    return (int)result;
}
