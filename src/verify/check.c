/* What a running check can do: report, and ask about other ops. */
#include "text/print.h"
#include "verify/verifier.h"

const char *ord_check_say(ord_check *check, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = ord_vformat(&check->verifier->scratch, format, arguments);
    va_end(arguments);
    return text;
}

const char *ord_check_show(ord_check *check, const ord_term *term)
{
    return term ? ord_term_show(&check->verifier->scratch, term) : "none";
}

const void *ord_check_data(const ord_check *check)
{
    return check->data;
}

/* In the report's arena, since skips keep it. */
static const char *name_of(const ord_check *check, const ord_op *op)
{
    return ord_excerpt(&check->verifier->report->arena, ord_term_span(op->name));
}

const char *ord_check_quote(ord_check *check, const ord_op *op)
{
    return op ? ord_check_say(check, "'%s'", name_of(check, op)) : "none";
}

void ord_check_fail(ord_check *check, const ord_op *op, const char *code, const char *subject,
                    const char *wanted, const char *actual)
{
    ord_entries *entries = check->entries;
    ord_report_add(check->verifier->report, entries, code, op->at,
                   ORD_JOIN(&check->verifier->scratch, "'", name_of(check, op), "' ", subject),
                   wanted, actual);
    check->failed = true;
    const char *kept = entries->diagnostics.items[entries->diagnostics.count - 1].code;
    ord_trace_add(check->verifier, (ord_event){.kind = ORD_EVENT_REPORT, .op = op, .name = kept});
}

void ord_check_note_at(ord_check *check, ord_position at, const char *message)
{
    if (check->failed)
        ord_report_note(check->verifier->report, check->entries, at, message);
}

void ord_check_note(ord_check *check, const ord_op *at, const char *message)
{
    ord_check_note_at(check, at->at, message);
}

static void add_skip(ord_check *check, const ord_op *cause, const char *cause_check,
                     ord_position cause_at)
{
    ord_arena *arena = &check->verifier->report->arena;
    ord_skip skip = {.at = check->block ? check->block->at : check->op->at, .cause_at = cause_at};
    skip.op = name_of(check, check->op);
    skip.check = ord_excerpt(arena, ord_span_of(check->name));
    skip.cause_op = name_of(check, cause);
    skip.cause_check = ord_excerpt(arena, ord_span_of(cause_check));
    ORD_PUSH(arena, check->entries->skips, skip);
    check->skipped = true;
}

void ord_record_skip(ord_check *check, const ord_op *cause, ord_check_set stopped)
{
    add_skip(check, cause, ord_plan_of(cause)->checks.items[__builtin_ctzll(stopped)].name,
             cause->at);
}

void ord_record_skip_at(ord_check *check, const ord_op *center, const char *part, const char *cause)
{
    ord_check of_part = *check;
    of_part.op = center;
    of_part.name = part;
    add_skip(&of_part, center, cause, center->at);
}

static bool answer(ord_check *check, ord_question question, const ord_op *op,
                   const ord_block *block, bool granted)
{
    ord_trace_add(check->verifier, (ord_event){ORD_EVENT_ASK, granted ? ORD_PASSED : ORD_SKIPPED,
                                               op, block, NULL, .question = question});
    return granted;
}

static bool ask(ord_check *check, ord_question question, const ord_op *other, ord_check_set needed)
{
    ord_check_set stopped = ord_state_of(check->verifier, other)->stopped & needed;
    if (stopped)
        ord_record_skip(check, other, stopped);
    return answer(check, question, other, NULL, !stopped);
}

bool ord_check_unfailed(ord_check *check, const ord_op *other)
{
    return ask(check, ORD_ASK_VERIFIED, other, ord_before_nested(other));
}

/* Answering "no" in silence would leave a rule unchecked on valid IR, with nobody told. */
static void fail_misordered(ord_check *check, const char *wanted, const char *actual)
{
    ord_check_fail(check, check->op, ORD_E_MISORDERED_CHECK,
                   ord_check_say(check, "check '%s'", check->name), wanted, actual);
}

/* Structural checks run on demand, so one that could demand others would recurse without bound. */
static bool may_ask(ord_check *check)
{
    if (check->step == ORD_STEP_STRUCTURE)
        fail_misordered(check, "a structural check to read only its own op",
                        "one that asks about another; clear .structural");
    return check->step != ORD_STEP_STRUCTURE;
}

bool ord_check_structure_of(ord_check *check, const ord_op *other)
{
    if (!may_ask(check))
        return false;
    ord_verifier *v = check->verifier;
    ord_op_state *state = ord_state_of(v, other);
    if (!(state->passed | state->stopped)) {
        state->held = ORD_NEW(&v->scratch, ord_entries, 1);
        ord_run_step(v, other, ORD_STEP_STRUCTURE, state->held);
    }
    return ask(check, ORD_ASK_STRUCTURE, other, ord_plan_of(other)->in_step[ORD_STEP_STRUCTURE]);
}

void ord_check_once_verified(ord_check *check, const ord_op *other, ord_resume_fn *resume,
                             const void *data)
{
    if (!may_ask(check))
        return;
    const ord_op_state *state = ord_state_of(check->verifier, other);
    ord_check_set needed = ord_before_nested(other);
    if ((state->stopped & needed) || (state->passed & needed) == needed) {
        if (ord_check_unfailed(check, other))
            resume(check, check->op, other, data);
        return;
    }
    ord_wait *wait = ORD_NEW(&check->verifier->scratch, ord_wait, 1);
    *wait = (ord_wait){other, resume, data, NULL};
    *(check->waits ? &check->last_wait->next : &check->waits) = wait;
    check->last_wait = wait;
}

bool ord_check_block_is_sound(ord_check *check, const ord_block *block)
{
    ord_outcome outcome = check->verifier->blocks[block->id].outcome;
    if (outcome == ORD_UNSETTLED)
        fail_misordered(check, "a terminator to be read after its block is verified",
                        "an earlier read; move the check to ORD_AFTER_NESTED");
    else if (outcome != ORD_PASSED)
        add_skip(check, block->region->op, "block", block->at);
    return answer(check, ORD_ASK_BLOCK, block->region->op, block, outcome == ORD_PASSED);
}

const ord_op *ord_check_terminator(ord_check *check, const ord_block *block)
{
    bool is_there = ord_check_block_is_sound(check, block) && block->last;
    return is_there && ord_check_unfailed(check, block->last) ? block->last : NULL;
}

int64_t *ord_check_ints(ord_check *check, size_t count)
{
    return ORD_NEW(&check->verifier->scratch, int64_t, count);
}
