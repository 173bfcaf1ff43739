/* The two ways to run a real verifier, and what they share. */
#ifndef ORD_HARNESS_TOOLS_DRIVERS_H
#define ORD_HARNESS_TOOLS_DRIVERS_H

#include "system/keeper.h"
#include "tools/tool.h"
#include "triage/crash.h"

#define ORD_UNREGISTERED_FLAG " --allow-unregistered-dialect"
#define ORD_ONE_THREAD_FLAG " --mlir-disable-threading"
#define ORD_GENERIC_FLAG " --mlir-print-op-generic"
#define ORD_STDOUT_FLAG " -o -"
#define ORD_SPLIT_FLAG " --split-input-file"

#define ORD_EMPTY_MODULE "\"builtin.module\"() ({\n^bb0:\n}) : () -> ()\n"
/* A module that parses everywhere and verifies nowhere: its region lacks a block. */
#define ORD_INVALID_MODULE "\"builtin.module\"() ({}) : () -> ()\n"

/* ---- tool.c ---- */

/* Appends the text, less what a tool would act on in its comments: a split marker, or an
 * `expected-error`, of which mlir-opt 22 complains even when it is not asked to check them. */
void ord_append_defused(ord_buffer *out, ord_span text);
void ord_reply_with_verdict(ord_query *query, bool is_accepted, ord_span log);
void ord_reply_with_death(ord_query *query, ord_arena *arena, const ord_death *death);

/* ---- worker.c ---- */

/* Fills in the version and the plain command. */
void ord_worker_open(ord_tool *tool, ord_arena *arena);
void ord_worker_ask(ord_tool *tool, const ord_manner *manner, ord_arena *arena, ord_query *queries,
                    size_t count);

/* ---- command.c ---- */

typedef struct ord_asking {
    ord_tool *tool;
    const ord_manner *manner;
    ord_arena *arena;
} ord_asking;

/* The tool's command with the flags that it is always given, and those. */
const char *ord_command_line(const ord_asking *a, ord_ask ask, const char *flags);
/* `extra` is the time allowed beyond that for one module. */
ord_shell_result ord_command_run(const ord_asking *a, const char *line, ord_span input,
                                 double extra, ord_death *death);
void ord_command_ask_alone(const ord_asking *a, const char *line, ord_query *query);

/* ---- batch.c ---- */

void ord_command_ask(const ord_asking *a, ord_query *queries, size_t count);

/* ---- probe.c ---- */

void ord_probe(ord_tool *tool, ord_arena *arena, ord_limits limits);
void ord_read_version(ord_tool *tool, ord_arena *arena, const char *command);

/* ---- words.c ---- */

/* The command less each flag that may name a pass. It is the same pointer if there is none. */
const char *ord_without_passes(ord_arena *arena, const char *command);
/* The same for those that come with a RUN line, and are ordeal's to give. */
const char *ord_without_lit_flags(ord_arena *arena, const char *command);

/* The command as far as one of its passes. */
typedef struct ord_stage {
    const char *command, *pass;
} ord_stage;
typedef ORD_VEC(ord_stage) ord_stages;

/* One for each flag that may name a pass, and for each pass of a --pass-pipeline. */
ord_stages ord_stages_of(ord_arena *arena, const char *command);

/* ---- claims.c ---- */

/* Sets the facts `lacked` and `stricter`. */
void ord_compare_dialects(ord_tool *tool, ord_arena *arena, ord_limits limits);

#endif
