/* `ordeal completion`: a script for bash, which does not need the bash-completion package. */
#include "cli/help.h"
#include "cli/option_table.h"
#include "targets/dialects.h"
#include "targets/sandbox.h"
#include "tools/tool.h"

/* Between these two go the arms that set `words` to what may come next, and `kind` to the flag of
 * compgen that finds more. */
static const char opening[] =
    "# bash completion for ordeal, as written by `ordeal completion`.\n"
    "_ordeal() {\n"
    "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
    "    local command=${COMP_WORDS[1]} words='' kind=''\n"
    "    # bash splits --format=json into three words.\n"
    "    [[ $word == = ]] && word=''\n"
    "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "    ((COMP_CWORD == 1)) && command=help\n"
    "    case \"$command $before $word\" in\n";
static const char closing[] = "    esac\n"
                              "    mapfile -t COMPREPLY < <(\n"
                              "        [[ -z $kind ]] || compgen \"$kind\" -- \"$word\"\n"
                              "        compgen -W \"$words\" -- \"$word\"\n"
                              "    )\n"
                              "    [[ -z $kind ]] || compopt -o filenames 2>/dev/null || true\n"
                              "}\n"
                              "complete -F _ordeal ordeal\n";

/* By what help calls a value. compgen's programs are those on PATH, or along a path with a slash.
 */
static const struct {
    const char *value, *action;
} open_values[] = {
    {"FILE", "kind=-f"}, {"PATH", "kind=-f"},
    {"OUT", "kind=-f"},  {"FOLDER", "kind=-d"},
    {"CMD", "kind=-c"},  {"T", "words='" ORD_SELF_TARGET " " ORD_MLIR_TARGET "' kind=${word:+-c}"},
};

static void put_words(const char *prefix, ord_words words)
{
    for (size_t i = 0; i < words.count; i++)
        printf("%s%s%s", i ? " " : "words='", prefix, words.items[i]);
    fputs(words.count ? "'" : "", stdout);
}

static void put_value(ord_arena *arena, const ord_command *command, const ord_option *option)
{
    printf("    '%s --%s '*", command->name, option->name);
    if (ord_option_letter(option))
        printf(" | '%s -%c '*", command->name, ord_option_letter(option));
    fputs(") ", stdout);
    put_words("", ord_option_choices(arena, command, option));
    for (size_t i = 0; i < ORD_COUNT(open_values); i++)
        if (strcmp(option->value, open_values[i].value) == 0)
            fputs(open_values[i].action, stdout);
    puts(" ;;");
}

static void put_command(ord_arena *arena, const ord_command *command)
{
    ord_option_list options = ord_options_of(arena, command);
    ord_words names = {0};
    ORD_PUSH(arena, names, "help");
    for (size_t i = 0; i < options.count; i++) {
        ORD_PUSH(arena, names, options.items[i].name);
        if (options.items[i].value)
            put_value(arena, command, &options.items[i]);
    }
    bool takes_paths = ord_takes_paths(command);
    printf("    '%s '*%s) ", command->name, takes_paths ? "' -'*" : "");
    put_words("--", names);
    puts(" ;;");
    if (takes_paths)
        printf("    '%s '*) kind=-f ;;\n", command->name);
}

void ord_show_completion(ord_arena *arena, ord_commands commands)
{
    fputs(opening, stdout);
    ord_words names = {0};
    for (size_t i = 0; i < commands.count; i++) {
        ORD_PUSH(arena, names, commands.items[i]->name);
        put_command(arena, commands.items[i]);
    }
    fputs("    'help '*' -'*) words='--help --version' ;;\n    'help '*) ", stdout);
    put_words("", names);
    printf(" ;;\n%s", closing);
}
