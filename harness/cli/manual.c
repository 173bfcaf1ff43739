/* `ordeal manual`: the man page, in roff. */
#include "cli/help.h"
#include "cli/option_table.h"

#include <stdlib.h>
#include <time.h>

enum { LONGEST_LINE = 60 };

static const char *const exit_statuses[][2] = {
    {"0", "Clean."},
    {"1", "Violations, syntax errors or findings."},
    {"2", "ordeal could not do all of the job: usage, I/O, a limit, or a missing tool."},
};

static const char *const variables[][2] = {
    {"NO_COLOR", "If it is not empty, or if TERM is dumb, a terminal gets no colour."},
    {"ORDEAL_TBLGEN", "The llvm-tblgen that reads .td files."},
    {"TMPDIR", "Where a command that is the target gets its files."},
    {"XDG_CACHE_HOME", "Where schemas made from .td files are kept (default ~/.cache)."},
};

static const char *const files[][2] = {
    {"OUT/report.html", "The results of a campaign, on one page."},
    {"OUT/stats.json", "Its statistics."},
    {"OUT/corpus/", "The inputs that it resumes from."},
    {"OUT/findings/ID/", "A finding: repro.mlir, reduced and with a RUN line; original.mlir; "
                         "finding.json; and report.md, for a bug tracker."},
    {"OUT/unconfirmed/", "Failures that did not recur alone."},
};

/* So that what is pasted from the page into a shell is what was written here. */
static void put_char(char c)
{
    static const char special[] = "\\-'`\"^~";
    static const char *const escapes[] = {"\\e",   "\\-",   "\\(aq", "\\(ga",
                                          "\\(dq", "\\(ha", "\\(ti"};
    const char *found = strchr(special, c);
    if (found)
        fputs(escapes[found - special], stdout);
    else
        putchar(c);
}

static void put_between(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    while (*text)
        put_char(*text++);
    fputs(after, stdout);
}

static void put_prose(const char *text)
{
    for (size_t column = 0; *text; text++) {
        /* A line that starts with a dot is a request. */
        fputs(!column && *text == '.' ? "\\&" : "", stdout);
        if (*text == ' ' && column + strcspn(text + 1, " ") > LONGEST_LINE) {
            putchar('\n');
            column = 0;
        } else {
            put_char(*text);
            column++;
        }
    }
    putchar('\n');
}

static void put_section(const char *title, const char *const (*entries)[2], size_t count)
{
    printf(".SH %s\n", title);
    for (size_t i = 0; i < count; i++) {
        put_between(".TP\n.B ", entries[i][0], "\n");
        put_prose(entries[i][1]);
    }
}

static void put_options(ord_arena *arena, const ord_command *command, bool are_common)
{
    ord_option_list options = ord_options_of(arena, command);
    for (size_t i = 0; i < options.count; i++) {
        const ord_option *option = &options.items[i];
        if (ord_option_is_common(option) != are_common)
            continue;
        puts(".TP");
        if (ord_option_letter(option))
            printf("\\fB\\-%c\\fR, ", ord_option_letter(option));
        put_between("\\fB\\-\\-", option->name, "\\fR");
        if (option->value)
            put_between(" \\fI", option->value, "\\fR");
        putchar('\n');
        put_prose(option->help);
    }
}

static void put_command(ord_arena *arena, const ord_command *command)
{
    put_between(".SS ", ORD_JOIN(arena, "ordeal ", command->name, ord_usage_of(arena, command)),
                "\n");
    put_prose(ORD_JOIN(arena, command->summary, "."));
    put_options(arena, command, false);
    put_between(".PP\nExample:\n.B ",
                ORD_JOIN(arena, "ordeal ", command->name, " ", command->example), "\n");
}

/* A reproducible build of a package sets the date. */
static void put_title(void)
{
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    time_t moment = epoch ? (time_t)strtoll(epoch, NULL, 10) : time(NULL);
    struct tm parts;
    char date[32];
    if (!gmtime_r(&moment, &parts) || !strftime(date, sizeof date, "%F", &parts))
        ord_die("manual: SOURCE_DATE_EPOCH is out of range");
    printf(".TH ORDEAL 1 %s \"ordeal " ORD_VERSION "\" \"User Commands\"\n.nh\n.ad l\n", date);
}

void ord_show_manual(ord_arena *arena, ord_commands commands)
{
    put_title();
    puts(".SH NAME\nordeal \\- fuzzing and property tests for IR verifiers\n"
         ".SH SYNOPSIS\n.B ordeal\n.I COMMAND\n.RI [ ARGUMENT ]...\n.br\n"
         ".B ordeal\n.RI [ COMMAND ]\n.B \\-\\-help\n.br\n.B ordeal \\-\\-version\n"
         ".SH DESCRIPTION");
    put_prose("ordeal breaks well-formed MLIR on purpose, one rule at a time, and checks that a "
              "verifier survives, reports every violation, says the same thing every time, and "
              "runs its checks in dependency order. The verifier is its own, the installed "
              "MLIR's, or that of any *-opt tool.");
    puts(".PP");
    put_prose("A PATH is a file, a folder, or - for the standard input. Lines of `// -----` "
              "separate modules, in and out. Results go to the standard output, and progress to "
              "the standard error.");
    puts(".SH OPTIONS");
    put_prose("Every command that works with IR takes these, besides its own.");
    put_options(arena, commands.items[0], true);
    puts(".SH COMMANDS");
    for (size_t i = 0; i < commands.count; i++)
        put_command(arena, commands.items[i]);
    put_section("ENVIRONMENT", variables, ORD_COUNT(variables));
    put_section("FILES", files, ORD_COUNT(files));
    put_section("EXIT STATUS", exit_statuses, ORD_COUNT(exit_statuses));
    puts(".SH SEE ALSO");
    put_prose("The pages in ordeal's docs folder, starting with commands.md.");
}
