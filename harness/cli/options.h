/* The command line. */
#ifndef ORD_HARNESS_CLI_OPTIONS_H
#define ORD_HARNESS_CLI_OPTIONS_H

#include "core/mutate.h"
#include "input/load.h"

#include <stdio.h>

/* A number that was not given is 0, except where options.c sets a default. */
typedef struct ord_options {
    ord_arena *arena;
    ord_paths paths, corpus, only, targets, dialects, includes, passes;
    const char *format, *convert_with, *mutator, *engine, *out, *write_tests, *script, *entry;
    const char *shard, *known;
    bool trace, strict, verify_diagnostics, list, whole, runnable, update_known;
    uint64_t seed, count, runs, jobs, memory, index, fuel;
    double time, timeout;
    /* Those of the pass `specialise`. */
    ord_paths assumptions;
    const char *stop_after;
    bool omit_checks;
    uint64_t unroll;
    /* Of `run`. */
    ord_paths streams, writes;
    uint64_t fail_check;
    bool test_conditions, globals, stats;
} ord_options;

typedef struct ord_command {
    const char *name, *arguments, *summary, *example;
    /* The names of those that it takes, each between spaces. NULL for not even the common ones. */
    const char *options;
    const char *formats;      /* If it takes --format: as "text, json or junit". */
    const char *const *helps; /* Pairs of an option and what it means here; ends with NULL. */
    ord_exit (*run)(const ord_options *options);
} ord_command;

extern const ord_command ord_verify_command, ord_print_command, ord_mutate_command;
extern const ord_command ord_generate_command, ord_dictionary_command;
extern const ord_command ord_fuzz_command, ord_triage_command, ord_reduce_command;
extern const ord_command ord_replay_command, ord_irdl_command, ord_transform_command;
extern const ord_command ord_run_command, ord_schema_command;
extern const ord_command ord_merge_command, ord_minimise_command, ord_report_command;

bool ord_takes_paths(const ord_command *command);

/* Dies on a usage error, and exits after --help. */
ord_options ord_parse_options(ord_arena *arena, const ord_command *command, int count,
                              char **words);
_Noreturn void ord_usage_error(const ord_command *command, const char *format, ...)
    ORD_PRINTF(2, 3);

#define ORD_EVERY_INDEX UINT64_MAX
/* Does --index let through the module that has this place in its file? */
bool ord_is_chosen(const ord_options *options, size_t index);
bool ord_wants_json(const ord_options *options);
ord_subject ord_subject_of(const ord_options *options);
/* For what starts from nothing: without --only, the subject is what --dialect has loaded. */
ord_subject ord_generated_subject(const ord_options *options);

/* Loads the paths with the harness's context. The loader needs only `visit` and what goes with it.
 */
ord_exit ord_load_inputs(const ord_options *options, ord_loader loader);

#endif
