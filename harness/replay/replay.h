/* Running saved inputs again, and saying what has become of each. */
#ifndef ORD_HARNESS_REPLAY_REPLAY_H
#define ORD_HARNESS_REPLAY_REPLAY_H

#include "known/known.h"
#include "output/cases.h"
#include "targets/inputs.h"

#include <stdio.h>

typedef enum ord_standing {
    ORD_PASSES, /* These two are for an input that records no finding. */
    ORD_FAILS,
    ORD_STILL_FAILING,
    ORD_FIXED,
    ORD_CHANGED,      /* It fails, with another kind or signature. */
    ORD_INAPPLICABLE, /* The target lacks its ops or its syntax. */
    ORD_NUM_STANDINGS
} ord_standing;

typedef struct ord_replayed {
    ord_origin origin;
    ord_trial trial;
    ord_verdict recorded; /* Of no kind if it has no record that is about a target of this sort. */
    ord_standing standing;
} ord_replayed;

/* One target, and every input. */
typedef struct ord_replay {
    const char *target;
    ord_sandbox sandbox;
    ord_replayed *items;
    size_t count, capacity;
    bool may_hasten;        /* The hangs that `known` accepts. */
    ord_watch watch;        /* Asked before each of its reproducers. */
    ord_known *known;       /* Or NULL. */
    size_t of_other_target; /* Inputs whose record was passed over. */
    bool had_trouble;
} ord_replay;

/* ---- replay.c ---- */

/* The IR files under the paths. Of a campaign's folder only the findings count, and of a finding
 * only its reproducer. Returns false, having complained, if a folder holds nothing. */
bool ord_find_replayed(ord_arena *arena, ord_paths given, ord_paths *found);
/* Set the target and the sandbox. `inputs` has been read, and stays as it is. */
void ord_replay_inputs(ord_replay *replay, const ord_inputs *inputs);
/* One input that has failed as recorded. In haste, if the sandbox is, a hang stands for growth too.
 */
ord_replayed ord_retry(const ord_sandbox *sandbox, ord_arena *arena, ord_span text,
                       const ord_verdict *recorded);

/* ---- known.c ---- */

/* As ord_retry(), in the replay's sandbox. */
ord_replayed ord_retry_as_known(const ord_replay *replay, ord_arena *arena, ord_span text,
                                const ord_verdict *recorded);
/* It still fails, under a signature that the build has changed. */
bool ord_has_moved(const ord_replayed *item);
/* After the inputs: adds an item for each reproducer of `known` that is not among them, and tells
 * it which of its findings are fixed, and which still fail and where. */
void ord_replay_known(ord_replay *replay);
/* Then tells it of every failure, and drops those of its items that only repeat an input's. */
void ord_meet_replayed(ord_replay *replay);
/* Untried also stands for an input that has never failed. */
ord_state ord_state_of_replayed(const ord_replay *replay, const ord_replayed *item);

/* ---- results.c ---- */

void ord_show_replays(ord_arena *arena, const ord_replay *replays, size_t count);
void ord_show_replays_as_json(const ord_replay *replays, size_t count);
ord_cases ord_cases_of_replays(ord_arena *arena, const ord_replay *replays, size_t count);
void ord_show_replay_totals(FILE *out, ord_arena *arena, const ord_replay *replays, size_t count);

/* ---- lit.c ---- */

/* Writes a test for each input that the target refuses without failing. Returns false, having
 * complained, if one could not be written. */
bool ord_write_lit_tests(ord_arena *arena, const ord_replay *replay, const char *folder);

#endif
