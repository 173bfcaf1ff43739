/* The search of one job against a real verifier. It keeps small modules for each op, mutates them
 * in batches, and is guided by the diagnostics that it has not seen before. */
#ifndef ORD_HARNESS_HUNT_HUNT_H
#define ORD_HARNESS_HUNT_HUNT_H

#include "campaign/campaign.h"

enum { ORD_MOST_STACKED = 3 };

typedef ORD_VEC(ord_span) ord_texts;

/* Where an op stands in a seed. */
typedef struct ord_site {
    uint32_t seed, place, size; /* Its size is that of its text, and a part of the seed's. */
} ord_site;

/* How often a mutator gives what the target cannot parse, which would end a packed batch. */
typedef struct ord_syntax_record {
    uint64_t runs, errors;
} ord_syntax_record;

/* How one mutator has fared on one op. */
typedef struct ord_pairing {
    uint16_t penalty; /* It is drawn once in this many times, and one. */
    ord_syntax_record syntax;
} ord_pairing;

typedef struct ord_quarry {
    const char *name;
    ORD_VEC(ord_site) sites; /* Those that are still to be sliced. */
    ord_texts valid, invalid, custom;
    const ord_schema_op *definition; /* Or NULL. */
    size_t specimens, deadly;        /* All that were tried, and those on which the target died. */
    size_t fruitless;                /* Specimens since the last one that did something new. */
    double gain, cost;               /* Its share of the runs follows their ratio. */
    ord_pairing *pairings;           /* By mutator, and one more for edits of text. */
} ord_quarry;

typedef enum ord_shot_kind {
    ORD_SLICE,
    ORD_SAVED,
    ORD_SPECIMEN,
    ORD_MUTANT,
    ORD_TEXT_MUTANT
} ord_shot_kind;

/* What a query was made from. */
typedef struct ord_shot {
    ord_shot_kind kind;
    ord_quarry *quarry;
    ord_site site;
    ord_breadth breadth;
    size_t mutators[ORD_MOST_STACKED], num_mutators;
    ord_specimen *specimen; /* It lasts for one batch. */
} ord_shot;

/* Random shots at one op. */
typedef struct ord_row {
    ord_quarry *quarry;
    size_t left;
    ord_span parent; /* Of their mutants, once there is one. */
    bool is_valid;
} ord_row;

/* A failure that waits for its turn, as it would take time from the search for crashes. */
typedef struct ord_waiting {
    ord_span text;
    ord_verdict verdict;
} ord_waiting;

typedef struct ord_backlog {
    ORD_VEC(ord_waiting) waiting;
    double seconds; /* Spent on it so far. */
} ord_backlog;

typedef struct ord_hunt {
    const ord_campaign *campaign;
    ord_tool *tool;
    ord_slot *slot;
    size_t job;
    uint64_t share; /* Of the campaign's runs. */
    ord_random random;
    ord_arena arena, scratch; /* The second lasts for one batch. */

    ord_map by_name, sliced;
    ORD_VEC(ord_quarry *) quarries;
    ORD_VEC(ord_quarry *) unreached;  /* Defined, and with no instance that any job knows. */
    ord_breeder *breeder;             /* NULL if none is defined. */
    ORD_VEC(ord_shot) agenda;         /* What comes before any random shot. */
    size_t *explorers, num_explorers; /* The mutators that need no definition. */
    ord_syntax_record *syntax;        /* By mutator. */

    size_t kept_bytes; /* Of the quarries' texts, which last until the process ends. */
    ord_row row;
    ord_kept_parent *parent;
    ORD_VEC(ord_shot) shots;
    ORD_VEC(ord_query) queries; /* One for each shot. */
    size_t batch_size, num_bytes, num_unpacked;

    /* Those that wait for the oracles that need more runs, and their arena. */
    ORD_VEC(ord_trial) closer;
    ORD_VEC(ord_shot) closer_shots;
    size_t closer_mutants; /* Those that have asked for a place since the last look. */
    ord_arena closer_arena;
    uint64_t num_closer;
    double seconds_searching, seconds_closer, seconds_on_programs;
    uint64_t num_programs;
    ord_backlog hangs, miscompiles, others;
} ord_hunt;

/* ---- quarries.c ---- */

/* Finds the ops of the seeds, and puts the first slice of each on the agenda. */
void ord_find_quarries(ord_hunt *h);
ord_quarry *ord_quarry_named(ord_hunt *h, ord_span name);
ord_quarry *ord_draw_quarry(ord_hunt *h);
/* Takes the next site off its list. */
ord_shot ord_next_slice(ord_hunt *h, ord_quarry *quarry);
void ord_keep_text(ord_hunt *h, ord_texts *texts, ord_span text);

/* ---- shots.c ---- */

/* Adds a query to the batch, unless the shot comes to nothing. False if it must wait for another.
 */
bool ord_load_shot(ord_hunt *h, ord_shot shot);
void ord_load_random_shot(ord_hunt *h);
/* A module that claims nothing, and says what has made it. */
void ord_load_text(ord_hunt *h, const ord_shot *shot, const char *maker, ord_span text,
                   bool may_pack);
/* A tool that packs is far slower on what cannot be packed, so that gets only a share. */
bool ord_can_afford_unpacked(const ord_hunt *h);

/* ---- specimens.c ---- */

void ord_find_defined_quarries(ord_hunt *h);
void ord_load_specimen(ord_hunt *h, ord_quarry *quarry);
ord_lesson ord_digest_specimen(ord_hunt *h, const ord_shot *shot, const ord_query *query,
                               ord_depth depth);
/* Fills a part of the room in an empty batch. */
void ord_load_unreached(ord_hunt *h, size_t room);

/* ---- feedback.c ---- */

void ord_digest(ord_hunt *h, const ord_shot *shot, const ord_query *query);
void ord_digest_closer(ord_hunt *h, const ord_shot *shot, const ord_trial *trial);

/* ---- programs.c ---- */

/* Judges new programs, if the tool has passes and they are behind with their share. It empties the
 * scratch arena. */
void ord_try_programs(ord_hunt *h, ord_manner manner);
void ord_keep_miscompile(ord_hunt *h, ord_span text, const ord_verdict *verdict);
/* Puts the most promising one first in its backlog. Returns whether there is time to reduce it. */
bool ord_choose_miscompile(ord_hunt *h);

/* ---- failures.c ---- */

/* Files a crash at once, and puts the rest in a backlog. */
void ord_meet_failure(ord_hunt *h, ord_span text, const ord_verdict *verdict, ord_span log);
void ord_work_off_backlogs(ord_hunt *h, bool is_ending);

#endif
