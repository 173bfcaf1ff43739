/* Running a target on given inputs in a child process, under a time and a memory cap. */
#ifndef ORD_HARNESS_TARGETS_SANDBOX_H
#define ORD_HARNESS_TARGETS_SANDBOX_H

#include "targets/slot.h"

typedef struct ord_sandbox {
    const ord_target *target;
    ord_limits limits;
    /* If set, this harness runs each input from its stdin instead, with its own sanitizers. */
    const char *const *program;
    uint8_t *features; /* Shared memory, or NULL. */
    /* Optional; called now and then. Returning false leaves the other inputs without a result. */
    bool (*goes_on)(void *user, size_t done);
    void *user;
} ord_sandbox;

typedef struct ord_trial {
    ord_span text; /* The caller sets this. */
    bool has_run;
    ord_result result;
    /* If the process ended on this input: what it wrote, and what it was doing. */
    ord_span log;
    ord_phase phase;
} ord_trial;

/* One child serves inputs until one of them ends it, and a new child takes the rest. */
void ord_sandbox_run(const ord_sandbox *sandbox, ord_arena *arena, ord_trial *trials, size_t count);
/* One input, alone in a fresh process. */
ord_trial ord_sandbox_try(const ord_sandbox *sandbox, ord_arena *arena, ord_span text);

/* Dies unless an empty module passes, so that wrong limits give one message and no findings. */
void ord_sandbox_check(const ord_sandbox *sandbox, ord_arena *arena);

/* In a child: passes the slot on to a program that it is about to start. */
void ord_export_slot(int descriptor);

#endif
