/* Reading assertions, fatal errors and sanitizers' reports, and signing a death. */
#include "triage/crash.h"
#include "input/messages.h"
#include "system/fatal.h"
#include "triage/site.h"

#include <stdio.h>

typedef struct report {
    ord_finding_kind kind; /* ORD_NO_FINDING if the log has none. */
    ord_span headline;
    ord_span rest; /* The log from the headline on. */
    /* What tells faults at one site apart, and what stands in for a stack. Either may be NULL. */
    const char *cause, *place;
    const char *site; /* In place of `place`, as it outlasts an edit of the file. */
} report;

static ord_span between(ord_span line, const char *open, const char *close)
{
    const char *start = open ? ord_span_find(line, open) : NULL;
    line = start ? ord_span_from(line, start + strlen(open)) : line;
    const char *end = ord_span_find(line, close);
    return end ? ord_span_before(line, end) : line;
}

static const char *without_folders(ord_arena *arena, ord_span path)
{
    const char *slash = path.length ? memrchr(path.text, '/', path.length) : NULL;
    return ord_excerpt(arena, slash ? ord_span_from(path, slash + 1) : path);
}

static const char *without_line(ord_arena *arena, const char *place)
{
    return ord_format(arena, "%.*s", (int)strcspn(place, ":"), place);
}

/* The name in "PROGRAM: FILE:LINE: PROTOTYPE: Assertion", or in the BSDs' ", function NAME,". */
static const char *asserting_function(ord_arena *arena, ord_span line, bool is_glibc)
{
    if (!is_glibc)
        return ord_excerpt(arena, between(line, ", function ", ", file "));
    ord_span head = between(line, ": ", ": Assertion `");
    return ord_function_name(arena, between(head, ": ", "\n"));
}

static bool read_headline(ord_arena *arena, ord_span line, ord_span previous, report *r)
{
    *r = (report){ORD_CRASH, .headline = line};
    if (ord_span_find(line, ": Assertion `") || ord_span_starts(line, "Assertion failed: ")) {
        bool is_glibc = ord_span_find(line, ": Assertion `");
        r->cause = ord_format(arena, "assertion %s",
                              ord_excerpt(arena, is_glibc ? between(line, "Assertion `", "' failed")
                                                          : between(line, ": ", ", function ")));
        r->place = without_folders(arena, is_glibc ? between(line, ": ", ": ")
                                                   : between(line, ", file ", "\n"));
        r->site = asserting_function(arena, line, is_glibc);
    } else if (ord_span_starts(line, "UNREACHABLE executed")) {
        r->place = without_folders(arena, between(line, " at ", "!"));
        r->cause = "UNREACHABLE";
        /* Its message, if it has one, is the line before. */
        bool has_message =
            previous.length && !ord_span_is(ord_span_trim(previous), "^") &&
            !ord_next_message(&(ord_span){previous.text, previous.length}, &(ord_message){0});
        if (has_message) {
            r->cause = ord_format(arena, "UNREACHABLE %s", ord_message_gist(arena, previous).text);
            r->site = without_line(arena, r->place);
            r->headline = ord_span_of(ord_format(arena, "%s: %s", ord_excerpt(arena, line),
                                                 ord_excerpt(arena, previous)));
        }
    } else if (ord_span_starts(line, "LLVM ERROR: ")) {
        r->place = ord_message_gist(arena, line).text;
    } else if (ord_span_starts(line, "==") && ord_span_find(line, "Sanitizer: ") &&
               (ord_span_find(line, "ERROR: ") || ord_span_find(line, "WARNING: Memory"))) {
        r->kind = ord_span_find(line, "LeakSanitizer") ? ORD_MEMORY : ORD_CRASH;
        r->headline = between(line, ": ", "\n");
        r->place = ord_excerpt(arena, between(line, "Sanitizer: ", " on "));
        r->cause = r->kind == ORD_MEMORY ? "leak" : NULL;
    } else if (ord_span_find(line, ": runtime error: ") && !ord_span_find(line, ": error: ") &&
               !ord_span_find(line, ": note: ")) {
        r->place = without_folders(arena, between(line, NULL, ": runtime error: "));
    } else {
        return ord_span_starts(line, "Stack dump") || ord_span_starts(line, "terminate called");
    }
    return true;
}

static bool is_echo(ord_arena *arena, const ord_death *death, ord_span line)
{
    return ord_span_find(death->input, ord_span_copy(arena, line).text);
}

static report read_report(ord_arena *arena, const ord_death *death)
{
    report r;
    for (ord_span log = death->log, previous = {0}; log.length;) {
        ord_span rest = log, line = ord_span_line(&log);
        /* Only the lines of a diagnostic are indented, and they are most of a log. */
        if (line.length && line.text[0] != ' ' && read_headline(arena, line, previous, &r) &&
            !is_echo(arena, death, line)) {
            r.rest = rest;
            return r;
        }
        previous = line;
    }
    return (report){.rest = death->log};
}

bool ord_has_died(const ord_death *death)
{
    if (death->ending.overrun || death->ending.signal)
        return true;
    ord_arena arena = ord_fatal_arena();
    bool has_report = read_report(&arena, death).kind;
    ord_arena_release(&arena);
    return has_report;
}

static void judge_overrun(ord_arena *arena, const ord_death *death, const ord_stack *stack,
                          ord_verdict *verdict)
{
    const char *how = ord_describe_ending(arena, death->ending, death->limits);
    const char *site = ord_sampled_site(stack), *phase = ord_stack_phase(stack);
    site = site ? site : phase ? ord_format(arena, "the %s", phase) : "with no stack";
    if (death->ending.overrun == ORD_PAST_OUTPUT)
        ord_find(verdict, ORD_MEMORY, "output", "the target %s", how);
    else
        ord_find(verdict, death->ending.overrun == ORD_PAST_TIME ? ORD_HANG : ORD_MEMORY, site,
                 "%s %s", ord_sampled_site(stack) || phase ? site : "the target", how);
}

/* With no stack and no report, a tool's last words may still tell two deaths apart. */
static const char *last_words(ord_arena *arena, ord_span log)
{
    ord_span last = ord_span_of("");
    if (ord_next_message(&(ord_span){log.text, log.length}, &(ord_message){0}))
        return "";
    while (log.length) {
        ord_span line = ord_span_trim(ord_span_line(&log));
        bool is_shells = ord_span_find(line, "Segmentation fault") ||
                         ord_span_find(line, "Aborted") || ord_span_starts(line, "PLEASE submit");
        last = line.length && !is_shells ? line : last;
    }
    last = ord_message_gist(arena, last);
    return last.length ? ord_format(arena, ": %s", last.text) : "";
}

static void judge_crash(ord_arena *arena, const ord_death *death, const report *r,
                        const ord_stack *stack, ord_verdict *verdict)
{
    const char *how = ord_describe_ending(arena, death->ending, death->limits);
    const char *site = ord_crash_site(arena, stack);
    const char *where = site ? site : death->place;
    where = where ? ord_format(arena, " in %s", where) : "";
    const char *signature = site ? site : r->site && *r->site ? r->site : r->place;
    if (!signature)
        signature = ord_format(arena, "%s%s%s", how, where,
                               stack->depth ? "" : last_words(arena, death->log));
    if (r->cause)
        signature = ord_format(arena, "%s: %s", signature, r->cause);
    bool has_headline = r->kind && !ord_span_starts(r->headline, "Stack dump");
    ord_find(verdict, r->kind ? r->kind : ORD_CRASH, signature, "%s",
             has_headline ? ord_excerpt(arena, r->headline)
                          : ord_format(arena, "the process %s%s", how, where));
    /* An assertion says what failed at its end, after a long path and a longer prototype. */
    if (r->cause && ord_text_starts(r->cause, "assertion"))
        snprintf(verdict->detail, sizeof verdict->detail, "%s failed at %s%s", r->cause, r->place,
                 site ? ord_format(arena, ", under %s", site) : "");
}

ord_verdict ord_judge_death(const ord_death *death)
{
    ord_arena arena = ord_fatal_arena();
    ord_verdict verdict = {0};
    report r = read_report(&arena, death);
    ord_stack stack = ord_read_stack(&arena, r.rest);
    if (death->ending.overrun)
        judge_overrun(&arena, death, &stack, &verdict);
    else
        judge_crash(&arena, death, &r, &stack, &verdict);
    ord_arena_release(&arena);
    return verdict;
}
