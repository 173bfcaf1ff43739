/* Running the ordered verifier, reading its report, and writing checks for it. */
#ifndef ORDEAL_VERIFY_H
#define ORDEAL_VERIFY_H

#include <ordeal/ir.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define ORD_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define ORD_PRINTF(format_at, first_at)
#endif

/* ---- Reports ---- */

/* Both count from 1, and columns count bytes. Line 0 means that there is no position. */
typedef struct ord_position {
    uint32_t line, column;
} ord_position;

typedef struct ord_note {
    ord_position at;
    const char *message;
    const struct ord_note *next;
} ord_note;

typedef enum ord_move { ORD_AT_CENTER, ORD_TO_INPUT, ORD_TO_OUTPUT } ord_move;

/* One node on the way from the center of a pattern to the node at which it failed. */
typedef struct ord_path_step {
    ord_move move;
    size_t index; /* Of an input. */
    const char *node;
    ord_position at;
} ord_path_step;

typedef struct ord_diagnostic {
    const char *code; /* Stable; messages may be reworded. */
    ord_position at;
    const char *message; /* One line, which ends with `wanted` and `actual`. */
    const char *wanted, *actual;
    const ord_note *notes;
    const ord_path_step *path; /* Of a failed invariant; see <ordeal/pattern.h>. */
    size_t path_length;
} ord_diagnostic;

/* A check that did not run, or passed over something, and what stopped it. */
typedef struct ord_skip {
    const char *op, *check;
    ord_position at;
    const char *cause_op, *cause_check;
    ord_position cause_at;
} ord_skip;

/* A report owns what it holds, and may outlive the module. Calls that take one add to it. */
ord_report *ord_report_create(void);
void ord_report_clear(ord_report *report);
void ord_report_destroy(ord_report *report);

/* These pointers hold until the report next changes. NULL past the end. */
size_t ord_report_num_diagnostics(const ord_report *report);
const ord_diagnostic *ord_report_diagnostic(const ord_report *report, size_t index);
size_t ord_report_num_skips(const ord_report *report);
const ord_skip *ord_report_skip(const ord_report *report, size_t index);
size_t ord_report_num_undefined_ops(const ord_report *report);

/* ---- Verifying ---- */

enum { ORD_VERIFY_STRICT = 1 /* Refuse ops that have no definition. */ };

/* Adds every violation to the report. Returns ORD_OK, ORD_INVALID or ORD_NO_MEMORY. */
ord_status ord_module_verify(const ord_module *module, unsigned flags, ord_report *report);

/* ---- Writing checks ---- */

/* One run of one check. It fails if it reports, and is skipped if what it asks for is refused. */
typedef struct ord_check ord_check;
typedef void ord_check_fn(ord_check *check, const ord_op *op);

/* Reports "'OP' SUBJECT: wanted WANTED, got ACTUAL" at `op`. The strings are copied. */
void ord_check_fail(ord_check *check, const ord_op *op, const char *code, const char *subject,
                    const char *wanted, const char *actual);
/* Adds a note to the diagnostic that this check reported last. */
void ord_check_note(ord_check *check, const ord_op *at, const char *message);

/* Text for a diagnostic. It lasts until verification ends; a long term is cut short. */
const char *ord_check_say(ord_check *check, const char *format, ...) ORD_PRINTF(2, 3);
const char *ord_check_show(ord_check *check, const ord_term *term);

/* The `data` of the trait whose check this is. */
const void *ord_check_data(const ord_check *check);

/* A check reads another op only after asking through one of the next three. A refusal records a
 * skip with its cause; the check need only leave that op alone. */

/* Has `other` passed its structural checks? They run now if the walk has not reached it. */
bool ord_check_structure_of(ord_check *check, const ord_op *other);

/* Calls `resume` if `other` passes every check that runs before its nested ops: at once if that
 * is known, and otherwise when the rest of the module is done. Whatever depends on this check
 * waits with it. `data` must last until verification ends. */
typedef void ord_resume_fn(ord_check *check, const ord_op *op, const ord_op *other,
                           const void *data);
void ord_check_once_verified(ord_check *check, const ord_op *other, ord_resume_fn *resume,
                             const void *data);

/* The last op of a nested block, if the block is sound and that op has failed no check of its
 * own; else NULL. For checks that run after nested ops: while a terminator inside their op waits,
 * they do not start. */
const ord_op *ord_check_terminator(ord_check *check, const ord_block *block);

#ifdef __cplusplus
}
#endif

#endif
