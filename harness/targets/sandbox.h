/* Running a target on given inputs in a child process, under a time and a memory cap. */
#ifndef ORD_HARNESS_TARGETS_SANDBOX_H
#define ORD_HARNESS_TARGETS_SANDBOX_H

#include "input/convert.h"
#include "targets/slot.h"
#include "tools/tool.h"

#define ORD_SELF_TARGET "self"

typedef struct ord_sandbox {
    ord_tool *tool; /* NULL for ordeal's own verifier. */
    ord_manner manner;
    /* Of a real verifier, the one oracle to consult beside those of death; or none for all. Of
     * self, ORD_INVARIANT adds that to all the others. */
    ord_finding_kind wanted;
    /* If set, this harness runs each input from its stdin instead, with its own sanitizers. */
    const char *const *program;
    uint8_t *features; /* Shared memory, or NULL. */
    size_t *done;      /* If set, it is kept at the number of inputs that have run. */
} ord_sandbox;

/* For a --target. Dies, saying what is wrong, unless it works within the limits. */
ord_sandbox ord_sandbox_open(ord_arena *arena, const char *target, ord_limits limits);
void ord_sandbox_close(const ord_sandbox *sandbox);
const char *ord_sandbox_version(const ord_sandbox *sandbox); /* NULL if it does not say. */
/* The user's `command`, if it is not NULL; else the target's own, if it has one. */
ord_converter ord_sandbox_converter(const ord_sandbox *sandbox, ord_arena *arena,
                                    const char *command);

/* One child serves inputs until one of them ends it, and a new child takes the rest. Work that is
 * called off leaves the other inputs without a result. */
void ord_sandbox_run(const ord_sandbox *sandbox, ord_arena *arena, ord_trial *trials, size_t count);
/* One input, alone in a fresh process. */
ord_trial ord_sandbox_try(const ord_sandbox *sandbox, ord_arena *arena, ord_span text);

/* Dies unless an empty module passes, so that wrong limits give one message and no findings. */
void ord_sandbox_check(const ord_sandbox *sandbox, ord_arena *arena);

/* In a child: passes the slot on to a program that it is about to start. */
void ord_export_slot(int descriptor);

#endif
