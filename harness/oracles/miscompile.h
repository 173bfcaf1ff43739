/* The miscompile oracle for ordeal's own passes. A valid module with buffers goes through a random
 * pipeline. Unless it is a mutant, and so much like its parent, it also goes through each pass
 * alone, and each pass runs twice. specialised.h is for modules with conditions. */
#ifndef ORD_HARNESS_ORACLES_MISCOMPILE_H
#define ORD_HARNESS_ORACLES_MISCOMPILE_H

#include "passes/passes.h"
#include "targets/target.h"

typedef struct ord_pass_judge {
    ord_arena *scratch;
    const ord_context *mirror; /* A pass must give the same bytes there. */
    const ord_run *run;        /* For its tally, and to say what is under way. */
    ord_verdict *verdict;

    bool is_thorough;
    /* After a finding: what the guilty pass was given, in the scratch arena. */
    ord_span given;
} ord_pass_judge;

/* A finding's signature is "PASS: WHAT". Returns whether it was satisfied. */
bool ord_judge_passes(ord_pass_judge *j, const ord_module *module, ord_span text);

/* For a text on which that has found a fault: the module as the guilty pass got it, on which that
 * pass fails alone. Else the text itself. It runs the passes in this process. */
ord_span ord_skip_innocent_passes(const ord_context *context, ord_arena *arena, ord_span text);

/* ---- For the judge of one pass ---- */

void ord_tell_phase(const ord_pass_judge *j, ord_phase phase, const ord_pass *pass); /* Or NULL. */
ord_span ord_module_text(ord_arena *arena, const ord_module *module);
/* Both die without memory. The caller destroys the copy. */
ord_module *ord_duplicate_module(const ord_context *context, const ord_module *module);
ord_pass_outcome ord_apply_watched(const ord_pass_judge *j, const ord_pass *pass,
                                   ord_pass_options options, ord_module *module,
                                   ord_report *report);

/* ---- promises.c: what each pass says of its output, beyond its meaning ---- */

/* What does not hold, or NULL. */
const char *ord_broken_promise(const ord_pass *pass, const ord_module *before,
                               const ord_module *after);
/* Its output is to match an interpreter that rounds bf16 late. */
bool ord_pass_rounds_late(const ord_pass *pass);

#endif
