/* Learning what an external tool does, from inputs whose right answers are known. */
#include "input/messages.h"
#include "system/fatal.h"
#include "text/split.h"
#include "tools/drivers.h"

#include <stdlib.h>

#define EMPTY ORD_EMPTY_MODULE
#define GARBAGE "this is no IR }\n"

typedef struct prober {
    ord_asking asking;
    ord_manner manner;
    ord_tool_facts *facts;
} prober;

static ord_shell_result run(const prober *p, const char *flags, const char *input)
{
    ord_death death;
    return ord_command_run(&p->asking, ord_command_line(&p->asking, ORD_ASK_VERDICT, flags),
                           ord_span_of(input), 0, &death);
}

static bool has_passed(ord_shell_result result)
{
    return ord_is_clean(result.ending);
}

/* A pass may refuse a module for what it lacks, but then the tool has read it. */
static bool has_read(ord_shell_result result)
{
    ord_message error;
    return has_passed(result) || (!result.ending.overrun && !result.ending.signal &&
                                  ord_next_error(&result.err, &error) && error.file.length);
}

static const char *what_it_wrote(ord_arena *arena, ord_shell_result result)
{
    ord_span rest = ord_span_trim(result.err.length ? result.err : result.out);
    return rest.length
               ? ord_format(arena, ". It wrote: %s", ord_excerpt(arena, ord_span_line(&rest)))
               : "";
}

/* NULL, or why the tool is of no use. */
static const char *check_basics(const prober *p)
{
    static const char *const advice[] = {[ORD_WITHIN_LIMITS] = "",
                                         [ORD_PAST_TIME] =
                                             "; raise --timeout if it is only slow to start",
                                         [ORD_PAST_MEMORY] = "; raise --memory",
                                         [ORD_PAST_OUTPUT] = "",
                                         [ORD_CALLED_OFF] = ""};
    ord_arena *arena = p->asking.arena;
    ord_shell_result empty = run(p, "", EMPTY);
    ord_death death = {empty.ending, .log = empty.err};
    if (ord_cannot_start(empty.ending))
        return ord_format(arena, "cannot be started. A target is `self`, `mlir`, or a command%s",
                          what_it_wrote(arena, empty));
    if (!has_read(empty) || ord_has_died(&death))
        return ord_format(arena, "fails even on an empty module: it %s%s%s",
                          ord_describe_ending(arena, empty.ending, p->manner.limits),
                          advice[empty.ending.overrun], what_it_wrote(arena, empty));
    ord_shell_result garbage = run(p, "", GARBAGE);
    bool is_same = garbage.ending.exit_code == empty.ending.exit_code &&
                   garbage.ending.signal == empty.ending.signal;
    if (is_same && !empty.read_input && !garbage.read_input)
        return strstr(p->asking.tool->command, ORD_FILE_MARK)
                   ? "ignores its input: it never opens the file that @@ stands for"
                   : "ignores its input: it never reads stdin. If it takes a file, write @@ where "
                     "the file's name goes";
    p->facts->startup = ORD_MIN(empty.seconds, garbage.seconds);
    p->facts->reads_input = true;
    p->facts->accepts_empty = has_passed(empty);
    p->facts->needs_stdout_flag = has_passed(empty) && !empty.out.length &&
                                  ord_span_find(run(p, ORD_STDOUT_FLAG, EMPTY).out, "module");
    p->facts->prints =
        p->facts->needs_stdout_flag || (has_passed(empty) && ord_span_find(empty.out, "module"));
    ord_query twice[2] = {{.text = ord_span_of(ORD_INVALID_MODULE)}};
    twice[1] = twice[0];
    ord_command_ask(&p->asking, twice, ORD_COUNT(twice));
    p->facts->verifies = has_passed(empty) && twice[0].reply == ORD_REJECTED;
    p->facts->is_unsteady = !ord_span_equal(twice[0].error, twice[1].error);
    return NULL;
}

void ord_read_version(ord_tool *tool, ord_arena *arena, const char *command)
{
    static const char mark[] = "LLVM version ";
    ord_shell_result result =
        ord_run_shell(arena, &(ord_shell_run){ord_format(arena, "%s --version", command),
                                              ord_span_of(""),
                                              {10, SIZE_MAX},
                                              .most_output = 1 << 20});
    for (ord_span rest = result.out; has_passed(result) && rest.length;) {
        ord_span line = ord_span_trim(ord_span_line(&rest));
        const char *at = ord_span_find(line, mark);
        if (at && !tool->facts.major)
            tool->facts.major = (int)strtol(at + strlen(mark), NULL, 10);
        if (at || (!tool->facts.version && ord_span_find(line, ".") &&
                   strpbrk(ord_excerpt(arena, line), "0123456789")))
            tool->facts.version = ord_excerpt(arena, line);
        if (at)
            return;
    }
}

/* The passes may be inside a script, so the tool is asked before its words are looked at. */
static bool has_passes(const prober *p)
{
    static const char mark[] = "Pass Manager with ";
    ord_shell_result result = run(p, " --dump-pass-pipeline", EMPTY);
    const char *at = ord_span_find(result.err, mark), *command = p->asking.tool->command;
    return at ? strtol(at + strlen(mark), NULL, 10) > 0
              : ord_without_passes(p->asking.arena, command) != command;
}

static void probe_flags(const prober *p)
{
    static const char unregistered[] = "\"ordeal.probe\"() : () -> ()\n";
    ord_tool_facts *facts = p->facts;
    ord_shell_result without = run(p, "", unregistered);
    ord_shell_result with = run(p, ORD_UNREGISTERED_FLAG, unregistered);
    facts->allows_unregistered =
        !has_passed(without) && has_read(with) && !ord_span_equal(with.err, without.err);
    facts->disables_threads = has_read(run(p, ORD_ONE_THREAD_FLAG, EMPTY));
    facts->prints_generic =
        ord_span_find(run(p, ORD_GENERIC_FLAG, EMPTY).out, "\"builtin.module\"()");
    facts->has_passes = has_passes(p);
    /* MLIR 16 and older have no `<{...}>`. */
    facts->lacks_properties =
        facts->verifies &&
        !has_passed(
            run(p, "", "\"builtin.module\"() <{sym_name = \"a\"}> ({\n^bb0:\n}) : () -> ()\n"));
}

static size_t count_errors(ord_span log)
{
    size_t count = 0;
    for (ord_message error; ord_next_error(&log, &error);)
        count += error.input_line != 0;
    return count;
}

static void probe_batches(const prober *p)
{
    ord_shell_result split =
        run(p, ORD_SPLIT_FLAG,
            EMPTY "// -----\n" GARBAGE "// -----\n" ORD_INVALID_MODULE "// -----\n" EMPTY);
    ord_splitter splitter = {.rest = split.out};
    unsigned printed = 0, count = 0;
    for (ord_source module; count < 8 && ord_split_next(&splitter, &module); count++)
        printed |= (ord_span_trim((ord_span){module.text, module.length}).length ? 1U : 0U)
                   << count;
    p->facts->splits = p->facts->verifies && count == 4 && printed == (1 | 8);
    /* Some tools report only the first of the nested modules that are invalid. */
    p->facts->packs =
        p->facts->splits && !p->facts->has_passes &&
        count_errors(run(p, "", ORD_INVALID_MODULE EMPTY ORD_INVALID_MODULE).err) == 2;
}

void ord_tool_check(ord_tool *tool, ord_limits limits)
{
    if (!tool->command)
        return;
    ord_arena arena = ord_fatal_arena();
    prober p = {{tool, &p.manner, &arena}, {limits, .spares_symbols = true}, &tool->facts};
    ord_shell_result empty = run(&p, "", EMPTY);
    bool (*is_well)(ord_shell_result) = tool->facts.accepts_empty ? has_passed : has_read;
    if (!is_well(empty) && !is_well(run(&p, "", EMPTY)))
        ord_die("the target `%s` has stopped working: on an empty module it now %s%s", tool->name,
                ord_describe_ending(&arena, empty.ending, limits), what_it_wrote(&arena, empty));
    ord_arena_release(&arena);
}

static const char *probe(ord_tool *tool, ord_arena *arena, ord_limits limits)
{
    enum { STARTUPS_OF_PATIENCE = 8 };
    prober p = {{tool, &p.manner, arena}, {.limits = limits, .spares_symbols = true}, &tool->facts};
    const char *fault = check_basics(&p);
    if (fault)
        return fault;
    if (tool->facts.startup > 0.25)
        ord_complain("probing `%s`, which takes %.1f s to start", tool->name, tool->facts.startup);
    probe_flags(&p);
    probe_batches(&p);
    ord_read_version(tool, arena, tool->command);
    tool->patience = 0.2 + STARTUPS_OF_PATIENCE * tool->facts.startup;
    tool->seconds_each[0] = tool->facts.startup / 8;
    tool->seconds_each[1] = tool->facts.startup / 64;
    ord_compare_dialects(tool, arena, limits);
    tool->plain = ord_format(arena, "%s%s%s", tool->command,
                             tool->facts.needs_stdout_flag ? ORD_STDOUT_FLAG : "",
                             tool->facts.allows_unregistered ? ORD_UNREGISTERED_FLAG : "");
    tool->has_plain = true;
    return NULL;
}

void ord_probe(ord_tool *tool, ord_arena *arena, ord_limits limits)
{
    const char *fault = probe(tool, arena, limits);
    if (fault)
        ord_die("the target `%s` %s", tool->name, fault);
    const char *command = ord_without_passes(arena, tool->command);
    if (!tool->facts.has_passes || command == tool->command)
        return;
    ord_tool *bare = ORD_NEW(arena, ord_tool, 1);
    *bare = (ord_tool){command, command, .has_told_of_children = tool->has_told_of_children};
    if (probe(bare, arena, limits) || bare->facts.has_passes || !bare->facts.verifies)
        return;
    tool->bare = bare;
    /* The passes may have refused every probe, or have taken out its ops. */
    tool->facts.verifies = true;
    tool->facts.splits |= !tool->facts.accepts_empty && bare->facts.splits;
    tool->facts.lacked = bare->facts.lacked;
    tool->facts.stricter = bare->facts.stricter;
    tool->facts.imported = bare->facts.imported;
    tool->facts.skewed = bare->facts.skewed;
    tool->facts.lacks_properties = bare->facts.lacks_properties;
}
