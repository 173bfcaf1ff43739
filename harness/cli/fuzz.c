/* `ordeal fuzz`. */
#include "cli/options.h"
#include "engines/engine.h"
#include "report/results.h"

#include <sched.h>
#include <stdlib.h>

enum { MOST_JOBS = 256 };

static size_t count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

static ord_shard read_shard(const char *text)
{
    static const char digits[] = "0123456789";
    enum { MOST_DIGITS = 9 };
    if (!text)
        return (ord_shard){0};
    size_t before = strspn(text, digits),
           after = text[before] == '/' ? strspn(text + before + 1, digits) : 0;
    bool is_pair =
        before && after && !text[before + 1 + after] && ORD_MAX(before, after) <= MOST_DIGITS;
    size_t number = is_pair ? strtoul(text, NULL, 10) : 0,
           count = is_pair ? strtoul(text + before + 1, NULL, 10) : 0;
    if (!number || number > count)
        ord_usage_error(&ord_fuzz_command,
                        "--shard needs I/N with I from 1 to N, as in 2/8, not '%s'", text);
    return (ord_shard){number - 1, count};
}

static ord_exit run(const ord_options *options)
{
    ord_plan plan = {.out = options->out,
                     .engine = ord_engine_named(options->engine),
                     .target = options->targets.items[0],
                     .limits = {options->timeout, options->memory},
                     .corpus = ord_resolve_built_in(options->arena, options->corpus),
                     .convert_with = options->convert_with,
                     .subject =
                         (options->corpus.count ? ord_subject_of : ord_generated_subject)(options),
                     .seconds = options->time,
                     .runs = options->runs,
                     .seed = options->seed,
                     .shard = read_shard(options->shard),
                     .format = options->format,
                     .jobs = options->jobs ? options->jobs : ORD_MIN(count_cores(), MOST_JOBS)};
    if (!plan.out)
        ord_usage_error(&ord_fuzz_command, "name a folder for the results with -o");
    bool is_real = strcmp(plan.target, ORD_SELF_TARGET) != 0;
    if (is_real && plan.engine != &ord_native_engine)
        ord_usage_error(&ord_fuzz_command,
                        "--engine %s needs coverage, which only the target self gives",
                        options->engine);
    if (is_real)
        plan.engine = &ord_hunt_engine;
    if (plan.jobs > MOST_JOBS)
        ord_usage_error(&ord_fuzz_command, "--jobs must be at most %d", MOST_JOBS);
    if (is_real && strcmp(plan.target, ORD_MLIR_TARGET) != 0 && !options->corpus.count &&
        !options->dialects.count && !options->only.count)
        ord_complain("fuzz: with no --dialect and no --corpus, only MLIR's core dialects are "
                     "tried, and none of your own");
    if (plan.shard.count > 1)
        plan.seed = ord_hash(&plan.shard, sizeof plan.shard, plan.seed);
    plan.known = ord_read_known(options->arena, options->known, options->update_known);
    return ord_run_campaign(options->arena, plan);
}

const ord_command ord_fuzz_command = {
    .name = "fuzz",
    .arguments = "-o OUT",
    .summary = "Hold a verifier to its promises, and save what breaks them",
    .example = "--target build/bin/my-opt --dialect include/My/Ops.td --time 600 -o out",
    .options = " out corpus engine target only time runs jobs seed shard known update-known "
               "timeout memory format ",
    .formats = ORD_RESULT_FORMATS,
    .run = run,
};
