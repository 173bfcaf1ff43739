/* The miscompile oracle, for a command that has passes. */
#ifndef ORD_HARNESS_TOOLS_MISCOMPILES_H
#define ORD_HARNESS_TOOLS_MISCOMPILES_H

#include "targets/target.h"
#include "tools/tool.h"

/* In a signature, between the guilty pass and the ops. */
#define ORD_BEFORE_OPS " on "

/* Can its output be held to its input? */
bool ord_tool_compiles(const ord_tool *tool);

/* Does some function of the text finish a run, so that there is something to compare? */
bool ord_is_comparable(const ord_context *context, ord_span text);

/* Judges the trials that the tool has accepted and that have no finding. With `is_printed` they
 * hold its output in generic syntax already. */
void ord_judge_miscompiles(ord_tool *tool, const ord_manner *manner, ord_arena *arena,
                           ord_trial *trials, size_t count, bool is_printed, ord_tally *tally);

/* A miscompile's signature is its pass and the ops of its input, so it changes as that is reduced.
 * Any other failure is the same only under the same signature. */
bool ord_failure_persists(const ord_tool *tool, const ord_verdict *was, const ord_verdict *is);
/* Does the text have every op that a miscompile's signature names? */
bool ord_has_ops_of(ord_span text, const ord_verdict *miscompile);

#endif
