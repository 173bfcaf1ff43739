/* The options that each command takes. Parsing, help, the manual and completion all go by this. */
#ifndef ORD_HARNESS_CLI_OPTION_TABLE_H
#define ORD_HARNESS_CLI_OPTION_TABLE_H

#include "cli/options.h"

typedef enum ord_option_kind {
    ORD_OPTION_FLAG,
    ORD_OPTION_TEXT,
    ORD_OPTION_LIST,
    ORD_OPTION_NATURAL,
    ORD_OPTION_POSITIVE,
    ORD_OPTION_SECONDS
} ord_option_kind;

typedef struct ord_option {
    const char *name;
    const char *value; /* What help calls it; NULL for a flag. */
    ord_option_kind kind;
    size_t offset; /* In ord_options. */
    const char *help;
} ord_option;
typedef ORD_VEC(ord_option) ord_option_list;

/* Each has the help that fits the command. */
ord_option_list ord_options_of(ord_arena *arena, const ord_command *command);
/* Is it one of those that bring definitions, which all commands that read IR take? */
bool ord_option_is_common(const ord_option *option);
/* Its short form, or 0. */
char ord_option_letter(const ord_option *option);
/* All the values that it may have; none if it is not limited to a set. */
ord_words ord_option_choices(ord_arena *arena, const ord_command *command,
                             const ord_option *option);

#endif
