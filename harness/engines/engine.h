/* An engine decides which input to try next. All use the same mutators and oracles, report
 * through a job's slot, and fill the same folder. */
#ifndef ORD_HARNESS_ENGINES_ENGINE_H
#define ORD_HARNESS_ENGINES_ENGINE_H

#include "campaign/campaign.h"

enum { ORD_MODE_STRUCTURED, ORD_MODE_TEXT };

/* Only `name` and `run` are required. */
struct ord_engine {
    const char *name;
    bool ends_by_itself; /* At the slot's `should_stop` or its share of the runs, not at SIGINT. */
    /* The command that runs one input from stdin. Dies, saying what to install, if there is none.
     */
    const char *const *(*find_harness)(ord_arena *arena);
    void (*prepare)(ord_campaign *c);
    /* The mode that jobs should be in now. One in another is stopped and started again. */
    unsigned (*mode)(const ord_campaign *c);
    /* In the job's process. */
    void (*run)(const ord_campaign *c, const ord_job *job);
    /* Now and then, and at the end: takes over what the engine has saved by itself. */
    void (*collect)(ord_campaign *c);
};

extern const ord_engine ord_native_engine, ord_libfuzzer_engine, ord_afl_engine;
/* The native engine, for a real verifier. */
extern const ord_engine ord_hunt_engine;

/* NULL past the last. */
const ord_engine *ord_engine_at(size_t index);
/* NULL if there is none of that name. */
const ord_engine *ord_engine_named(const char *name);

/* Of the campaign's runs, for an engine that counts its own. */
uint64_t ord_job_share(const ord_campaign *c, const ord_job *job);
/* A job that starts again, or a campaign that resumes, must not repeat what was tried. */
uint64_t ord_job_stream(const ord_campaign *c, const ord_job *job);

/* ---- For the engines that are other programs ---- */

/* Finds what the build or the installation has put near this program. Dies if it is not there. */
const char *ord_find_helper(ord_arena *arena, const char *preset, const char *name);

/* Writes the seeds to WORK/seeds and the dictionary to WORK/dictionary, and exports the subject. */
void ord_prepare_work(ord_campaign *c);
const char *ord_work_path(const ord_campaign *c, const char *name);

/* Calls `take` once for each file that has appeared in a folder under WORK. */
void ord_take_new_files(ord_campaign *c, const char *folder,
                        void (*take)(ord_campaign *c, const char *name, ord_span text));
void ord_take_for_corpus(ord_campaign *c, const char *name, ord_span text);

#endif
