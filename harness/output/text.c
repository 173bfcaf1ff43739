/* Diagnostics with their source line and a caret, in the form that editors know from compilers. */
#include "output/text.h"
#include "pattern/match.h"
#include "system/colour.h"

#include <inttypes.h>
#include <stdlib.h>

/* Of a longer line, only this much around the caret is shown. */
enum { SHOWN_BYTES = 240 };

typedef struct view {
    FILE *out;
    const ord_palette *paint;
    const ord_input *input;
    ord_arena arena;
    ORD_VEC(ord_span) lines;
} view;

static view open_view(FILE *out, const ord_input *input)
{
    view v = {
        .out = out, .paint = ord_palette_for(out), .input = input, .arena = ord_fatal_arena()};
    ord_span rest = {input->source.text, input->file->text.text ? input->source.length : 0};
    while (rest.length) {
        ord_span line = ord_span_line(&rest);
        ORD_PUSH(&v.arena, v.lines, line);
    }
    return v;
}

static bool is_continuation(char c)
{
    return ((unsigned char)c & 0xC0) == 0x80;
}

/* Without text if the input has no such line. */
static ord_span line_of(const view *v, ord_position at)
{
    size_t index = (size_t)at.line - v->input->source.first_line;
    return index < v->lines.count && at.column ? v->lines.items[index] : (ord_span){0};
}

static void show_line(const view *v, ord_position at)
{
    ord_span line = line_of(v, at);
    if (!line.text)
        return;
    size_t caret = ORD_MIN(at.column - 1, line.length);
    size_t start =
        caret > SHOWN_BYTES / 2 && line.length > SHOWN_BYTES ? caret - SHOWN_BYTES / 2 : 0;
    size_t end = ORD_MIN(line.length, start + SHOWN_BYTES);
    for (int i = 0; i < 3; i++) {
        start += start < caret && is_continuation(line.text[start]);
        end += end < line.length && is_continuation(line.text[end]);
    }
    fputs(start ? "..." : "", v->out);
    /* Control characters in input must not reach a terminal. */
    for (size_t i = start; i < end; i++) {
        unsigned char c = (unsigned char)line.text[i];
        fputc((c < ' ' && c != '\t') || c == 0x7F ? '?' : c, v->out);
    }
    fprintf(v->out, "%s\n%s", end < line.length ? "..." : "", start ? "   " : "");
    for (size_t i = start; i < caret; i++)
        if (!is_continuation(line.text[i]))
            fputc(line.text[i] == '\t' ? '\t' : ' ', v->out);
    fprintf(v->out, "%s^%s\n", v->paint->good, v->paint->plain);
}

static void show_place(const view *v, ord_position at, const char *style, const char *label)
{
    fprintf(v->out, "%s%s:%" PRIu32 ":%" PRIu32 ":%s %s%s:%s ", v->paint->strong,
            v->input->file->path, at.line, at.column, v->paint->plain, style, label,
            v->paint->plain);
}

static bool has_same_center(const ord_diagnostic *a, const ord_diagnostic *b)
{
    return a && b && a->path_length && b->path_length && a->at.line == b->at.line &&
           a->at.column == b->at.column && strcmp(a->path->node, b->path->node) == 0;
}

/* Before the first failure at a center. */
static void show_center(view *v, size_t index)
{
    const ord_report *report = v->input->report;
    const ord_diagnostic *first = ord_report_diagnostic(report, index);
    if (!first->path_length ||
        (index && has_same_center(first, ord_report_diagnostic(report, index - 1))))
        return;
    size_t count = 1;
    while (has_same_center(first, ord_report_diagnostic(report, index + count)))
        count++;
    fprintf(v->out, "node %s: %s\n", first->path->node, ord_plural(&v->arena, count, "failure"));
}

static void show_diagnostic(view *v, const ord_diagnostic *diagnostic)
{
    show_place(v, diagnostic->at, v->paint->bad, "error");
    fprintf(v->out, "%s [%s]\n", diagnostic->message, diagnostic->code);
    show_line(v, diagnostic->at);
    ord_buffer path = {.arena = &v->arena};
    ord_path_append(&path, diagnostic->path, diagnostic->path_length);
    fputs(ord_buffer_text(&path), v->out);
    for (const ord_note *note = diagnostic->notes; note; note = note->next) {
        show_place(v, note->at, v->paint->aside, "note");
        fprintf(v->out, "%s\n", note->message);
        show_line(v, note->at);
    }
}

void ord_show_report(FILE *out, const ord_input *input)
{
    const ord_report *report = input->report;
    if (!ord_report_num_diagnostics(report))
        return;
    view v = open_view(out, input);
    for (size_t i = 0; i < ord_report_num_diagnostics(report); i++) {
        show_center(&v, i);
        show_diagnostic(&v, ord_report_diagnostic(report, i));
    }
    for (size_t i = 0; i < ord_report_num_skips(report); i++) {
        const ord_skip *skip = ord_report_skip(report, i);
        show_place(&v, skip->at, v.paint->caution, "skipped");
        fprintf(out, "check '%s' of '%s', which needs check '%s' of '%s' on line %" PRIu32 "\n",
                skip->check, skip->op, skip->cause_check, skip->cause_op, skip->cause_at.line);
    }
    ord_arena_release(&v.arena);
}

static unsigned column_in_characters(const view *v, ord_position at)
{
    ord_span line = line_of(v, at);
    unsigned column = at.column;
    for (size_t i = 0; i < line.length && i + 1 < at.column; i++)
        column -= is_continuation(line.text[i]);
    return column;
}

void ord_add_diagnostic_cases(ord_arena *arena, ord_cases *cases, ord_case module,
                              const ord_input *input)
{
    char *log = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&log, &length);
    if (!out)
        ord_die("out of memory");
    view v = open_view(out, input);
    for (size_t i = 0; i < ord_report_num_diagnostics(input->report); i++) {
        const ord_diagnostic *diagnostic = ord_report_diagnostic(input->report, i);
        size_t start = length;
        show_diagnostic(&v, diagnostic);
        if (fflush(out) != 0)
            ord_die("out of memory");
        ord_case c = module;
        c.result = ORD_CASE_FAILED;
        c.name = ord_format(arena, "%s, error %zu", module.name, i + 1);
        c.rule = ORD_JOIN(arena, diagnostic->code);
        c.message = ORD_JOIN(arena, diagnostic->message);
        c.line = diagnostic->at.line;
        c.column = column_in_characters(&v, diagnostic->at);
        c.log = ord_span_copy(arena, (ord_span){log + start, length - start});
        ORD_PUSH(arena, *cases, c);
    }
    fclose(out);
    free(log);
    ord_arena_release(&v.arena);
}

bool ord_event_is_shown(const ord_event *event)
{
    return event->kind == ORD_EVENT_END || event->kind == ORD_EVENT_NOT_RUN ||
           event->kind == ORD_EVENT_CENTER || event->kind == ORD_EVENT_SEARCH;
}

const char *ord_outcome_name(ord_outcome outcome)
{
    static const char *const names[] = {"unsettled", "passed", "failed", "skipped", "waiting"};
    return names[outcome];
}

void ord_show_trace(FILE *out, const ord_input *input, const ord_trace *trace)
{
    if (!trace->events.count)
        return;
    view v = open_view(out, input);
    for (size_t i = 0, depth = 0; i < trace->events.count; i++) {
        const ord_event *event = &trace->events.items[i];
        depth += event->kind == ORD_EVENT_BEGIN || event->kind == ORD_EVENT_RESUME;
        depth -= event->kind == ORD_EVENT_END;
        if (!ord_event_is_shown(event))
            continue;
        bool is_part = event->kind == ORD_EVENT_CENTER || event->kind == ORD_EVENT_SEARCH;
        show_place(&v, event->block ? event->block->at : event->op->at, v.paint->aside, "trace");
        fprintf(out, "step %d '%s' %s: %s%s\n", event->step,
                ord_excerpt(&v.arena, ord_term_span(event->op->name)), event->name,
                ord_outcome_name(event->outcome), depth > is_part ? " (on demand)" : "");
    }
    ord_arena_release(&v.arena);
}

const char *ord_plural(ord_arena *arena, uint64_t count, const char *noun)
{
    return ord_format(arena, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

void ord_write_to_file(void *user, const char *bytes, size_t length)
{
    fwrite(bytes, 1, length, user);
}
