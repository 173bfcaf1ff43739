/* One table of options, for parsing and for help. */
#include "cli/options.h"
#include "input/dialect_files.h"
#include "passes/passes.h"
#include "targets/dialects.h"
#include "targets/sandbox.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <ordeal/run.h>
#include <stdlib.h>

typedef enum value_kind { FLAG, TEXT, LIST, NATURAL, POSITIVE, SECONDS } value_kind;

typedef struct option_row {
    const char *name, *value;
    value_kind kind;
    size_t offset;
    const char *help;
} option_row;

#define AT(member) offsetof(ord_options, member)

static const option_row rows[] = {
    {"out", "OUT", TEXT, AT(out), "where the results go; also -o"},
    {"corpus", "PATH", LIST, AT(corpus), "start from these modules (default: generated ones)"},
    {"engine", "NAME", TEXT, AT(engine), "native (default), libfuzzer or afl"},
    {"target", "T", LIST, AT(targets), "self (default), mlir, or a command; @@ is its file"},
    {"dialect", "FILE", LIST, AT(dialects),
     "add definitions: ODS (.td), a schema, IRDL, a plugin, or mlir"},
    {"include", "FOLDER", LIST, AT(includes), "look here for what .td files include; also -I"},
    {"script", "FILE", TEXT, AT(script), "the transform script (default: in the input itself)"},
    {"entry", "NAME", TEXT, AT(entry), "its named sequence to run (default __transform_main)"},
    {"pass", "NAME", LIST, AT(passes), "run this pass, and verify after it"},
    {"assume", "CONDITION", LIST, AT(assumptions),
     "for specialise: KIND SUBJECT = VALUE [in @F] [from ^BLOCK]"},
    {"omit-checks", NULL, FLAG, AT(omit_checks),
     "for specialise: trust the conditions, and make no copy"},
    {"stop-after", "STAGE", TEXT, AT(stop_after),
     "for specialise: clone, fold, dse or die (default)"},
    {"unroll", "N", NATURAL, AT(unroll),
     "for specialise: the most copies of a loop's body (default 256)"},
    {"index", "N", NATURAL, AT(index), "only this module or graph of each file, from 0"},
    {"whole", NULL, FLAG, AT(whole), "draw all of a graph that fails"},
    {"only", "DIALECT", LIST, AT(only), "make this dialect's ops the subject"},
    {"runnable", NULL, FLAG, AT(runnable),
     "make programs that end, for `ordeal run` and for passes"},
    {"time", "SECONDS", SECONDS, AT(time), "stop after this long (default: no limit)"},
    {"runs", "N", POSITIVE, AT(runs), "stop after this many mutants"},
    {"jobs", "N", POSITIVE, AT(jobs), "processes to fuzz in (default: one a core)"},
    {"seed", "N", NATURAL, AT(seed), "the same seed gives the same bytes (default 0)"},
    {"shard", "I/N", TEXT, AT(shard), "do part I, from 1, of the work of N machines"},
    {"known", "FILE", TEXT, AT(known), "fail only on findings that this file does not accept"},
    {"update-known", NULL, FLAG, AT(update_known), "bring that file up to date, or make it"},
    {"count", "N", NATURAL, AT(count), "how many modules to write (default 1)"},
    {"mutator", "NAME", TEXT, AT(mutator), "use only this mutator"},
    {"list", NULL, FLAG, AT(list), "list them all, and stop"},
    {"timeout", "SECONDS", SECONDS, AT(timeout),
     "one run that takes longer is a hang (default 10)"},
    {"memory", "MB", POSITIVE, AT(memory), "cap on resident memory (default 2048)"},
    {"fuel", "N", POSITIVE, AT(fuel), "stop after about this many ops (default 100000000)"},
    {"stream", "FD=FILE", LIST, AT(streams), "what spec.read gets from this descriptor"},
    {"at-yield", "WRITE", LIST, AT(writes), "another thread's write, as N:TARGET[INDEX]=VALUE"},
    {"fail-check", "N", POSITIVE, AT(fail_check), "make the Nth check that runs fail"},
    {"test-conditions", NULL, FLAG, AT(test_conditions), "name the first condition that is missed"},
    {"globals", NULL, FLAG, AT(globals), "also print the globals that are not constant"},
    {"stats", NULL, FLAG, AT(stats), "also print how many ops, checks and failures ran"},
    {"trace", NULL, FLAG, AT(trace), "show every check, and how it came out"},
    {"strict", NULL, FLAG, AT(strict), "refuse ops that have no definition"},
    {"verify-diagnostics", NULL, FLAG, AT(verify_diagnostics),
     "match the `// expected-error` comments"},
    {"format", "FORMAT", TEXT, AT(format), NULL},
    {"write-tests", "FOLDER", TEXT, AT(write_tests),
     "write a lit test for each input that is now refused"},
    {"convert-with", "CMD", TEXT, AT(convert_with),
     "the tool that reads custom syntax and bytecode"},
};

enum { FIRST_ROW = 256, LEAST_MEGABYTES = 64 };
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

static bool takes(ord_arena *arena, const ord_command *command, const option_row *row)
{
    /* Every command works with definitions. */
    return row->offset == AT(dialects) || row->offset == AT(includes) ||
           row->offset == AT(convert_with) ||
           strstr(command->options, ord_format(arena, " %s ", row->name));
}

static const char *help_for(ord_arena *arena, const ord_command *command, const option_row *row)
{
    for (const char *const *own = command->helps; own && *own; own += 2)
        if (strcmp(own[0], row->name) == 0)
            return own[1];
    return row->help ? row->help : ord_format(arena, "%s (default text)", command->formats);
}

_Noreturn static void show_help(ord_arena *arena, const ord_command *command)
{
    printf("Usage: ordeal %s %s%s[OPTION]...\n%s.\n\n", command->name, command->arguments,
           *command->arguments ? " " : "", command->summary);
    for (size_t i = 0; i < ORD_COUNT(rows); i++)
        if (takes(arena, command, &rows[i]))
            printf("  %-22s %s\n",
                   ord_format(arena, "--%s %s", rows[i].name, rows[i].value ? rows[i].value : ""),
                   help_for(arena, command, &rows[i]));
    printf("\nExample: ordeal %s %s\n", command->name, command->example);
    exit(ORD_EXIT_CLEAN);
}

static void set(ord_options *options, const ord_command *command, const option_row *row,
                const char *value)
{
    void *member = (char *)options + row->offset;
    char *end = NULL;
    errno = 0;
    if (row->kind == FLAG) {
        *(bool *)member = true;
    } else if (!*value) {
        ord_usage_error(command, "--%s needs a value", row->name);
    } else if (row->kind == TEXT) {
        *(const char **)member = value;
    } else if (row->kind == LIST) {
        ORD_PUSH(options->arena, *(ord_paths *)member, value);
    } else if (row->kind == SECONDS) {
        double seconds = *(double *)member = strtod(value, &end);
        if (*end || !(seconds > 0 && seconds < 1e9))
            ord_usage_error(command, "--%s needs a positive number of seconds, not '%s'", row->name,
                            value);
    } else {
        uint64_t number = *(uint64_t *)member = strtoull(value, &end, 10);
        if (*end || errno || strchr(value, '-') || (row->kind == POSITIVE && !number))
            ord_usage_error(command, "--%s needs a whole number%s, not '%s'", row->name,
                            row->kind == POSITIVE ? " above 0" : "", value);
    }
}

static bool is_format_of(const ord_command *command, const char *format)
{
    for (const char *word = command->formats; *word; word += strspn(word, ", ")) {
        size_t length = strcspn(word, ", ");
        if (ord_span_is((ord_span){word, length}, format) && strcmp(format, "or") != 0)
            return true;
        word += length;
    }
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

ord_options ord_parse_options(ord_arena *arena, const ord_command *command, int count, char **words)
{
    bool is_run = command == &ord_run_command;
    ord_options options = {.arena = arena,
                           .format = "text",
                           .engine = "native",
                           .count = 1,
                           .index = ORD_EVERY_INDEX,
                           .unroll = ORD_USUAL_UNROLL,
                           .timeout = 10,
                           .fuel = ORD_DEFAULT_FUEL,
                           .memory = is_run ? ORD_DEFAULT_MEMORY >> 20 : 2048};
    struct option known[ORD_COUNT(rows) + 2] = {{"help", no_argument, NULL, 'h'}};
    for (size_t i = 0, used = 1; i < ORD_COUNT(rows); i++)
        if (takes(arena, command, &rows[i]))
            known[used++] =
                (struct option){rows[i].name, rows[i].kind != FLAG, NULL, FIRST_ROW + (int)i};
    const char *letters = takes(arena, command, &rows[0]) ? "-:hI:o:" : "-:hI:";
    for (int found; (found = next_option(count, words, letters, known, is_run)) != -1;) {
        if (found == 1)
            ORD_PUSH(arena, options.paths, optarg);
        else if (found == 'h')
            show_help(arena, command);
        else if (found == 'I')
            ORD_PUSH(arena, options.includes, optarg);
        else if (found == ':')
            ord_usage_error(command, "%s needs a value", words[optind - 1]);
        else if (found == '?' && optopt > 0 && optopt < FIRST_ROW)
            ord_usage_error(command, "unknown option -%c", optopt);
        else if (found == '?')
            ord_usage_error(command, "unknown option %s", words[optind - 1]);
        else
            set(&options, command, &rows[found == 'o' ? 0 : found - FIRST_ROW], optarg);
    }
    for (; optind < count; optind++)
        ORD_PUSH(arena, options.paths, words[optind]);

    bool takes_paths = strstr(command->arguments, "PATH") || strstr(command->arguments, "FILE");
    if (takes_paths && !options.paths.count && !options.list)
        ord_usage_error(command, "name a file, a folder or %s",
                        command == &ord_schema_command ? "mlir" : "-");
    if (!takes_paths && options.paths.count)
        ord_usage_error(command, "unexpected argument '%s'", options.paths.items[0]);
    bool is_replay = command == &ord_replay_command;
    if (command->formats && !is_format_of(command, options.format))
        ord_usage_error(command, "--format must be %s, not '%s'", command->formats, options.format);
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
