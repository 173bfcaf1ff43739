/* The commands described on the standard output: for a terminal, for `man`, and for bash. */
#ifndef ORD_HARNESS_CLI_HELP_H
#define ORD_HARNESS_CLI_HELP_H

#include "cli/options.h"

typedef struct ord_commands {
    const ord_command *const *items;
    size_t count;
} ord_commands;

void ord_show_commands(FILE *out, ord_commands commands);
void ord_show_help(ord_arena *arena, const ord_command *command);
/* What follows the command's name in its line of usage. */
const char *ord_usage_of(ord_arena *arena, const ord_command *command);

void ord_show_manual(ord_arena *arena, ord_commands commands);
void ord_show_completion(ord_arena *arena, ord_commands commands);

#endif
