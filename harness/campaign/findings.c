/* From a failure to a finding: confirm it alone, reduce it, confirm that, and have it saved. */
#include "campaign/campaign.h"
#include "tools/miscompiles.h"
#include "triage/reduction.h"
#include "triage/site.h"

#include <stdlib.h>

typedef struct filing {
    const ord_campaign *campaign;
    const ord_failure *failure;
    ord_arena arena;
    ord_sandbox sandbox;
    ord_trial first, last; /* Of the input, and of what will be saved. */
    bool is_reduced;
    const char *doubt; /* Why it is unconfirmed. */
} filing;

static bool is_same(const ord_trial *a, const ord_trial *b)
{
    return ord_verdict_id(&a->result.verdict) == ord_verdict_id(&b->result.verdict);
}

static ord_span reduce(filing *f, bool is_careful)
{
    ord_reducing reducing = {&f->sandbox, f->campaign->context, f->failure->seconds_to_reduce,
                             .is_careful = is_careful};
    f->is_reduced = f->failure->is_reduced;
    if (reducing.seconds <= 0)
        return f->first.text;
    reducing.watch = f->failure->reducing;
    ord_span text = ord_reduce_trial(&reducing, &f->arena, &f->first);
    f->is_reduced = reducing.is_finished;
    return text;
}

/* A hang that was suspected in haste is here given the whole time, and may end in any death. */
static bool confirm(filing *f, ord_span text, bool is_suspect)
{
    f->last = !is_suspect && ord_span_equal(text, f->first.text)
                  ? f->first
                  : ord_sandbox_try(&f->sandbox, &f->arena, text);
    ord_finding_kind kind = f->last.result.verdict.kind;
    f->doubt = is_suspect ? NULL : "It did not fail in the same way twice.";
    if (is_suspect ? !ord_is_death(kind)
                   : !ord_failure_persists(f->sandbox.tool, &f->first.result.verdict,
                                           &f->last.result.verdict))
        return false;
    f->doubt = "It did not fail each time under the command of its RUN line.";
    return ord_fails_plainly(&f->sandbox, text, kind);
}

static bool reduce_and_confirm(filing *f, bool is_suspect)
{
    ord_span reduced = reduce(f, false);
    if (confirm(f, reduced, is_suspect))
        return true;
    f->is_reduced = false;
    if (ord_span_equal(reduced, f->first.text) || !confirm(f, f->first.text, is_suspect))
        return false;
    /* The cuts went too far for some runs. For an overrun, more care would take too long. */
    if (f->last.result.verdict.kind == ORD_CRASH && !is_suspect &&
        !confirm(f, reduce(f, true), false)) {
        f->last = f->first;
        f->is_reduced = false;
    }
    return true;
}

bool ord_meet_saved(const ord_campaign *c, const ord_verdict *verdict)
{
    ord_finding saved;
    if (!ord_find_saved(c, verdict, &saved) || ord_words_have(c->fixed, saved.id))
        return false;
    if (!atomic_exchange(&ord_ledger_row_of(c->ledger, verdict)->is_taken, true))
        ord_ledger_add(c->ledger, &saved);
    return true;
}

/* Returns false if the signature is saved already, or is another process's to file. */
static bool take(const filing *f, const ord_verdict *verdict)
{
    const ord_campaign *c = f->campaign;
    return !ord_meet_saved(c, verdict) &&
           !atomic_exchange(&ord_ledger_row_of(c->ledger, verdict)->is_taken, true);
}

/* After a wild jump the worker's stack ends early. The stock tool, whose memory lies otherwise, may
 * show that it is a known crash, which `first` then becomes. */
static bool is_known_by_plain_stack(filing *f)
{
    ord_sandbox plain = f->sandbox;
    if (!plain.tool || plain.tool->command || !plain.tool->has_plain ||
        f->first.result.verdict.kind != ORD_CRASH)
        return false;
    ord_stack stack = ord_read_stack(&f->arena, f->first.log);
    if (ord_stack_phase(&stack))
        return false;
    plain.manner.is_plain = true;
    ord_trial trial = ord_sandbox_try(&plain, &f->arena, f->first.text);
    if (!trial.result.verdict.kind || !ord_meet_saved(f->campaign, &trial.result.verdict))
        return false;
    f->first = trial;
    return true;
}

static void try_first(filing *f)
{
    enum { OTHER_WORKERS = 3 };
    const ord_failure *failure = f->failure;
    ord_tool *tool = f->sandbox.tool;
    f->sandbox.manner.is_hasty = failure->is_suspect;
    f->first = ord_sandbox_try(&f->sandbox, &f->arena, failure->input);
    f->sandbox.manner.is_hasty = false;
    /* All the children of one worker have the same memory, which may happen to hide a fault. */
    if (f->first.result.verdict.kind || !tool || tool->command || !tool->has_plain ||
        failure->seen->kind != ORD_CRASH ||
        !ord_fails_plainly(&f->sandbox, failure->input, ORD_CRASH))
        return;
    for (int i = 0; i < OTHER_WORKERS && !f->first.result.verdict.kind; i++) {
        ord_tool_rest(tool);
        f->first = ord_sandbox_try(&f->sandbox, &f->arena, failure->input);
    }
}

static ord_verdict file(filing *f)
{
    const ord_campaign *c = f->campaign;
    const ord_failure *failure = f->failure;
    try_first(f);
    const ord_verdict *verdict = &f->first.result.verdict;
    f->doubt = failure->is_suspect ? NULL : "It did not fail alone in a fresh process.";
    if (is_known_by_plain_stack(f) || !verdict->kind || !take(f, verdict))
        return *verdict;

    bool is_confirmed = reduce_and_confirm(f, failure->is_suspect && verdict->kind == ORD_HANG);
    if (!is_confirmed || !is_same(&f->first, &f->last))
        ord_ledger_row_of(c->ledger, verdict)->is_taken = false;
    if (!is_confirmed)
        return (ord_verdict){0};
    if (f->sandbox.tool)
        ord_tool_check(f->sandbox.tool, c->plan.limits);
    /* It was only slow to crash, and has yet to be reduced as a crash. */
    if (verdict->kind == ORD_HANG && f->last.result.verdict.kind == ORD_CRASH) {
        ord_failure crash = *failure;
        crash.seen = &f->last.result.verdict;
        crash.input = f->last.text;
        crash.is_suspect = false;
        return ord_file_failure(c, &crash);
    }
    if (is_same(&f->first, &f->last) || take(f, &f->last.result.verdict)) {
        ord_finding finding =
            ord_save_finding(c, &f->arena, f->first.text, &f->last, f->is_reduced);
        ord_ledger_add(c->ledger, &finding);
    }
    return f->last.result.verdict;
}

ord_verdict ord_file_failure(const ord_campaign *c, const ord_failure *failure)
{
    filing f = {c, failure, ord_fatal_arena(), .sandbox = c->sandbox};
    f.sandbox.wanted = failure->seen->kind;
    f.sandbox.manner.watch = failure->confirming;
    ord_verdict verdict = file(&f);
    if (!verdict.kind && !ord_goes_on(failure->confirming))
        f.doubt = "The campaign ended before it was confirmed.";
    if (!verdict.kind && (f.doubt || failure->is_given))
        ord_save_unconfirmed(c, failure, f.doubt ? f.doubt : "It is slow, but it ends in time.");
    /* It is a known finding under another signature, such as one without symbols. */
    if (verdict.kind) {
        ord_ledger_row *row = ord_ledger_row_of(c->ledger, failure->seen);
        row->next_try = 16 * ORD_MIN(row->sightings, UINT16_MAX);
    }
    ord_arena_release(&f.arena);
    return verdict;
}

static bool is_uninterrupted(void *user)
{
    (void)user;
    return !ord_is_interrupted();
}

void ord_file_sighting(ord_campaign *c, ord_span input, const ord_verdict *seen, ord_span log)
{
    ord_watch watch = {is_uninterrupted, NULL};
    if (ord_ledger_sight(c->ledger, seen))
        ord_file_failure(c, &(ord_failure){input, seen, log,
                                           .is_suspect = c->sandbox.tool && seen->kind == ORD_HANG,
                                           .seconds_to_reduce = ORD_SECONDS_TO_REDUCE,
                                           .reducing = watch,
                                           .confirming = c->sandbox.tool ? watch : (ord_watch){0}});
    ord_gather_findings(c);
}

static ord_state meet_known(const ord_campaign *c, const ord_finding *finding)
{
    ord_arena arena = ord_fatal_arena();
    ord_span repro = {0};
    if (c->plan.known)
        ord_read_file(&arena,
                      ord_format(&arena, "%s/findings/%s/repro.mlir", c->plan.out, finding->id),
                      &repro);
    ord_state state = ord_known_meet(c->plan.known, &finding->verdict, repro);
    ord_arena_release(&arena);
    return state;
}

void ord_gather_findings(ord_campaign *c)
{
    while (c->findings.count < ORD_MOST_FINDINGS &&
           c->ledger->findings[c->findings.count].is_ready) {
        const ord_finding *finding = &c->ledger->findings[c->findings.count].finding;
        ORD_PUSH(c->arena, c->findings, *finding);
        c->findings.items[c->findings.count - 1].seconds = ord_campaign_seconds(c);
        for (size_t i = 0; i < c->plan.jobs; i++) {
            ord_slot *slot = c->jobs[i].slot;
            if (slot->num_known < ORD_MOST_KNOWN) {
                slot->known[slot->num_known] = ord_verdict_id(&finding->verdict);
                slot->num_known++;
            }
        }
        if (meet_known(c, finding) == ORD_STATE_KNOWN) {
            c->ledger->of_kind[finding->verdict.kind]--;
            continue;
        }
        ord_clear_progress();
        ord_complain("finding %s: %s", finding->id, finding->verdict.signature);
    }
}
