/* A campaign: seeds, jobs of one engine, and the folder that they fill. */
#ifndef ORD_HARNESS_CAMPAIGN_CAMPAIGN_H
#define ORD_HARNESS_CAMPAIGN_CAMPAIGN_H

#include "campaign/ledger.h"
#include "core/mutate.h"
#include "folder/folder.h"
#include "known/known.h"
#include "reach/reach.h"
#include "support/map.h"
#include "system/fatal.h"
#include "system/interrupt.h"
#include "targets/inputs.h"

/* Larger modules are checked but not mutated, as each would cost as much as thousands. */
enum { ORD_LARGEST_PARENT = 128 << 10 };

typedef struct ord_engine ord_engine;

/* One machine's part of the work. `count` is 0 if it has all. */
typedef struct ord_shard {
    size_t index, count; /* The index is from 0. */
} ord_shard;

/* Is the piece of work with that number, or that hash, this shard's? */
static inline bool ord_shard_has(ord_shard shard, uint64_t number)
{
    return !shard.count || number % shard.count == shard.index;
}

typedef struct ord_plan {
    const char *out;
    const ord_engine *engine; /* NULL for triage, whose inputs are the corpus. */
    const char *target;
    ord_limits limits;
    ord_paths corpus;
    const char *convert_with;
    ord_subject subject;
    double seconds; /* This and `runs` are 0 for no limit. */
    uint64_t runs, seed;
    size_t jobs;
    ord_shard shard;
    ord_known *known;   /* Or NULL. */
    const char *format; /* Of the results. */
} ord_plan;

typedef struct ord_seed {
    ord_span text;
    bool is_valid;
    bool is_saved; /* It is from the folder's own corpus. */
} ord_seed;

typedef struct ord_job {
    size_t number;
    ord_slot *slot;
    int descriptor;
    ord_process process;
    bool is_running, is_stopping, is_done;
    double stop_by;
    size_t starts, idle_deaths;
    uint64_t runs_at_start;
    unsigned mode; /* The engine's to use. */
} ord_job;

typedef struct ord_sample {
    double seconds;
    uint64_t runs, findings, reached, corpus;
} ord_sample;

typedef struct ord_history {
    ord_sample samples[96];
    size_t count;
    double interval;
} ord_history;

typedef struct ord_campaign {
    ord_plan plan;
    ord_arena *arena;
    ord_context *context;
    ord_sandbox sandbox;
    const char *work; /* A folder for the engine, which lasts only for this run. */
    const char *id;
    uint64_t started_ms; /* Since 1970. */
    double started, last_shown;
    ord_history history;
    ORD_VEC(ord_seed) seeds;
    size_t num_given, num_resumed; /* Modules that were read: from --corpus, and from the folder. */
    size_t num_earlier;            /* Campaigns in this folder. */
    size_t num_imported;           /* Files that the folder's corpus held at the start. */
    ord_map engine_files;          /* Those that have been seen in the engine's folders. */
    ord_job *jobs;
    ORD_VEC(ord_finding) findings; /* Those that this run has met. */
    ord_words moved;               /* The ids that saved findings had in another build. */
    ord_words fixed;               /* The ids of saved findings that have passed. */
    ord_ledger *ledger;
    ord_coverage *coverage;   /* NULL unless it fuzzes a real verifier. */
    ord_tally tally;          /* Of what no job has run. */
    ORD_VEC(ord_span) texts;  /* What only the target can read; its tokens are mutated. */
    const char *seeds_note;   /* What became of a real verifier's corpus, for the summary. */
    const ord_schema *schema; /* With the next two, for a real verifier. It may be NULL. */
    ORD_VEC(const ord_schema_op *) defined; /* Its ops that are of the subject, and the target's. */
    ord_vocabulary vocabulary;
    ord_map owners; /* Whose each defined op is. It has no arena if all ops are this shard's. */
    ORD_VEC(ord_query) early_deaths; /* While those were learned; the jobs file them. */
    size_t num_examples;             /* Seeds that were made of the descriptions in the schema. */
    bool must_end;                   /* It has no seeds, or a job has given up. */
    bool had_trouble;
} ord_campaign;

ord_exit ord_run_campaign(ord_arena *arena, ord_plan plan);

/* Opens the target and the folder, and from then on takes Ctrl-C as a request to end. */
void ord_begin_campaign(ord_campaign *c, ord_arena *arena, ord_plan plan);
/* Writes the status and the summary, and returns the exit status. */
ord_exit ord_end_campaign(ord_campaign *c);

ord_tally ord_campaign_tally(const ord_campaign *c);
double ord_campaign_seconds(const ord_campaign *c);
/* How much of its time or its runs is spent, from 0 to 1; 0 if it has no limit. */
double ord_campaign_progress(const ord_campaign *c);
bool ord_campaign_is_over(const ord_campaign *c);

/* ---- retry.c ---- */

void ord_retry_findings(ord_campaign *c);

/* ---- seeds.c ---- */

void ord_load_seeds(ord_campaign *c);
/* Any process of the campaign may call it, with its own tally. */
void ord_keep_in_corpus(const ord_campaign *c, ord_tally *tally, ord_span text);

/* ---- defined.c ---- */

void ord_find_defined(ord_campaign *c);

/* ---- shards.c ---- */

/* Once the seeds and `defined` are there. */
void ord_share_out_ops(ord_campaign *c);
bool ord_is_own_op(const ord_campaign *c, const char *name);

/* ---- generated.c ---- */

/* Does the target have passes, and the subject ops, to which runnable programs are of use? */
bool ord_wants_programs(const ord_campaign *c);
/* Adds a few dozen valid modules of the subject, if the generator can make any. */
void ord_add_generated(const ord_campaign *c, ord_inputs *inputs);
/* Adds a specialised form of each program with conditions, from `first` on, that has passed. */
void ord_add_specialised(const ord_campaign *c, ord_inputs *inputs, size_t first);
/* Adds modules for each loaded op of the subject, and tells of the ops that have none. */
void ord_add_instances(const ord_campaign *c, ord_inputs *inputs);

/* ---- lit_seeds.c ---- */

/* For a real verifier: converts and checks the inputs through it, and keeps what is usable. The
 * first `num_given` are the user's. */
void ord_take_lit_tests(ord_campaign *c, ord_inputs *inputs);

/* ---- coverage.c ---- */

ord_coverage *ord_plan_coverage(const ord_campaign *c);
/* Gives a row to each op of these that has a definition, in a schema or from --dialect. */
void ord_expect_ops(const ord_campaign *c, ord_subject of_schema);
ord_account ord_take_account(const ord_campaign *c, ord_arena *arena);

/* ---- status.c ---- */

const char *ord_folder_path(const ord_campaign *c, const char *name);
ord_paths ord_folder_list(const ord_campaign *c, const char *name);
/* Sets `id` and `started_ms`. */
void ord_name_run(ord_campaign *c);
/* Adds to the history, if a sample is due. */
void ord_take_sample(ord_campaign *c);
/* stats.json, the run's record, report.html, and the files on coverage. */
void ord_write_status(const ord_campaign *c, bool is_running);

/* ---- findings.c ---- */

enum { ORD_SECONDS_TO_REDUCE = 10 };

typedef struct ord_failure {
    ord_span input;
    const ord_verdict *seen; /* This and the log go with an input that does not fail again. */
    ord_span log;
    bool is_suspect; /* A hang that was seen in haste. */
    bool is_given;   /* By the user, so it is never dropped. */
    double seconds_to_reduce;
    ord_watch reducing, confirming;
    bool is_reduced; /* Already. */
} ord_failure;

/* Runs the input again alone, then reduces and saves it, or else files it as unconfirmed. Returns
 * the finding that it belongs to, if any. Any process of the campaign may call it. */
ord_verdict ord_file_failure(const ord_campaign *c, const ord_failure *failure);
/* In the supervisor: the same, unless the signature is known. */
void ord_file_sighting(ord_campaign *c, ord_span input, const ord_verdict *seen, ord_span log);
/* If the folder has that finding, with a reproducer that has not passed, counts it as met and
 * returns true. */
bool ord_meet_saved(const ord_campaign *c, const ord_verdict *verdict);
/* In the supervisor: takes what is new in the ledger into `findings`, and tells of it. */
void ord_gather_findings(ord_campaign *c);

/* ---- saving.c ---- */

/* `trial` is of the reduced input. */
ord_finding ord_save_finding(const ord_campaign *c, ord_arena *arena, ord_span original,
                             const ord_trial *trial, bool is_reduced);
/* With the id that its folder has, or would have. `op` may be NULL. */
ord_finding ord_name_finding(const ord_verdict *verdict, const char *op);
/* Whether the folder has that finding. `finding` is filled in either way. */
bool ord_find_saved(const ord_campaign *c, const ord_verdict *verdict, ord_finding *finding);
void ord_save_unconfirmed(const ord_campaign *c, const ord_failure *failure, const char *why);
/* The batch of the tool's latest call that died for no one module's sake, if there was one. */
void ord_save_stray(const ord_campaign *c, const ord_tool *tool);

/* ---- progress.c ---- */

/* One live line on stderr. `activity` may be NULL. */
void ord_show_progress(ord_campaign *c, const char *activity);
void ord_clear_progress(void);

#endif
