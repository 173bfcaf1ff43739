/* The file of known findings that users commit, and what a run learns of each. docs/formats.md has
 * its syntax. */
#ifndef ORD_HARNESS_KNOWN_KNOWN_H
#define ORD_HARNESS_KNOWN_KNOWN_H

#include "known/state.h"
#include "oracles/verdict.h"
#include "support/map.h"

#include <jansson.h>

typedef struct ord_known_entry {
    ord_finding_kind kind;
    const char *signature;
    size_t line;
    bool is_listed, is_fixed; /* In the file. */
    ord_span comments;        /* The lines before it. */
    ord_span reproducer;      /* Empty if it has none. */

    ord_state state;
    const char *successor; /* What its reproducer now fails with, if that is another finding. */
    bool is_dropped;       /* Another entry has turned out to be the same. */
    const char *now;       /* Its signature in this build of the target. */
} ord_known_entry;

typedef struct ord_known {
    ord_arena *arena;
    const char *path;
    bool is_updated;
    ORD_VEC(ord_known_entry *) entries;
    ord_map by_signature;
    ord_span opening, ending; /* Comments before the version, and after the last entry. */
} ord_known;

/* ---- file.c ---- */

/* Dies on a fault in it. With `is_updated` it need not exist. NULL for no path. */
ord_known *ord_read_known(ord_arena *arena, const char *path, bool is_updated);
/* What fails is then open, and what has passed is fixed. */
void ord_write_known(const ord_known *known);

/* ---- known.c: `known` may be NULL in the first two ---- */

ord_known_entry *ord_known_entry_of(const ord_known *known, const ord_verdict *verdict);
/* Notes a failure, and returns where it stands. It copies the reproducer if it needs it. */
ord_state ord_known_meet(ord_known *known, const ord_verdict *verdict, ord_span reproducer);
/* The entry is no longer found by the signature that it had. */
void ord_known_leave(ord_known *known, const ord_known_entry *entry);
/* It has failed as `now`, and is found by that unless another is. */
void ord_known_arrive(ord_known *known, ord_known_entry *entry, const ord_verdict *now,
                      ord_span reproducer);

/* A new one, or the one that has this signature. */
ord_known_entry *ord_known_add(ord_known *known, ord_finding_kind kind, ord_span signature);
ord_verdict ord_known_verdict(const ord_known_entry *entry);
/* The `known` of stats.json. */
json_t *ord_known_as_json(const ord_known *known);

/* ---- news.c: of that JSON ---- */

/* How many there are in each state. */
const char *ord_describe_known(ord_arena *arena, const json_t *known);
/* Lines on those that are fixed, and on `how` to bring the file up to date. */
const char *ord_known_news(ord_arena *arena, const json_t *known, const char *how);

#endif
