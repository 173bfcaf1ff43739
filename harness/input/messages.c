/* Reading FILE:LINE:COLUMN: SEVERITY: TEXT. */
#include "input/messages.h"
#include "system/keeper.h"
#include "text/lexer.h"

#include <stdlib.h>

uint32_t ord_count_lines(ord_span text)
{
    uint32_t lines = 0;
    for (; text.length; lines++)
        ord_span_line(&text);
    return lines;
}

uint32_t ord_input_line(ord_span file, uint32_t line)
{
    static const char *const names[] = {"<stdin>", "/dev/stdin", ORD_INPUT_STEM};
    for (size_t i = 0; i < ORD_COUNT(names); i++) {
        const char *name = ord_span_find(file, names[i]);
        if (!name)
            continue;
        /* MLIR 19, unlike 22, counts from the marker: "within split at <stdin>:12 offset ". */
        const char *marker = ord_span_find(ord_span_from(file, name), ":");
        return marker ? line + (uint32_t)strtoul(marker + 1, NULL, 10) - 1 : line;
    }
    return 0;
}

/* Takes ":NUMBER" off the end. */
static bool take_number(ord_span *place, uint32_t *number)
{
    size_t start = place->length;
    while (start && ord_is_digit(place->text[start - 1]))
        start--;
    if (start == place->length || !start || place->text[start - 1] != ':')
        return false;
    *number = (uint32_t)strtoul(place->text + start, NULL, 10);
    place->length = start - 1;
    return true;
}

/* A message with no position opens with its severity, or with "<unknown>:0". A line of the input
 * that is shown under a message may hold anything, but has no such opening. */
static bool read_place(ord_span place, ord_message *message)
{
    message->at = (ord_position){0};
    message->input_line = 0;
    message->file = place;
    if (!place.length || ord_span_is(place, "<unknown>:0") || ord_span_starts(place, "loc("))
        return true;
    if (ord_span_find(place, "// ") || !take_number(&message->file, &message->at.column) ||
        !take_number(&message->file, &message->at.line))
        return false;
    message->input_line = ord_input_line(message->file, message->at.line);
    return true;
}

static bool read_message(ord_span line, ord_message *message)
{
    static const char *const severities[] = {"error", "note", "warning", "remark"};
    for (const char *start = line.text; start;) {
        ord_span rest = ord_span_from(line, start);
        for (size_t i = 0; i < ORD_COUNT(severities); i++) {
            size_t length = strlen(severities[i]);
            if (!ord_span_starts(rest, severities[i]) ||
                !ord_span_starts(ord_span_from(rest, start + length), ": "))
                continue;
            message->severity = severities[i];
            message->text = ord_span_from(rest, start + length + 2);
            return read_place(ord_span_before(line, start > line.text ? start - 2 : start),
                              message);
        }
        start = ord_span_find(rest, ": ");
        start = start ? start + 2 : NULL;
    }
    return false;
}

/* mlir-opt 22 complains of `expected-error` comments even when it is not asked to check them. */
static bool is_about_expectation(ord_span text)
{
    return (ord_span_starts(text, "expected ") && ord_span_find(text, "\" was not produced")) ||
           ord_span_starts(text, "invalid regex: ");
}

bool ord_next_message(ord_span *log, ord_message *message)
{
    while (log->length)
        if (read_message(ord_span_line(log), message) && !is_about_expectation(message->text))
            return true;
    return false;
}

bool ord_next_error(ord_span *log, ord_message *error)
{
    while (ord_next_message(log, error)) {
        if (error->severity[0] != 'e')
            continue;
        /* A verifier's error opens with its op, or has a note that shows it. */
        ord_message note;
        error->is_of_syntax = !ord_span_starts(error->text, "'") &&
                              !(ord_next_message(&(ord_span){log->text, log->length}, &note) &&
                                ord_span_starts(note.text, "see current operation"));
        return true;
    }
    return false;
}

/* Past the quotation or the bracket that opens at `at`; just past `at` if it never closes. */
static size_t end_of_group(ord_span text, size_t at)
{
    char open = text.text[at];
    for (size_t i = at + 1, depth = 1; i < text.length; i++) {
        char c = text.text[i];
        if (open == '\'' || open == '"' ? c == open
                                        : c && strchr(">])}", c) && text.text[i - 1] != '-')
            depth--;
        else if (open != '\'' && open != '"' && c && strchr("<[({", c))
            depth++;
        if (!depth)
            return i + 1;
    }
    return at + 1;
}

/* A word with a digit or a sigil is a number, a type or a name. So is one that opens a bracket. */
static bool is_particular(ord_span text, size_t at, size_t end)
{
    for (size_t i = at; i < end; i++)
        if (ord_is_digit(text.text[i]) || text.text[i] == '.')
            return true;
    return (at && strchr("@%^#!", text.text[at - 1])) ||
           (end < text.length && text.text[end] == '<');
}

ord_span ord_message_gist(ord_arena *arena, ord_span text)
{
    enum { MOST_WORDS = 14 };
    ord_buffer gist = {.arena = arena};
    size_t at = ord_span_starts(text, "custom op '") ? strlen("custom op ") : 0;
    if (at < text.length && text.text[at] == '\'') {
        size_t end = end_of_group(text, at);
        ord_buffer_add(&gist, text.text + at, end - at);
        at = end;
    }
    for (size_t words = 0; at < text.length && words < MOST_WORDS;) {
        char c = text.text[at];
        size_t end = at + 1;
        bool is_apostrophe = c == '\'' && at && ord_is_word_part(text.text[at - 1]);
        if (c && strchr("'\"<[({", c) && !is_apostrophe)
            end = end_of_group(text, at);
        while (ord_is_word_part(c) && end < text.length && ord_is_word_part(text.text[end]))
            end++;
        bool ends_sentence = end > at + 1 && text.text[end - 1] == '.';
        if (ord_is_word_start(c) && !is_particular(text, at, end - ends_sentence)) {
            ord_buffer_put(&gist, gist.count ? " " : "");
            ord_buffer_add(&gist, text.text + at, end - at - ends_sentence);
            words++;
        }
        at = end;
    }
    return ord_buffer_span(&gist);
}
