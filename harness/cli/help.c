/* `--help`. */
#include "cli/help.h"
#include "cli/option_table.h"

void ord_show_commands(FILE *out, ord_commands commands)
{
    fputs("Usage: ordeal COMMAND [ARGUMENT]...\nFuzzing and property tests for IR verifiers.\n\n",
          out);
    for (size_t i = 0; i < commands.count; i++)
        fprintf(out, "  %-11s %s\n", commands.items[i]->name, commands.items[i]->summary);
    fputs("\n`ordeal COMMAND --help` has the options. Exit status: 0 clean; 1 violations, syntax\n"
          "errors or findings; 2 ordeal could not do the job.\n",
          out);
}

const char *ord_usage_of(ord_arena *arena, const ord_command *command)
{
    return ORD_JOIN(arena, *command->arguments ? " " : "", command->arguments,
                    command->options ? " [OPTION]..." : "");
}

void ord_show_help(ord_arena *arena, const ord_command *command)
{
    printf("Usage: ordeal %s%s\n%s.\n", command->name, ord_usage_of(arena, command),
           command->summary);
    ord_option_list options = ord_options_of(arena, command);
    for (size_t i = 0; i < options.count; i++) {
        const ord_option *option = &options.items[i];
        printf("%s  %-22s %s", i ? "" : "\n",
               ORD_JOIN(arena, "--", option->name, " ", option->value ? option->value : ""),
               option->help);
        if (ord_option_letter(option))
            printf("; also -%c", ord_option_letter(option));
        putchar('\n');
    }
    printf("\nExample: ordeal %s %s\n", command->name, command->example);
}
