/* A record of what the verifier did, for `verify --trace` and the order oracle. */
#ifndef ORD_VERIFY_TRACE_H
#define ORD_VERIFY_TRACE_H

#include "registry/registry.h"

typedef enum ord_outcome {
    ORD_UNSETTLED,
    ORD_PASSED,
    ORD_FAILED,
    ORD_SKIPPED,
    ORD_WAITING /* For step 7 of the root. */
} ord_outcome;

typedef enum ord_event_kind {
    ORD_EVENT_BEGIN,   /* A check starts. A step 1 that runs on demand nests inside another. */
    ORD_EVENT_RESUME,  /* A check that was waiting goes on. */
    ORD_EVENT_END,     /* With its outcome. */
    ORD_EVENT_NOT_RUN, /* A check is skipped, or waits, because of what it depends on. */
    /* The rest belong to the check that is running. */
    ORD_EVENT_ASK,
    ORD_EVENT_READ,
    ORD_EVENT_REPORT,
    ORD_EVENT_CENTER, /* How an invariant came out at one center. */
    ORD_EVENT_SEARCH  /* The whole graph was searched for dead code. */
} ord_event_kind;

typedef enum ord_question {
    ORD_ASK_STRUCTURE, /* Has the op passed step 1? */
    ORD_ASK_VERIFIED,  /* Has it failed nothing in steps 1 to 3? */
    ORD_ASK_BLOCK      /* Has the block passed its check? */
} ord_question;

typedef struct ord_event {
    ord_event_kind kind;
    ord_outcome outcome;    /* Of a check; or the answer to a question, passed or skipped. */
    const ord_op *op;       /* Whose check it is; or what was asked about or reported. */
    const ord_block *block; /* Of a block's check, or of a question about one. */
    const char *name;       /* Of the check; or the code that was reported. */
    union {
        ord_step step;
        ord_question question;
        ord_read read;
    };
} ord_event;

/* Set the arena. The events point into the module, and into the report. */
typedef struct ord_trace {
    ord_arena *arena;
    bool with_reads; /* The module must then be verified by one thread at a time. */
    ORD_VEC(ord_event) events;
    /* If set, it is told of each check that starts, goes on or ends, as that happens; and
     * likewise of a symbol use's own verifier, which has no events. */
    void (*on_check)(void *user, const ord_event *event);
    void *user;
} ord_trace;

/* ord_module_verify(), with a trace unless that is NULL. */
ord_status ord_module_verify_traced(const ord_module *module, unsigned flags, ord_report *report,
                                    ord_trace *trace);

#endif
