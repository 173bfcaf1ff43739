/* Reading the command line. */
#include "cli/options.h"
#include "cli/help.h"
#include "cli/option_table.h"
#include "cli/suggest.h"
#include "input/dialect_files.h"
#include "passes/passes.h"
#include "targets/dialects.h"
#include "targets/sandbox.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <ordeal/run.h>
#include <stdlib.h>

enum { FIRST_ROW = 256, MOST_CHOICES_SHOWN = 6, LEAST_MEGABYTES = 64 };
#define LEAST_TIMEOUT 0.1

_Noreturn void ord_usage_error(const ord_command *command, const char *format, ...)
{
    ord_arena arena = ord_fatal_arena();
    va_list arguments;
    va_start(arguments, format);
    const char *fault = ord_vformat(&arena, format, arguments);
    va_end(arguments);
    ord_die("%s: %s; see `ordeal %s --help`", command->name, fault, command->name);
}

static void check_choice(ord_arena *arena, const ord_command *command, const ord_option *row,
                         const char *value)
{
    ord_words choices = ord_option_choices(arena, command, row);
    if (!choices.count || ord_words_have(choices, value))
        return;
    const char *suggestion = ord_suggestion(arena, ord_span_of(value), "", choices);
    if (choices.count > MOST_CHOICES_SHOWN)
        ord_die("%s: there is no %s '%s'%s; see `ordeal %s --list`", command->name, row->name,
                value, suggestion, command->name);
    ord_buffer all = {.arena = arena};
    for (size_t i = 0; i < choices.count; i++)
        ord_buffer_format(&all, "%s%s",
                          !i                      ? ""
                          : i + 1 < choices.count ? ", "
                                                  : " or ",
                          choices.items[i]);
    ord_usage_error(command, "--%s must be %s, not '%s'%s", row->name, ord_buffer_text(&all), value,
                    suggestion);
}

static void set(ord_options *options, const ord_command *command, const ord_option *row,
                const char *value)
{
    void *member = (char *)options + row->offset;
    char *end = NULL;
    if (value && *value)
        check_choice(options->arena, command, row, value);
    errno = 0;
    if (row->kind == ORD_OPTION_FLAG) {
        *(bool *)member = true;
    } else if (!value || !*value) {
        ord_usage_error(command, "--%s needs a value", row->name);
    } else if (row->kind == ORD_OPTION_TEXT) {
        *(const char **)member = value;
    } else if (row->kind == ORD_OPTION_LIST) {
        ORD_PUSH(options->arena, *(ord_paths *)member, value);
    } else if (row->kind == ORD_OPTION_SECONDS) {
        double seconds = *(double *)member = strtod(value, &end);
        if (*end || !(seconds > 0 && seconds < 1e9))
            ord_usage_error(command, "--%s needs a positive number of seconds, not '%s'", row->name,
                            value);
    } else {
        uint64_t number = *(uint64_t *)member = strtoull(value, &end, 10);
        if (*end || errno || strchr(value, '-') || (row->kind == ORD_OPTION_POSITIVE && !number))
            ord_usage_error(command, "--%s needs a whole number%s, not '%s'", row->name,
                            row->kind == ORD_OPTION_POSITIVE ? " above 0" : "", value);
    }
}

static ord_words names_of(ord_arena *arena, ord_option_list rows)
{
    ord_words names = {0};
    for (size_t i = 0; i < rows.count; i++)
        ORD_PUSH(arena, names, rows.items[i].name);
    ORD_PUSH(arena, names, "help");
    return names;
}

static ord_span name_in(const char *word)
{
    word += strspn(word, "-");
    return (ord_span){word, strcspn(word, "=")};
}

_Noreturn static void refuse_option(ord_arena *arena, const ord_command *command, const char *word)
{
    ord_words names = names_of(arena, ord_options_of(arena, command));
    ord_usage_error(command, "unknown option %.*s%s", (int)strcspn(word, "="), word,
                    ord_suggestion(arena, name_in(word), "--", names));
}

/* LLVM's tools take -only for --only, where getopt would read -o nly. */
static bool lacks_a_dash(ord_option_list rows, const char *word)
{
    for (size_t i = 0; word[0] == '-' && word[1] != '-' && i < rows.count; i++)
        if (ord_span_is(name_in(word), rows.items[i].name))
            return true;
    return false;
}

static bool is_negative_number(const char *word)
{
    return word[0] == '-' && (isdigit((unsigned char)word[1]) || word[1] == '.' ||
                              strcmp(word, "-inf") == 0 || strcmp(word, "-nan") == 0);
}

/* As getopt_long(), where 1 is a word that is no option. */
static int next_option(int count, char **words, const char *letters, const struct option *known,
                       bool takes_numbers)
{
    if (!takes_numbers || optind >= count || !is_negative_number(words[optind]))
        return getopt_long(count, words, letters, known, NULL);
    optarg = words[optind++];
    return 1;
}

static void read_words(ord_options *options, const ord_command *command, int count, char **words)
{
    ord_arena *arena = options->arena;
    ord_option_list rows = ord_options_of(arena, command);
    struct option *known = ORD_NEW(arena, struct option, rows.count + 2);
    known[rows.count] = (struct option){"help", no_argument, NULL, 'h'};
    const char *letters = "-:h";
    for (size_t i = 0; i < rows.count; i++) {
        char letter = ord_option_letter(&rows.items[i]);
        known[i] = (struct option){rows.items[i].name, rows.items[i].kind != ORD_OPTION_FLAG, NULL,
                                   letter ? letter : FIRST_ROW + (int)i};
        letters = letter ? ord_format(arena, "%s%c:", letters, letter) : letters;
    }
    while (optind < count) {
        const char *word = words[optind];
        int found = next_option(count, words, letters, known, command == &ord_run_command);
        if (found == -1)
            break;
        if (found == 'h') {
            ord_show_help(arena, command);
            exit(ORD_EXIT_CLEAN);
        }
        if (found == ':')
            ord_usage_error(command, "%s needs a value", word);
        if (found == '?' && optopt >= FIRST_ROW)
            ord_usage_error(command, "--%s takes no value", known[optopt - FIRST_ROW].name);
        if (found == '?' || lacks_a_dash(rows, word))
            refuse_option(arena, command, word);
        if (found == 1)
            ORD_PUSH(arena, options->paths, optarg);
        for (size_t i = 0; i < rows.count; i++)
            if (found == known[i].val)
                set(options, command, &rows.items[i], optarg);
    }
    for (; optind < count; optind++)
        ORD_PUSH(arena, options->paths, words[optind]);
}

bool ord_takes_paths(const ord_command *command)
{
    return *command->arguments && *command->arguments != '-';
}

ord_options ord_parse_options(ord_arena *arena, const ord_command *command, int count, char **words)
{
    bool is_run = command == &ord_run_command;
    ord_options options = {.arena = arena,
                           .format = "text",
                           .engine = "native",
                           .count = 1,
                           .index = ORD_EVERY_INDEX,
                           .unroll = ORD_USUAL_UNROLL,
                           .timeout = ORD_USUAL_TIMEOUT,
                           .fuel = ORD_DEFAULT_FUEL,
                           .memory = is_run ? ORD_DEFAULT_MEMORY >> 20 : ORD_USUAL_MEGABYTES};
    read_words(&options, command, count, words);

    bool takes_paths = ord_takes_paths(command);
    if (!options.paths.count && ord_text_starts(command->arguments, "OUT"))
        ord_usage_error(command, "name the folder of a campaign");
    if (options.update_known && !options.known)
        ord_usage_error(command, "--update-known needs --known FILE");
    if (takes_paths && !options.paths.count && !options.list && !options.known)
        ord_usage_error(command, "name a file, a folder or %s",
                        command == &ord_schema_command ? "mlir" : "-");
    if (!takes_paths && options.paths.count)
        ord_usage_error(command, "unexpected argument '%s'", options.paths.items[0]);
    bool is_replay = command == &ord_replay_command;
    if (options.targets.count > 1 && !is_replay)
        ord_usage_error(command, "only replay takes more than one --target");
    if (!options.targets.count)
        ORD_PUSH(arena, options.targets, ORD_SELF_TARGET);
    if (options.memory < LEAST_MEGABYTES && !is_run)
        ord_usage_error(command, "--memory must be at least %d, as the cap is on the whole process",
                        LEAST_MEGABYTES);
    if (options.timeout < LEAST_TIMEOUT)
        ord_usage_error(command, "--timeout must be at least %g, as runs are only sampled",
                        LEAST_TIMEOUT);
    return options;
}

bool ord_is_chosen(const ord_options *options, size_t index)
{
    return options->index == ORD_EVERY_INDEX || options->index == index;
}

bool ord_wants_json(const ord_options *options)
{
    return strcmp(options->format, "json") == 0;
}

ord_subject ord_subject_of(const ord_options *options)
{
    return (ord_subject){options->only.items, options->only.count};
}

ord_subject ord_generated_subject(const ord_options *options)
{
    return options->only.count ? ord_subject_of(options) : ord_given_dialects();
}

ord_exit ord_load_inputs(const ord_options *options, ord_loader loader)
{
    ord_context *context = ord_harness_context(ORD_PLAIN);
    loader.context = context;
    loader.converter = (ord_converter){.arena = options->arena, .command = options->convert_with};
    ord_exit result = ord_load(&loader, options->paths);
    ord_context_destroy(context);
    return result;
}
