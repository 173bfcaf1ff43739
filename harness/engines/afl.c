/* Driving AFL++, with ordeal's mutator library in place of all its own mutations. */
#include "engines/engine.h"
#include "input/dialect_files.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>

static const char *const *find_harness(ord_arena *arena)
{
    if (ord_sanitized_plugin())
        ord_die("%s has sanitizers, so afl-fuzz cannot load it for the mutators; compile it "
                "without, or use another engine",
                ord_sanitized_plugin());
    if (!ord_find_program(arena, "afl-fuzz"))
        ord_die("afl-fuzz is not installed; Debian has it in afl++");
    ord_find_helper(arena, ".", "libordeal-afl-mutator.so");
    const char *command[] = {ord_find_helper(arena, "afl", "ordeal-afl-harness"), NULL};
    return ord_arena_copy(arena, command, ORD_COUNT(command), sizeof *command);
}

static void run(const ord_campaign *c, const ord_job *job)
{
    static const char *const switches[] = {
        "AFL_CUSTOM_MUTATOR_ONLY", /* An edit of bytes would make a mutant's claim false. */
        "AFL_NO_UI",
        "AFL_NO_AFFINITY",
        "AFL_SKIP_CPUFREQ",
        "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES",
        "AFL_FAST_CAL",
        "AFL_AUTORESUME",
        "AFL_NO_CRASH_README",
        "AFL_NO_WARN_INSTABILITY"};
    ord_arena *arena = c->arena;
    for (size_t i = 0; i < ORD_COUNT(switches); i++)
        setenv(switches[i], "1", 1);
    setenv("AFL_CUSTOM_MUTATOR_LIBRARY", ord_find_helper(arena, ".", "libordeal-afl-mutator.so"),
           1);
    /* afl-fuzz insists on its own. */
    unsetenv("ASAN_OPTIONS");
    unsetenv("UBSAN_OPTIONS");
    /* If the supervisor is killed, afl-fuzz must still end its harness and free its segments. */
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    /* Later than the supervisor's limit, which comes with the input. */
    const char *milliseconds = ord_format(arena, "%.0f", 1000 * (c->plan.limits.seconds + 2));
    ord_process_exec((const char *[]){
        "afl-fuzz", "-i", ord_work_path(c, "seeds"), "-o", ord_work_path(c, "afl"), "-S",
        ord_format(arena, "job%zu", job->number), "-s",
        ord_format(arena, "%" PRIu64, ord_job_stream(c, job) % INT32_MAX), "-m", "none", "-t",
        milliseconds, "-G", ord_format(arena, "%d", ORD_LARGEST_PARENT), "--",
        c->sandbox.program[0], NULL});
}

static void take_crash(ord_campaign *c, const char *name, ord_span text)
{
    ord_verdict seen = {0};
    ord_find(&seen, ORD_CRASH, name, "AFL++ saved it as %s", name);
    ord_file_sighting(c, text, &seen, ord_span_of(""));
}

/* The queue also holds the seeds, and copies of what other jobs found. */
static void take_entry(ord_campaign *c, const char *name, ord_span text)
{
    if (!strstr(name, "orig:") && !strstr(name, "sync:"))
        ord_take_for_corpus(c, name, text);
}

static void collect(ord_campaign *c)
{
    for (size_t i = 0; i < c->plan.jobs; i++) {
        char folder[64];
        snprintf(folder, sizeof folder, "afl/job%zu/crashes", i);
        ord_take_new_files(c, folder, take_crash);
        snprintf(folder, sizeof folder, "afl/job%zu/queue", i);
        ord_take_new_files(c, folder, take_entry);
    }
}

const ord_engine ord_afl_engine = {.name = "afl",
                                   .find_harness = find_harness,
                                   .prepare = ord_prepare_work,
                                   .run = run,
                                   .collect = collect};
