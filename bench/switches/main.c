/* ordeal-switched: the program, with switches.
 *
 *     ordeal-switched --off SWITCH COMMAND...
 *     ordeal-switched --survey FILE fuzz --jobs 1 ...
 */
#include "switches/switches.h"
#include "system/fatal.h"

int real_main(int count, char **words) ORD_REAL(main);
int switched_main(int count, char **words) ORD_WRAPPER(main);

static const ord_switch *switch_named(ord_switches all, const char *name)
{
    for (size_t i = 0; i < all.count; i++)
        if (strcmp(all.items[i].name, name) == 0)
            return &all.items[i];
    ord_die("there is no switch '%s'; --survey lists them", name);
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
    if (surveys)
        ord_begin_survey(all);
    else
        ord_throw_switch(switch_named(all, argument));

    words[2] = words[0];
    int status = real_main(count - 2, words + 2);
    if (surveys)
        ord_write_survey(argument);
    return status;
}
