/* A campaign's folder as it lies on disk. Summaries, reports and merges know nothing else of a
 * campaign. docs/formats.md has the layout and the fields. */
#ifndef ORD_HARNESS_FOLDER_FOLDER_H
#define ORD_HARNESS_FOLDER_FOLDER_H

#include "coverage/account.h"
#include "known/state.h"
#include "oracles/verdict.h"
#include "system/fields.h"
#include "system/files.h"

/* The version of the folder, of stats.json, of a run's record and of finding.json. */
enum { ORD_CAMPAIGN_FORMAT = 1 };

/* A real verifier that is lax in one way is so for many ops, and a few findings show it. Deaths
 * have no such limit. */
enum { ORD_MOST_OF_A_KIND = 20 };
enum { ORD_MOST_UNCONFIRMED = 100, ORD_WHOLE_RECORDS = 100, ORD_SAVED_VALID_OF_AN_OP = 4 };

typedef struct ord_saved_finding {
    const char *id;
    ord_finding_kind kind;
    const char *signature, *detail, *op, *phase; /* Empty if unknown. */
    ord_state state;
    uint64_t found_ms; /* Since 1970, when a run first met it; 0 if none says. */
    json_t *facts;     /* All of finding.json. */
} ord_saved_finding;

typedef struct ord_folder {
    ord_arena *arena;
    const char *path;
    json_t *stats; /* Of the latest run, or of all after a merge. */
    json_t *runs;  /* The record of each, oldest first: its stats, with `history` and `met`. */
    ord_account account;
    bool has_account;
    ORD_VEC(ord_saved_finding) findings; /* By kind and signature. */
    bool had_trouble;                    /* A file could not be read, and was left out. */
} ord_folder;

static inline bool ord_is_of_triage(const json_t *stats)
{
    return strcmp(ord_text_field(stats, "engine"), "triage") == 0;
}

/* Of a real verifier. */
static inline bool ord_is_of_tool(const json_t *stats)
{
    return strcmp(ord_text_field(stats, "target"), "self") != 0;
}

/* The finding has been filed anew, under the signature that a rebuild gave it. */
static inline bool ord_id_has_moved(const json_t *stats, const char *id)
{
    return ord_flag_field(json_object_get(stats, "moved"), id) &&
           ord_state_named(ord_text_field(json_object_get(stats, "states"), id)) == ORD_STATE_FIXED;
}

/* Of two objects with a `kind` and a `signature`. */
static inline bool ord_is_same_finding(const json_t *a, const json_t *b)
{
    return json_equal(json_object_get(a, "signature"), json_object_get(b, "signature")) &&
           json_equal(json_object_get(a, "kind"), json_object_get(b, "kind"));
}

/* ---- reading.c ---- */

/* The entries of FOLDER/NAME; none if that is not there. */
ord_paths ord_files_in(ord_arena *arena, const char *folder, const char *name);
/* Both die unless it is a campaign's folder of this format. */
void ord_check_folder(ord_arena *arena, const char *path);
ord_folder ord_read_folder(ord_arena *arena, const char *path, bool is_quiet);
void ord_release_folder(ord_folder *folder);
const char *ord_finding_path(const ord_folder *folder, const ord_saved_finding *finding,
                             const char *name);
/* Whether it has a finding with that entry's kind and signature, and with `is_open` an open one. */
bool ord_folder_has(const ord_folder *folder, const json_t *entry, bool is_open);
/* The op of each finding that is open. */
ord_words ord_ops_of_findings(const ord_folder *folder);
size_t ord_count_findings(const ord_folder *folder, ord_state state);
/* Whether it holds a finding that makes a run fail. */
bool ord_folder_fails(const ord_folder *folder);

/* ---- writing.c ---- */

/* Makes the folder and locks it, and returns a folder in it for drafts. Dies if another process has
 * it, or a later version wrote it. */
const char *ord_open_folder(ord_arena *arena, const char *path);
/* Returns whether it was new. Any process may call it. */
bool ord_save_to_corpus(const char *folder, ord_span text);
void ord_write_run(const char *folder, json_t *run);
/* coverage.json and coverage.md. */
void ord_write_account(const char *folder, const ord_account *account);

/* ---- merge.c and totals.c ---- */

/* `out` may be among them, and what it holds takes part either way. False if a file was left out.
 */
bool ord_merge_folders(ord_arena *arena, ord_paths sources, const char *out);
/* The stats of all those runs as one. They are in the order of ord_folder. */
json_t *ord_total_of_runs(const json_t *runs);
/* It began after the other had ended, in a folder that had seen more runs. */
bool ord_run_follows(const json_t *run, const json_t *other);

/* ---- prune.c ---- */

/* Deletes all but the latest, and returns how many have gone. */
size_t ord_prune_unconfirmed(const ord_folder *folder);
/* Leaves of old records only what sums and states need. */
void ord_prune_runs(const ord_folder *folder);

#endif
