/* The verifier's switches. They exist only in ordeal-switched, which is linked with wrappers. */
#ifndef ORD_BENCH_SWITCHES_SWITCHES_H
#define ORD_BENCH_SWITCHES_SWITCHES_H

#include "switches/site.h"
#include "targets/target.h"
#include "verify/trace.h"
#include "wrap.h"

typedef enum ord_switch_kind {
    ORD_SWITCH_CHECK,    /* A planned check of one op does nothing. */
    ORD_SWITCH_USE,      /* A symbol use of one op is not resolved. */
    ORD_SWITCH_SITE,     /* What is reported within one call is dropped. */
    ORD_SWITCH_ROW,      /* A row of invariants holds everywhere. */
    ORD_SWITCH_EDGE,     /* A planned check does not depend on an earlier one. */
    ORD_SWITCH_ROW_EDGE, /* Nor does a row. */
    ORD_SWITCH_ASK, /* One question about another op or a block is not put, and taken as granted. */
    ORD_SWITCH_GROUP /* A check is defined in the other group. */
} ord_switch_kind;

typedef struct ord_switch {
    ord_switch_kind kind;
    const char *name;
    const char *op;
    size_t place;              /* Of the check in the op's plan, or of the use. */
    size_t row;                /* In that check's table. */
    const char *check, *cause; /* Names of the check or row, and of what an edge leads to. */
    ord_site *site;
} ord_switch;

typedef ORD_VEC(ord_switch) ord_switches;

/* ---- list.c ---- */

ord_switches ord_list_switches(ord_arena *arena, const ord_context *context);

/* ---- throw.c ---- */

/* Throws it for good, in every context that the harness has made or will make. The definitions stay
 * as they are, so the oracles and the mutators go by the true rules. */
void ord_throw_switch(const ord_switch *s);

/* ---- survey.c ---- */

/* From now on, each input of this process and its children is tried again under the switches that
 * it touches and that no oracle has noticed yet. */
void ord_begin_survey(ord_switches all);
void ord_next_campaign(void);
/* A line a switch: its name; the run, of all the campaigns', and the finding that noticed it, or 0
 * and "-"; its tries; a site's line; and the campaign, from 1.
 */
void ord_write_survey(const char *path);

#endif
