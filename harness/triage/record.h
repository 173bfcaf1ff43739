/* The two lines that open a reproducer, and make it a lit test that knows how it once failed:
 *
 *     // RUN: COMMAND
 *     // ordeal-finding 1 KIND: SIGNATURE
 */
#ifndef ORD_HARNESS_TRIAGE_RECORD_H
#define ORD_HARNESS_TRIAGE_RECORD_H

#include "targets/sandbox.h"

typedef struct ord_record {
    ord_verdict verdict; /* Of no kind if the text has no record. */
    bool has_command;
    bool is_of_self;    /* Found in ordeal's own verifier. */
    bool needs_dialect; /* With --dialect. */
    bool is_too_new;
    ord_span body; /* What follows those lines. */
} ord_record;

ord_record ord_read_record(ord_span text);

/* Alone, before the oracle of the recorded finding. */
ord_trial ord_try_as_recorded(const ord_sandbox *sandbox, ord_arena *arena, ord_span text,
                              const ord_verdict *recorded);

/* The shell command that shows a finding of that kind on `file`, which needs no quoting. */
const char *ord_repro_command(ord_arena *arena, const ord_sandbox *sandbox, ord_finding_kind kind,
                              const char *file);
/* "// RUN: COMMAND FLAGS\n", with lit's %s for the file. */
const char *ord_run_line(ord_arena *arena, const ord_sandbox *sandbox, ord_finding_kind kind,
                         const char *flags);
/* The text under those lines, in place of any that it had. Bytecode stays as it is. */
ord_span ord_with_record(ord_arena *arena, const ord_sandbox *sandbox, const ord_verdict *verdict,
                         ord_span text);
/* A copy of the text without the second. */
ord_span ord_without_mark(ord_arena *arena, ord_span text);

#endif
