/* Where a finding stands after a run. */
#ifndef ORD_HARNESS_KNOWN_STATE_H
#define ORD_HARNESS_KNOWN_STATE_H

#include <stdbool.h>
#include <string.h>

typedef enum ord_state {
    ORD_STATE_FAILING,  /* With no file of known findings. */
    ORD_STATE_NEW,      /* That file lacks it. */
    ORD_STATE_RETURNED, /* That file calls it fixed. */
    ORD_STATE_KNOWN,    /* That file accepts it. */
    ORD_STATE_FIXED,    /* Its reproducer has passed. */
    ORD_STATE_UNTRIED,
    ORD_NUM_STATES
} ord_state;

static inline const char *ord_state_name(ord_state state)
{
    static const char *const names[] = {"failing", "new", "returned", "known", "fixed", "untried"};
    return names[state];
}

/* With no such name, it fails. */
static inline ord_state ord_state_named(const char *name)
{
    for (ord_state state = 0; state < ORD_NUM_STATES; state++)
        if (strcmp(name, ord_state_name(state)) == 0)
            return state;
    return ORD_STATE_FAILING;
}

/* It has failed in this run. */
static inline bool ord_state_is_open(ord_state state)
{
    return state <= ORD_STATE_KNOWN;
}

/* It gives exit status 1. */
static inline bool ord_state_fails(ord_state state)
{
    return state < ORD_STATE_KNOWN;
}

#endif
