/* The target `self`: ordeal's own parser, verifier and printer, before every oracle. */
#include "ir/walk.h"
#include "oracles/miscompile.h"
#include "oracles/oracles.h"
#include "report/codes.h"
#include "system/fatal.h"
#include "system/sanitizer.h"
#include "targets/dialects.h"
#include "targets/target.h"
#include "text/lexer.h"
#include "text/print.h"
#include "text/split.h"

#include <stdlib.h>

typedef struct self {
    ord_arena arena;
    ord_context *context, *mirror;
    const ord_order_rules *rules;
} self;

typedef struct answer {
    ord_module *module;
    ord_report *report;
    ord_status status;
} answer;

/* The three answers live at once, so that they cannot share an address. */
typedef struct trial {
    const self *self;
    const ord_run *run;
    ord_result *result;
    ord_arena scratch;
    ord_trace trace;
    answer first, repeated, reread;
} trial;

static void *open_self(void)
{
    self *s = calloc(1, sizeof *s);
    if (!s)
        ord_die("out of memory");
    s->arena = ord_fatal_arena();
    s->context = ord_harness_context(ORD_PLAIN);
    s->mirror = ord_harness_context(ORD_MIRRORED);
    s->rules = ord_order_rules_create(&s->arena, s->context);
    return s;
}

static void set_text(char *room, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    memcpy(room, text, length);
    room[length] = '\0';
}

static void follow_check(void *user, const ord_event *event)
{
    ord_running_checks *checks = user;
    size_t at = event->kind == ORD_EVENT_END ? --checks->depth : checks->depth++;
    if (event->kind == ORD_EVENT_END || at >= ORD_COUNT(checks->at))
        return;
    bool is_users = event->op->info && event->op->info->origin == ORD_FROM_USER;
    *checks->at[at].op = '\0';
    if (!is_users)
        return;
    set_text(checks->at[at].name, sizeof checks->at[at].name, event->name);
    set_text(checks->at[at].op, sizeof checks->at[at].op, event->op->name->text);
    checks->at[at].is_of_trait = !ord_is_own_check(event->name);
}

/* Returns false if memory ran out. */
static bool consult(trial *t, answer *a, const ord_context *context, ord_source source,
                    ord_trace *trace)
{
    enum { EVENTS_AN_OP = 16 };
    a->report = ord_fatal_report();
    *t->run->phase = ORD_PARSING;
    a->status = ord_module_parse(context, source, a->report, &a->module);
    *t->run->phase = ORD_VERIFYING;
    if (a->module && trace)
        ORD_RESERVE(trace->arena, trace->events, EVENTS_AN_OP * (size_t)a->module->num_ops);
    if (a->module)
        a->status = ord_module_verify_traced(a->module, 0, a->report, trace);
    *t->run->phase = ORD_JUDGING;
    t->run->checks->depth = 0;
    return a->status != ORD_NO_MEMORY ||
           ord_find(&t->result->verdict, ORD_MEMORY, "out of memory", "an allocation failed");
}

static void see(trial *t, uint64_t feature)
{
    uint8_t *seen = t->run->features ? &t->run->features[feature % ORD_NUM_FEATURES] : NULL;
    if (seen && !*seen)
        *seen = t->result->is_new = true;
}

/* An op and the subject of its diagnostic, less anything that the input can vary without end. */
static uint64_t feature_of(const ord_diagnostic *diagnostic)
{
    uint64_t feature = ord_hash(diagnostic->code, strlen(diagnostic->code), 0);
    const char *c = diagnostic->message;
    for (bool names_op = *c == '\''; names_op && *c && !strchr(":@\"", *c); c++)
        feature = ord_is_digit(*c) ? feature : ord_hash_join(feature, (unsigned char)*c);
    return feature;
}

static void observe(trial *t)
{
    ord_tally *tally = t->run->tally;
    const answer *a = &t->first;
    for (size_t i = 0; i < ord_report_num_diagnostics(a->report); i++) {
        const ord_diagnostic *diagnostic = ord_report_diagnostic(a->report, i);
        for (size_t k = 0; k < ORD_MIN(ord_num_codes, ORD_MOST_CODES); k++)
            tally->codes[k] += ord_text_is(diagnostic->code, ord_codes[k]);
        see(t, feature_of(diagnostic));
    }
    for (size_t i = 0; i < t->trace.events.count; i++) {
        const ord_event *event = &t->trace.events.items[i];
        tally->assumptions += event->kind == ORD_EVENT_READ && event->read.assumed;
        if (event->kind != ORD_EVENT_END && event->kind != ORD_EVENT_NOT_RUN)
            continue;
        tally->checks++;
        /* A check that passes is new only in a valid module, as only those give claims. */
        if (event->op->info && (event->outcome != ORD_PASSED || a->status == ORD_OK))
            see(t,
                ord_hash(event->name, strlen(event->name), event->op->name->hash + event->outcome));
    }
    t->result->is_custom = a->status == ORD_CUSTOM_SYNTAX;
    tally->parsed += t->result->parses = a->module != NULL;
    tally->accepted += t->result->is_valid = a->status == ORD_OK;
}

static bool judge_claim(trial *t, ord_source source)
{
    /* Text that ordeal declines to read has had no verdict. */
    if (t->run->ignores_claims || t->first.status == ORD_CUSTOM_SYNTAX ||
        t->first.status == ORD_PAST_LIMIT)
        return true;
    ord_claim claim = ord_claim_read(&t->scratch, source);
    if (!ord_judge_claim(&t->scratch, &claim, t->first.report, &t->result->verdict))
        return false;
    t->run->tally->claimed_valid += claim.kind == ORD_CLAIM_VALID;
    t->run->tally->claimed_broken += claim.kind == ORD_CLAIM_BROKEN;
    t->run->tally->faults += claim.faults.count;
    return true;
}

static bool is_comment(ord_span line)
{
    return ord_span_starts(ord_span_trim(line), "//");
}

static bool differ_only_in_comments(ord_span given, ord_span printed)
{
    while (given.length) {
        ord_span line = ord_span_line(&given);
        if (line.length < printed.length && printed.text[line.length] == '\n' &&
            memcmp(line.text, printed.text, line.length) == 0)
            printed = ord_span_from(printed, printed.text + line.length + 1);
        else if (!is_comment(line))
            return false;
    }
    return !printed.length;
}

/* A mutant was made by the printer, so it mostly prints as it is. That text has been read again. */
static void judge_round_trip(trial *t, ord_source source)
{
    ord_buffer text = {.arena = &t->scratch};
    *t->run->phase = ORD_PRINTING;
    ord_module_append(&text, t->first.module);
    *t->run->phase = ORD_JUDGING;
    const answer *again = &t->repeated;
    if (!differ_only_in_comments((ord_span){source.text, source.length},
                                 (ord_span){text.items, text.count})) {
        again = &t->reread;
        /* The limits go by the size of the text, which printing changes. */
        if (!consult(t, &t->reread, t->self->context, (ord_source){text.items, text.count, 1},
                     NULL) ||
            again->status == ORD_PAST_LIMIT)
            return;
    }
    t->run->tally->round_trips +=
        ord_judge_round_trip(&t->scratch, t->first.module, t->first.report, again->module,
                             again->report, &t->result->verdict);
}

/* The oracles that name a cause come before those that see only its effect. */
static void judge(trial *t, ord_source source)
{
    ord_verdict *verdict = &t->result->verdict;
    if (!consult(t, &t->first, t->self->context, source, &t->trace))
        return;
    observe(t);
    if (t->first.module && !ord_judge_order(&t->scratch, t->self->rules, t->first.module, &t->trace,
                                            t->first.report, verdict))
        return;
    if (!consult(t, &t->repeated, t->self->mirror, source, NULL) ||
        !ord_judge_repeat(&t->scratch, t->first.report, t->repeated.report, verdict))
        return;
    t->run->tally->repeats++;
    if (judge_claim(t, source) && t->first.module)
        judge_round_trip(t, source);
    if (!verdict->kind && t->first.status == ORD_OK && ord_judge_strict(t->first.module, verdict))
        ord_judge_passes(
            &(ord_pass_judge){&t->scratch, t->self->mirror, t->run, .verdict = verdict},
            t->first.module, (ord_span){source.text, source.length});
}

static void forget(answer *a)
{
    ord_module_destroy(a->module);
    ord_report_destroy(a->report);
}

/* Returns how many bytes of heap it kept, where that can be known. */
static size_t run_once(const self *s, const ord_run *run, ord_result *result)
{
    size_t before = ord_heap_bytes();
    ord_splitter splitter = {.rest = run->text};
    for (ord_source source; !result->verdict.kind && ord_split_next(&splitter, &source);) {
        trial t = {s, run, result, .scratch = ord_fatal_arena()};
        t.trace = (ord_trace){
            .arena = &t.scratch, .with_reads = true, .on_check = follow_check, .user = run->checks};
        run->tally->runs++;
        judge(&t, source);
        forget(&t.first);
        forget(&t.repeated);
        forget(&t.reread);
        ord_arena_release(&t.scratch);
    }
    return ORD_MAX(ord_heap_bytes(), before) - before;
}

static ord_result run_self(void *state, const ord_run *run)
{
    ord_result result = {0};
    if (!run_once(state, run, &result) || result.verdict.kind)
        return result;
    /* The C library and a fuzzing engine allocate now and then, but a leak grows every time. */
    enum { CONFIRMATIONS = 3 };
    ord_run again = *run;
    again.tally = &(ord_tally){0};
    size_t kept = 1;
    for (int i = 0; i < CONFIRMATIONS && kept; i++)
        kept = run_once(state, &again, &result);
    if (kept)
        ord_find(&result.verdict, ORD_MEMORY, "leak", "each run on this input leaks %zu bytes",
                 kept);
    return result;
}

const ord_target ord_self_target = {open_self, run_self};
