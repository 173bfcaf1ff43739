/* The caps on a run of a target, and the ways in which it can end. */
#ifndef ORD_HARNESS_SYSTEM_ENDING_H
#define ORD_HARNESS_SYSTEM_ENDING_H

#include "support/buffer.h"

typedef struct ord_limits {
    double seconds;
    size_t megabytes;
} ord_limits;

enum { ORD_USUAL_TIMEOUT = 10, ORD_USUAL_MEGABYTES = 2048 };

typedef enum ord_overrun {
    ORD_WITHIN_LIMITS,
    ORD_PAST_TIME,
    ORD_PAST_MEMORY,
    ORD_PAST_OUTPUT,
    ORD_CALLED_OFF
} ord_overrun;

typedef struct ord_ending {
    ord_overrun overrun;
    int exit_code, signal; /* One of them is 0. */
} ord_ending;

static inline bool ord_is_clean(ord_ending ending)
{
    return !ending.overrun && !ending.signal && !ending.exit_code;
}

/* The shell's statuses for a command that is not executable, or not there. */
static inline bool ord_cannot_start(ord_ending ending)
{
    return ending.exit_code == 126 || ending.exit_code == 127;
}

/* What follows "it": "died of signal 11 (Segmentation fault)". */
const char *ord_describe_ending(ord_arena *arena, ord_ending ending, ord_limits limits);

/* Asked now and then during a long wait, if it is set. False calls the work off. */
typedef struct ord_watch {
    bool (*goes_on)(void *user);
    void *user;
} ord_watch;

static inline bool ord_goes_on(ord_watch watch)
{
    return !watch.goes_on || watch.goes_on(watch.user);
}

#endif
