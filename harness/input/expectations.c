/* Reading `// expected-KIND [@above|@below|@+N|@-N] {{TEXT}}`, and matching it with diagnostics.
 *
 * TEXT is a code or part of a message; after `-re`, parts of it in a second pair of braces are
 * regular expressions, as in MLIR. Notes may be expected, but need not be. */
#include "input/expectations.h"
#include "system/fatal.h"
#include "text/lexer.h"

#include <regex.h>
#include <stdlib.h>

/* Each diagnostic is tried against those of its line, which this keeps from being quadratic. */
enum { MOST_FOR_A_LINE = 100 };

typedef struct expectation {
    const char *kind, *text;
    const char *malformed; /* What it lacks, if anything. */
    ord_position at;
    int64_t line;
    bool is_pattern, awaits_line, is_met;
} expectation;

typedef struct matcher {
    ord_arena arena;
    ORD_VEC(expectation) all;
} matcher;

static bool take(ord_span *rest, const char *prefix)
{
    if (!ord_span_starts(*rest, prefix))
        return false;
    *rest = (ord_span){rest->text + strlen(prefix), rest->length - strlen(prefix)};
    return true;
}

static void read_place(expectation *e, ord_span *rest, int64_t line_above)
{
    e->line = e->at.line;
    *rest = ord_span_trim(*rest);
    if (!take(rest, "@"))
        return;
    int64_t sign = take(rest, "+") ? 1 : take(rest, "-") ? -1 : 0, distance = 0;
    for (; sign && rest->length && ord_is_digit(*rest->text);
         *rest = (ord_span){rest->text + 1, rest->length - 1})
        distance = ORD_MIN(10 * distance + *rest->text - '0', INT32_MAX);
    e->line += sign * distance;
    if (take(rest, "above"))
        e->line = line_above;
    else if (take(rest, "below"))
        e->awaits_line = true;
    else if (!sign)
        e->malformed = "@above, @below, @+N or @-N";
}

/* Returns false for a line that expects nothing. */
static bool read_line(matcher *m, ord_span line, uint32_t number, int64_t line_above)
{
    static const char *const kinds[] = {"error", "note", "warning", "remark"};
    const char *comment = line.length ? memmem(line.text, line.length, "//", 2) : NULL;
    const char *end = line.text + line.length;
    const char *start = comment ? memmem(comment, (size_t)(end - comment), "expected-", 9) : NULL;
    if (!start)
        return false;
    ord_span rest = {start + 9, (size_t)(end - start) - 9};
    expectation e = {.at = {number, (uint32_t)(start - line.text) + 1}};
    for (size_t i = 0; !e.kind && i < ORD_COUNT(kinds); i++)
        e.kind = take(&rest, kinds[i]) ? kinds[i] : NULL;
    /* Prose may mention expected-error. */
    if (!e.kind || !memchr(rest.text, '{', rest.length))
        return false;
    e.is_pattern = take(&rest, "-re");
    read_place(&e, &rest, line_above);
    rest = ord_span_trim(rest);
    if (take(&rest, "{{") && rest.length >= 2 && memcmp(rest.text + rest.length - 2, "}}", 2) == 0)
        e.text = ord_arena_text(&m->arena, rest.text, rest.length - 2);
    else if (!e.malformed)
        e.malformed = "{{TEXT}} at the end of the line";
    ORD_PUSH(&m->arena, m->all, e);
    return true;
}

static void read_all(matcher *m, ord_source source)
{
    ord_span rest = {source.text, source.length};
    size_t placed = 0;
    int64_t line_above = 0;
    for (uint32_t number = source.first_line; rest.length; number++) {
        if (read_line(m, ord_span_line(&rest), number, line_above))
            continue;
        line_above = number;
        for (; placed < m->all.count; placed++)
            if (m->all.items[placed].awaits_line)
                m->all.items[placed].line = number;
    }
}

static bool matches_pattern(matcher *m, expectation *e, const char *message)
{
    ord_buffer pattern = {.arena = &m->arena};
    bool is_regex = false;
    for (const char *at = e->text; *at; at++) {
        if (ord_text_starts(at, is_regex ? "}}" : "{{")) {
            ord_buffer_char(&pattern, is_regex ? ')' : '(');
            is_regex = !is_regex;
            at++;
        } else {
            ord_buffer_format(&pattern, "%s%c",
                              !is_regex && strchr(".[()*+?{|^$\\", *at) ? "\\" : "", *at);
        }
    }
    regex_t compiled;
    if (regcomp(&compiled, ord_buffer_text(&pattern), REG_EXTENDED | REG_NOSUB) != 0) {
        e->malformed = "a valid regular expression";
        return false;
    }
    bool matches = regexec(&compiled, message, 0, NULL, 0) == 0;
    regfree(&compiled);
    return matches;
}

static int compare_lines(const void *left, const void *right)
{
    const expectation *a = left, *b = right;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->at.line > b->at.line) - (a->at.line < b->at.line);
}

/* One comment meets one diagnostic. */
static bool meet(matcher *m, const char *kind, uint32_t line, const char *code, const char *message)
{
    size_t low = 0;
    for (size_t high = m->all.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (m->all.items[middle].line < line)
            low = middle + 1;
        else
            high = middle;
    }
    size_t end = ORD_MIN(m->all.count, low + MOST_FOR_A_LINE);
    for (; low < end && m->all.items[low].line == line; low++) {
        expectation *e = &m->all.items[low];
        if (e->is_met || e->malformed || strcmp(e->kind, kind) != 0)
            continue;
        e->is_met =
            (code && strcmp(e->text, code) == 0) ||
            (e->is_pattern ? matches_pattern(m, e, message) : strstr(message, e->text) != NULL);
        if (e->is_met)
            return true;
    }
    return false;
}

static void report_unmet(matcher *m, ord_report *report, const expectation *e)
{
    const char *subject = ord_format(&m->arena, "expected-%s", e->kind);
    if (e->malformed)
        ord_report_add(report, &report->entries, ORD_E_EXPECTATION, e->at, subject, e->malformed,
                       "another form");
    else if (!e->is_met)
        ord_report_add(report, &report->entries, ORD_E_EXPECTATION, e->at, subject,
                       ord_format(&m->arena, "{{%s}} on line %lld",
                                  ord_excerpt(&m->arena, ord_span_of(e->text)), (long long)e->line),
                       "no such diagnostic");
}

void ord_match_expectations(ord_source source, ord_report *report)
{
    matcher m = {.arena = ord_fatal_arena()};
    read_all(&m, source);
    if (m.all.count)
        qsort(m.all.items, m.all.count, sizeof *m.all.items, compare_lines);
    for (size_t i = MOST_FOR_A_LINE; i < m.all.count; i++)
        if (m.all.items[i].line == m.all.items[i - MOST_FOR_A_LINE].line)
            m.all.items[i].malformed = "one of at most 100 for a line";

    ord_entries found = report->entries;
    report->entries = (ord_entries){0};
    for (size_t i = 0; i < found.diagnostics.count; i++) {
        ord_diagnostic diagnostic = found.diagnostics.items[i];
        for (const ord_note *note = diagnostic.notes; note; note = note->next)
            meet(&m, "note", note->at.line, NULL, note->message);
        if (meet(&m, "error", diagnostic.at.line, diagnostic.code, diagnostic.message))
            continue;
        diagnostic.message = ord_format(&report->arena, "unexpected: %s", diagnostic.message);
        ORD_PUSH(&report->arena, report->entries.diagnostics, diagnostic);
    }
    for (size_t i = 0; i < m.all.count; i++)
        report_unmet(&m, report, &m.all.items[i]);
    ord_arena_release(&m.arena);
}
