/* The one table of options. */
#include "cli/option_table.h"
#include "engines/engine.h"
#include "passes/passes.h"

#define AT(member) offsetof(ord_options, member)
#define AS(kind, member) ORD_OPTION_##kind, AT(member)

static const ord_option rows[] = {
    {"out", "OUT", AS(TEXT, out), "where the results go"},
    {"corpus", "PATH", AS(LIST, corpus),
     "start from these modules, or built-in (default: generated ones)"},
    {"engine", "NAME", AS(TEXT, engine), "native (default), libfuzzer or afl"},
    {"target", "T", AS(LIST, targets), "self (default), mlir, or a command; @@ is its file"},
    {"dialect", "FILE", AS(LIST, dialects),
     "add definitions: ODS (.td), a schema, IRDL, a plugin, or mlir"},
    {"include", "FOLDER", AS(LIST, includes), "look here for what .td files include"},
    {"script", "FILE", AS(TEXT, script), "the transform script (default: in the input itself)"},
    {"entry", "NAME", AS(TEXT, entry), "its named sequence to run (default __transform_main)"},
    {"pass", "NAME", AS(LIST, passes), "run this pass, and verify after it"},
    {"assume", "CONDITION", AS(LIST, assumptions),
     "for specialise: KIND SUBJECT = VALUE [in @F] [from ^BLOCK]"},
    {"omit-checks", NULL, AS(FLAG, omit_checks),
     "for specialise: trust the conditions, and make no copy"},
    {"stop-after", "STAGE", AS(TEXT, stop_after),
     "for specialise: clone, fold, dse or die (default)"},
    {"unroll", "N", AS(NATURAL, unroll),
     "for specialise: the most copies of a loop's body (default 256)"},
    {"index", "N", AS(NATURAL, index), "only this module or graph of each file, from 0"},
    {"whole", NULL, AS(FLAG, whole), "draw all of a graph that fails"},
    {"only", "DIALECT", AS(LIST, only), "make this dialect's ops the subject"},
    {"runnable", NULL, AS(FLAG, runnable),
     "make programs that end, for `ordeal run` and for passes"},
    {"time", "SECONDS", AS(SECONDS, time), "stop after this long (default: no limit)"},
    {"runs", "N", AS(POSITIVE, runs), "stop after this many mutants"},
    {"jobs", "N", AS(POSITIVE, jobs), "processes to fuzz in (default: one a core)"},
    {"seed", "N", AS(NATURAL, seed), "the same seed gives the same bytes (default 0)"},
    {"shard", "I/N", AS(TEXT, shard), "do part I, from 1, of the work of N machines"},
    {"known", "FILE", AS(TEXT, known), "fail only on findings that this file does not accept"},
    {"update-known", NULL, AS(FLAG, update_known), "bring that file up to date, or make it"},
    {"count", "N", AS(NATURAL, count), "how many modules to write (default 1)"},
    {"mutator", "NAME", AS(TEXT, mutator), "use only this mutator"},
    {"list", NULL, AS(FLAG, list), "list them all, and stop"},
    {"timeout", "SECONDS", AS(SECONDS, timeout),
     "one run that takes longer is a hang (default 10)"},
    {"memory", "MB", AS(POSITIVE, memory), "cap on resident memory (default 2048)"},
    {"fuel", "N", AS(POSITIVE, fuel), "stop after about this many ops (default 100000000)"},
    {"stream", "FD=FILE", AS(LIST, streams), "what spec.read gets from this descriptor"},
    {"at-yield", "WRITE", AS(LIST, writes), "another thread's write, as N:TARGET[INDEX]=VALUE"},
    {"fail-check", "N", AS(POSITIVE, fail_check), "make the Nth check that runs fail"},
    {"test-conditions", NULL, AS(FLAG, test_conditions), "name the first condition that is missed"},
    {"globals", NULL, AS(FLAG, globals), "also print the globals that are not constant"},
    {"stats", NULL, AS(FLAG, stats), "also print how many ops, checks and failures ran"},
    {"trace", NULL, AS(FLAG, trace), "show every check, and how it came out"},
    {"strict", NULL, AS(FLAG, strict), "refuse ops that have no definition"},
    {"verify-diagnostics", NULL, AS(FLAG, verify_diagnostics),
     "match the `// expected-error` comments"},
    {"format", "FORMAT", AS(TEXT, format), NULL},
    {"write-tests", "FOLDER", AS(TEXT, write_tests),
     "write a lit test for each input that is now refused"},
    {"convert-with", "CMD", AS(TEXT, convert_with),
     "the tool that reads custom syntax and bytecode"},
};

bool ord_option_is_common(const ord_option *option)
{
    return option->offset == AT(dialects) || option->offset == AT(includes) ||
           option->offset == AT(convert_with);
}

char ord_option_letter(const ord_option *option)
{
    return (char)(option->offset == AT(out) ? 'o' : option->offset == AT(includes) ? 'I' : 0);
}

static const char *help_for(ord_arena *arena, const ord_command *command, const ord_option *row)
{
    for (const char *const *own = command->helps; own && *own; own += 2)
        if (strcmp(own[0], row->name) == 0)
            return own[1];
    return row->help ? row->help : ord_format(arena, "%s (default text)", command->formats);
}

ord_option_list ord_options_of(ord_arena *arena, const ord_command *command)
{
    ord_option_list options = {0};
    for (size_t i = 0; command->options && i < ORD_COUNT(rows); i++) {
        ord_option option = rows[i];
        if (ord_option_is_common(&option) ||
            strstr(command->options, ORD_JOIN(arena, " ", option.name, " "))) {
            option.help = help_for(arena, command, &option);
            ORD_PUSH(arena, options, option);
        }
    }
    return options;
}

static ord_words formats_of(ord_arena *arena, const ord_command *command)
{
    ord_words formats = {0};
    for (const char *rest = command->formats; *rest; rest += strspn(rest, ", ")) {
        ord_span word = {rest, strcspn(rest, ", ")};
        if (!ord_span_is(word, "or"))
            ORD_PUSH(arena, formats, ord_span_copy(arena, word).text);
        rest += word.length;
    }
    return formats;
}

ord_words ord_option_choices(ord_arena *arena, const ord_command *command, const ord_option *option)
{
    ord_words names = {0};
    switch (option->offset) {
    case AT(format):
        return formats_of(arena, command);
    case AT(engine):
        for (size_t i = 0; ord_engine_at(i); i++)
            ORD_PUSH(arena, names, ord_engine_at(i)->name);
        break;
    case AT(mutator):
        for (size_t i = 0; ord_mutator_at(i); i++)
            ORD_PUSH(arena, names, ord_mutator_at(i)->name);
        break;
    case AT(passes):
        for (size_t i = 0; ord_pass_at(i); i++)
            ORD_PUSH(arena, names, ord_pass_at(i)->name);
        break;
    case AT(stop_after):
        for (int stage = ORD_STAGE_CLONE; stage >= ORD_STAGE_DIE; stage--)
            ORD_PUSH(arena, names, ord_stage_name((ord_stage)stage));
        break;
    default:
        break;
    }
    return names;
}
