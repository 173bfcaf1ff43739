/* ordeal-switched: the program, with switches.
 *
 *     ordeal-switched --off SWITCH COMMAND...
 *     ordeal-switched --survey FILE fuzz --jobs 1 ... [then fuzz --jobs 1 ...]...
 */
#include "switches/switches.h"
#include "system/fatal.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int real_main(int count, char **words) ORD_REAL(main);
int switched_main(int count, char **words) ORD_WRAPPER(main);

static const ord_switch *switch_named(ord_switches all, const char *name)
{
    for (size_t i = 0; i < all.count; i++)
        if (strcmp(all.items[i].name, name) == 0)
            return &all.items[i];
    ord_die("there is no switch '%s'; --survey lists them", name);
}

/* Runs each command in a child, until one fails. The first word is the program. */
static int run_in_turn(int count, char **words)
{
    int length = 1, status;
    while (length < count && strcmp(words[length], "then") != 0)
        length++;
    ord_next_campaign();
    pid_t child = fork();
    if (!child) {
        words[length] = NULL;
        exit(real_main(length, words));
    }
    if (child < 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status))
        ord_die("a campaign did not come to its end");
    if (WEXITSTATUS(status) || length == count)
        return WEXITSTATUS(status);
    words[length] = words[0];
    return run_in_turn(count - length, words + length);
}

int switched_main(int count, char **words)
{
    static ord_arena arena;
    bool surveys = count > 3 && strcmp(words[1], "--survey") == 0;
    if (!surveys && (count <= 3 || strcmp(words[1], "--off") != 0))
        ord_die("give --off SWITCH or --survey FILE, and then a command of ordeal");
    const char *argument = words[2];
    const ord_context *context = ord_context_create();
    if (!context)
        ord_die("out of memory");
    arena = ord_fatal_arena();
    ord_switches all = ord_list_switches(&arena, context);
    words[2] = words[0];
    if (!surveys) {
        ord_throw_switch(switch_named(all, argument));
        return real_main(count - 2, words + 2);
    }
    ord_begin_survey(all);
    int status = run_in_turn(count - 2, words + 2);
    ord_write_survey(argument);
    return status;
}
