/* A verifier under test that runs in the process, and what a run of any verifier gives. */
#ifndef ORD_HARNESS_TARGETS_TARGET_H
#define ORD_HARNESS_TARGETS_TARGET_H

#include "oracles/verdict.h"

enum { ORD_MOST_CODES = 128, ORD_MOST_MAKERS = 256, ORD_NUM_FEATURES = 1 << 20 };

/* Of one mutator's modules: those that ran, were valid, and went into the corpus. */
typedef struct ord_yield {
    uint64_t runs, accepted, kept;
} ord_yield;

/* What a campaign has established. Every member is a uint64_t count, so that tallies add up. */
typedef struct ord_tally {
    uint64_t runs, parsed, accepted;
    uint64_t claimed_valid, claimed_broken, faults; /* Claims that held. */
    uint64_t repeats, round_trips, checks, assumptions;
    uint64_t compared, inconclusive; /* Runs of a function before and after a pass. */
    uint64_t passes;                 /* Runs of ordeal's own. */
    /* Runs of a finished specialised program: those that passed a check and failed none, those that
     * took a failure edge, and apart from both those in which a check was made to fail. */
    uint64_t fast_runs, failing_runs, forced_runs;
    uint64_t specialised, fast_inputs, failing_inputs; /* Modules; and those with such a run. */
    /* Of a real verifier. */
    uint64_t ops, messages; /* Distinct ones. */
    uint64_t text_runs, deaths, microseconds_on_failures;
    uint64_t saved;                    /* Inputs that were added to the corpus. */
    uint64_t codes[ORD_MOST_CODES];    /* In the order of ord_codes. */
    ord_yield yields[ORD_MOST_MAKERS]; /* In the order of ord_maker_name(). */
} ord_tally;

void ord_tally_add(ord_tally *total, const ord_tally *part);
size_t ord_tally_num_codes(const ord_tally *t); /* Those that have been provoked. */

/* The mutators, and then whatever else makes modules. NULL after the last. */
const char *ord_maker_name(size_t index);
/* Adds `part` for each that the text's header names. */
void ord_count_yield(ord_tally *tally, ord_span text, ord_yield part);

/* What the target is doing, for naming a crash that leaves no stack. */
typedef enum ord_phase {
    ORD_IDLE,
    ORD_MUTATING,
    ORD_PARSING,
    ORD_VERIFYING,
    ORD_PRINTING,
    ORD_TRANSFORMING,
    ORD_RUNNING,
    ORD_JUDGING
} ord_phase;

/* The checks that are under way; one that is asked for nests inside another. Only those of a user's
 * op have names. */
typedef struct ord_running_checks {
    size_t depth;
    struct {
        char name[64], op[128];
        bool is_of_trait;
    } at[3];
    char pass[64]; /* While the phase is ORD_TRANSFORMING. */
} ord_running_checks;

typedef struct ord_result {
    ord_verdict verdict;
    bool is_custom, parses, is_valid; /* Of the input's last module. */
    bool is_new;                      /* It showed a behaviour that no input had before. */
} ord_result;

typedef struct ord_run {
    ord_span text;
    bool ignores_claims; /* For text that was edited blindly. */
    ord_tally *tally;
    volatile ord_phase *phase;
    ord_running_checks *checks;
    uint8_t *features; /* ORD_NUM_FEATURES flags for behaviours seen so far, or NULL. */
} ord_run;

typedef struct ord_target {
    void *(*open)(void); /* The state lasts until the process ends. */
    /* Runs every module of the text. It may crash or hang: see sandbox.h. */
    ord_result (*run)(void *state, const ord_run *run);
} ord_target;

extern const ord_target ord_self_target;

/* One input before the oracles, and what came of it. */
typedef struct ord_trial {
    ord_span text; /* The caller sets this. */
    bool has_run;
    ord_result result;
    /* What the process wrote, if it ended on this input or had no other; and what it was doing. */
    ord_span log;
    ord_phase phase;
    const char *checked_op; /* The user's op in whose check it ended, or NULL. */
    ord_span error,
        printed; /* Of a real verifier: its first error, or the module as it prints it. */
} ord_trial;

#endif
