/* Text that grows in an arena. */
#ifndef ORD_SUPPORT_BUFFER_H
#define ORD_SUPPORT_BUFFER_H

#include "support/arena.h"

#include <ordeal/verify.h>
#include <stdarg.h>
#include <string.h>

/* Bytes that need not end in NUL. */
typedef struct ord_span {
    const char *text;
    size_t length;
} ord_span;

static inline ord_span ord_span_of(const char *text)
{
    return (ord_span){text, strlen(text)};
}

static inline bool ord_span_starts(ord_span span, const char *prefix)
{
    size_t length = strlen(prefix);
    return span.length >= length && (!length || memcmp(span.text, prefix, length) == 0);
}

static inline bool ord_span_is(ord_span span, const char *text)
{
    return span.length == strlen(text) && ord_span_starts(span, text);
}

/* For short names, which mostly differ at once. */
static inline bool ord_text_is(const char *text, const char *other)
{
    return text == other || (*text == *other && strcmp(text, other) == 0);
}

static inline bool ord_text_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* In the machine's own byte order. */
static inline uint64_t ord_load_8(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Takes the next line off `rest` and returns it without its line end. */
ord_span ord_span_line(ord_span *rest);
/* Counted from 1: empty for line 0, and the last for one past the end. */
ord_span ord_span_line_at(ord_span text, size_t number);
ord_span ord_span_trim(ord_span span);
/* Where `part` first stands in the span, or NULL. */
const char *ord_span_find(ord_span span, const char *part);

/* What is left of the span from `at`, which points into it, and what comes before that. */
static inline ord_span ord_span_from(ord_span span, const char *at)
{
    return (ord_span){at, span.length - (size_t)(at - span.text)};
}

static inline ord_span ord_span_before(ord_span span, const char *at)
{
    return (ord_span){span.text, (size_t)(at - span.text)};
}

static inline ord_span ord_without_byte_order_mark(ord_span text)
{
    return ord_span_starts(text, "\xEF\xBB\xBF") ? ord_span_from(text, text.text + 3) : text;
}

static inline bool ord_span_equal(ord_span a, ord_span b)
{
    return a.length == b.length && (!a.length || memcmp(a.text, b.text, a.length) == 0);
}

static inline ord_span ord_span_copy(ord_arena *arena, ord_span span)
{
    return (ord_span){ord_arena_text(arena, span.text, span.length), span.length};
}

typedef ORD_VEC(const char *) ord_words;

bool ord_words_have(ord_words words, const char *word);
/* By their bytes. */
void ord_sort_words(const char **words, size_t count);

typedef struct ord_buffer {
    ord_arena *arena;
    char *items;
    size_t count, capacity;
} ord_buffer;

static inline void ord_buffer_add(ord_buffer *buffer, const char *bytes, size_t length)
{
    if (!length)
        return;
    ORD_RESERVE(buffer->arena, *buffer, length);
    memcpy(buffer->items + buffer->count, bytes, length);
    buffer->count += length;
}

static inline void ord_buffer_put(ord_buffer *buffer, const char *text)
{
    ord_buffer_add(buffer, text, strlen(text));
}

static inline void ord_buffer_char(ord_buffer *buffer, char c)
{
    ORD_PUSH(buffer->arena, *buffer, c);
}

void ord_buffer_unsigned(ord_buffer *buffer, uint64_t value);
void ord_buffer_signed(ord_buffer *buffer, int64_t value);
void ord_buffer_format(ord_buffer *buffer, const char *format, ...) ORD_PRINTF(2, 3);
/* An ord_write_fn. */
void ord_buffer_write(void *buffer, const char *bytes, size_t length);

/* The contents, followed by a NUL. Valid until the buffer next changes. */
const char *ord_buffer_text(ord_buffer *buffer);
ord_span ord_buffer_span(ord_buffer *buffer);

char *ord_format(ord_arena *arena, const char *format, ...) ORD_PRINTF(2, 3);
char *ord_vformat(ord_arena *arena, const char *format, va_list arguments) ORD_PRINTF(2, 0);

/* The texts one after another, for a fraction of what formatting costs. */
char *ord_join(ord_arena *arena, const char *const *texts, size_t count);
#define ORD_JOIN(arena, ...)                                                                       \
    ord_join(arena, (const char *[]){__VA_ARGS__}, ORD_COUNT(((const char *[]){__VA_ARGS__})))

/* Input text made fit for one line of a message: printable ASCII, and cut short if long. */
const char *ord_excerpt(ord_arena *arena, ord_span text);
enum { ORD_EXCERPT_LENGTH = 160 };

#endif
