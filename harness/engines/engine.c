/* The list of engines, and what those that are other programs share. */
#include "engines/engine.h"
#include "adaptors/adaptor.h"

#include <stdlib.h>

const ord_engine *ord_engine_at(size_t index)
{
    static const ord_engine *const engines[] = {&ord_native_engine, &ord_libfuzzer_engine,
                                                &ord_afl_engine};
    return index < ORD_COUNT(engines) ? engines[index] : NULL;
}

const ord_engine *ord_engine_named(const char *name)
{
    for (size_t i = 0; ord_engine_at(i); i++)
        if (strcmp(name, ord_engine_at(i)->name) == 0)
            return ord_engine_at(i);
    return NULL;
}

uint64_t ord_job_share(const ord_campaign *c, const ord_job *job)
{
    const ord_plan *plan = &c->plan;
    return plan->runs ? plan->runs / plan->jobs + (job->number < plan->runs % plan->jobs)
                      : UINT64_MAX;
}

uint64_t ord_job_stream(const ord_campaign *c, const ord_job *job)
{
    return ord_hash_join(ord_hash_join(ord_hash_join(c->plan.seed, job->number), job->starts),
                         c->num_resumed + ((uint64_t)c->num_earlier << 32));
}

const char *ord_find_helper(ord_arena *arena, const char *preset, const char *name)
{
    const char *path = ord_find_beside(arena, preset, name);
    if (!path)
        ord_die("this ordeal was built or installed without %s. Use --engine native, or build it "
                "with Clang, and for afl with AFL++ installed (in a checkout, ci/build does)",
                name);
    return path;
}

const char *ord_work_path(const ord_campaign *c, const char *name)
{
    return ord_format(c->arena, "%s/%s", c->work, name);
}

void ord_prepare_work(ord_campaign *c)
{
    ord_make_folders(ord_work_path(c, "seeds"));
    for (size_t i = 0; i < c->seeds.count; i++)
        ord_write_file(ord_format(c->arena, "%s/seeds/%zu", c->work, i), c->seeds.items[i].text);
    ord_buffer text = {.arena = c->arena};
    ord_write_dictionary(c->context, &text);
    ord_write_file(ord_work_path(c, "dictionary"), ord_buffer_span(&text));
    text.count = 0;
    for (size_t i = 0; i < c->plan.subject.count; i++)
        ord_buffer_format(&text, "%s,", c->plan.subject.dialects[i]);
    setenv(ORD_ONLY_VARIABLE, ord_buffer_text(&text), 1);
}

static bool is_idle(const ord_campaign *c)
{
    for (size_t i = 0; i < c->plan.jobs; i++)
        if (c->jobs[i].is_running)
            return false;
    return true;
}

/* Engines do not write their files atomically, so while one runs a file is taken only the second
 * time that it is seen. */
void ord_take_new_files(ord_campaign *c, const char *folder,
                        void (*take)(ord_campaign *c, const char *name, ord_span text))
{
    static char seen, taken;
    ord_arena arena = ord_fatal_arena();
    ord_paths paths = {0};
    ord_list_folder(&arena, ord_format(&arena, "%s/%s", c->work, folder), &paths);
    for (size_t i = 0; i < paths.count; i++) {
        void **state = ord_map_at(&c->engine_files, ord_span_of(paths.items[i]));
        bool is_due = *state == &seen || (!*state && is_idle(c));
        *state = is_due || *state ? &taken : &seen;
        ord_span text;
        if (is_due && !ord_read_file(&arena, paths.items[i], &text))
            take(c, strrchr(paths.items[i], '/') + 1, text);
    }
    ord_arena_release(&arena);
}

void ord_take_for_corpus(ord_campaign *c, const char *name, ord_span text)
{
    (void)name;
    ord_keep_in_corpus(c, &c->tally, text);
}
