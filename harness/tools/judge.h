/* The oracles, for a real verifier. */
#ifndef ORD_HARNESS_TOOLS_JUDGE_H
#define ORD_HARNESS_TOOLS_JUDGE_H

#include "targets/target.h"
#include "tools/tool.h"

/* Puts each trial before the oracle of the `wanted` kind, or with ORD_NO_FINDING before all. A
 * death counts in any case. A trial whose printed form kills the parser gets that as its text. */
void ord_tool_judge(ord_tool *tool, const ord_manner *manner, ord_finding_kind wanted,
                    ord_arena *arena, ord_trial *trials, size_t count, ord_tally *tally);

/* missed and false-alarm, if the claim in the query's text holds for this tool. */
void ord_tool_judge_claim(const ord_tool *tool, ord_arena *arena, const ord_query *query,
                          ord_verdict *verdict, ord_tally *tally);

typedef struct ord_change {
    const char *op, *what; /* NULL if nothing has changed. */
    bool is_in_hidden_region;
} ord_change;

/* Between two modules in generic syntax. `printed` is the custom syntax that lay between them. */
ord_change ord_find_change(ord_arena *arena, ord_span before, ord_span after, ord_span printed);

#endif
