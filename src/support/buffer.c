/* Building and slicing text. */
#include "support/buffer.h"

#include <stdio.h>
#include <stdlib.h>

ord_span ord_span_line(ord_span *rest)
{
    if (!rest->length)
        return *rest;
    const char *end = memchr(rest->text, '\n', rest->length);
    ord_span line = {rest->text, end ? (size_t)(end - rest->text) : rest->length};
    size_t taken = line.length + (end != NULL);
    *rest = (ord_span){rest->text + taken, rest->length - taken};
    if (line.length && line.text[line.length - 1] == '\r')
        line.length--;
    return line;
}

ord_span ord_span_line_at(ord_span text, size_t number)
{
    ord_span line = ord_span_of("");
    for (size_t i = 0; i < number && text.length; i++)
        line = ord_span_line(&text);
    return line;
}

bool ord_words_have(ord_words words, const char *word)
{
    for (size_t i = 0; i < words.count; i++)
        if (strcmp(words.items[i], word) == 0)
            return true;
    return false;
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void ord_sort_words(const char **words, size_t count)
{
    if (count)
        qsort(words, count, sizeof *words, compare_words);
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

const char *ord_span_find(ord_span span, const char *part)
{
    for (size_t length = strlen(part); span.length >= length && span.length;) {
        const char *at = memchr(span.text, part[0], span.length - length + 1);
        if (!at || memcmp(at, part, length) == 0)
            return at;
        span = ord_span_from(span, at + 1);
    }
    return NULL;
}

ord_span ord_span_trim(ord_span span)
{
    while (span.length && is_blank(span.text[0]))
        span = (ord_span){span.text + 1, span.length - 1};
    while (span.length && is_blank(span.text[span.length - 1]))
        span.length--;
    return span;
}

void ord_buffer_unsigned(ord_buffer *buffer, uint64_t value)
{
    if (value < 10) {
        ord_buffer_char(buffer, (char)('0' + value));
        return;
    }
    char digits[20];
    size_t at = sizeof digits;
    do {
        digits[--at] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    ord_buffer_add(buffer, digits + at, sizeof digits - at);
}

void ord_buffer_signed(ord_buffer *buffer, int64_t value)
{
    if (value < 0)
        ord_buffer_char(buffer, '-');
    ord_buffer_unsigned(buffer, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

char *ord_vformat(ord_arena *arena, const char *format, va_list arguments)
{
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int printed = vsnprintf(small, sizeof small, format, again);
    va_end(again);
    size_t length = printed > 0 ? (size_t)printed : 0;
    if (length < sizeof small)
        return ord_arena_text(arena, small, length);
    char *text = ORD_NEW(arena, char, length + 1);
    vsnprintf(text, length + 1, format, arguments);
    return text;
}

char *ord_format(ord_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = ord_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *ord_join(ord_arena *arena, const char *const *texts, size_t count)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += strlen(texts[i]);
    char *joined = ord_arena_take(arena, length + 1, 1), *end = joined;
    for (size_t i = 0; i < count; i++, end += length)
        memcpy(end, texts[i], length = strlen(texts[i]));
    *end = '\0';
    return joined;
}

void ord_buffer_format(ord_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0)
        return;
    ORD_RESERVE(buffer->arena, *buffer, (size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(buffer->items + buffer->count, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->count += (size_t)length;
}

const char *ord_buffer_text(ord_buffer *buffer)
{
    ord_buffer_char(buffer, '\0');
    buffer->count--;
    return buffer->items;
}

ord_span ord_buffer_span(ord_buffer *buffer)
{
    const char *text = ord_buffer_text(buffer);
    return (ord_span){text, buffer->count};
}

const char *ord_excerpt(ord_arena *arena, ord_span text)
{
    char shown[ORD_EXCERPT_LENGTH + 8];
    size_t length = 0, taken = 0;
    for (; taken < text.length && length < ORD_EXCERPT_LENGTH; taken++) {
        unsigned char c = (unsigned char)text.text[taken];
        if (c >= ' ' && c <= '~')
            shown[length++] = (char)c;
        else
            length += (size_t)snprintf(shown + length, 4, "\\%02X", c);
    }
    for (int i = 0; i < 3 && taken < text.length; i++)
        shown[length++] = '.';
    return ord_arena_text(arena, shown, length);
}

void ord_buffer_write(void *buffer, const char *bytes, size_t length)
{
    ord_buffer_add(buffer, bytes, length);
}
