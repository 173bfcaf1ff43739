/* Driving libFuzzer: three quarters of the time with ordeal's mutators, and a quarter with its own
 * on raw text, which is what reaches the parser's errors. */
#include "engines/engine.h"
#include "report/report.h"

#include <inttypes.h>

static const char *const harnesses[] = {"ordeal-libfuzzer-structured", "ordeal-libfuzzer-text"};
static const char *const folders[] = {"structured", "text"};

static const char *const *find_harness(ord_arena *arena)
{
    ord_find_helper(arena, "libfuzzer", harnesses[ORD_MODE_TEXT]);
    const char *command[] = {ord_find_helper(arena, "libfuzzer", harnesses[ORD_MODE_STRUCTURED]),
                             "-detect_leaks=0", "-rss_limit_mb=0",

                             "/dev/stdin", NULL};
    return ord_arena_copy(arena, command, ORD_COUNT(command), sizeof *command);
}

static void prepare(ord_campaign *c)
{
    ord_prepare_work(c);
    for (size_t i = 0; i < ORD_COUNT(folders); i++)
        ord_make_folders(ord_work_path(c, folders[i]));
}

static unsigned mode(const ord_campaign *c)
{
    enum { MINUTE = 60 };
    bool has_limit = c->plan.seconds > 0 || c->plan.runs;
    bool is_late = has_limit ? ord_campaign_progress(c) >= 0.75
                             : (uint64_t)ord_campaign_seconds(c) / MINUTE % 4 == 3;
    return is_late ? ORD_MODE_TEXT : ORD_MODE_STRUCTURED;
}

/* The supervisor holds each run to the limits, and the memory oracle finds leaks. libFuzzer's own
 * timeout is left for a mutator that hangs. With as many features as a verifier has, the entropic
 * schedule would take longer than the runs. */
static void run(const ord_campaign *c, const ord_job *job)
{
    ord_arena *arena = c->arena;
    uint64_t seed = ord_job_stream(c, job) % UINT32_MAX + 1;
    bool is_text = job->mode == ORD_MODE_TEXT;
    ord_process_exec((const char *[]){
        ord_find_helper(arena, "libfuzzer", harnesses[job->mode]),
        ord_format(arena, "-seed=%" PRIu64, seed),
        ord_format(arena, "-max_len=%d", is_text ? 4096 : ORD_LARGEST_PARENT), "-len_control=0",
        "-detect_leaks=0", "-rss_limit_mb=0", "-malloc_limit_mb=0", "-verbosity=0", "-entropic=0",
        /* An edit on top of a fault can claim nothing. */
        is_text ? "-mutate_depth=5" : "-mutate_depth=1",
        ord_format(arena, "-artifact_prefix=%s/", c->work),
        ord_format(arena, "-dict=%s", ord_work_path(c, "dictionary")),
        ord_work_path(c, folders[job->mode]), ord_work_path(c, "seeds"), NULL});
}

/* Only text that parses can be a parent. The harness has survived it, so parsing it here is safe.
 */
static void take_text(ord_campaign *c, const char *name, ord_span text)
{
    ord_report ignored = {0};
    ord_module *module;
    ord_claim_withdraw((char *)text.text, text.length);
    if (ord_module_parse(c->context, (ord_source){text.text, text.length, 1}, &ignored, &module) ==
        ORD_OK)
        ord_take_for_corpus(c, name, text);
    ord_module_destroy(module);
    ord_arena_release(&ignored.arena);
}

static void collect(ord_campaign *c)
{
    ord_take_new_files(c, folders[ORD_MODE_STRUCTURED], ord_take_for_corpus);
    ord_take_new_files(c, folders[ORD_MODE_TEXT], take_text);
}

const ord_engine ord_libfuzzer_engine = {.name = "libfuzzer",
                                         .find_harness = find_harness,
                                         .prepare = prepare,
                                         .mode = mode,
                                         .run = run,
                                         .collect = collect};
