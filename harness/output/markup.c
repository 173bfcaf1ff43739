/* Escaping. */
#include "output/markup.h"

#include <ctype.h>

/* The length of the character that the bytes start with; 0 if XML has no such character. */
static size_t measure(const unsigned char *bytes, size_t left)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*bytes < 0x80)
        return *bytes >= ' ' || *bytes == '\n' || *bytes == '\t';
    size_t length = *bytes >= 0xF8   ? 0
                    : *bytes >= 0xF0 ? 4
                    : *bytes >= 0xE0 ? 3
                    : *bytes >= 0xC0 ? 2
                                     : 0;
    uint32_t code = *bytes & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (i == left || (bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool is_barred = (code >= 0xD800 && code < 0xE000) || (code | 1) == 0xFFFF || code > 0x10FFFF;
    return code < least[length] || is_barred ? 0 : length;
}

void ord_put_markup(ord_buffer *out, const char *open, ord_span text, const char *close)
{
    ord_buffer_put(out, open);
    for (size_t i = 0, length; i < text.length; i += ORD_MAX(length, 1)) {
        length = measure((const unsigned char *)text.text + i, text.length - i);
        if (!length)
            ord_buffer_char(out, '?');
        else if (strchr("<>&\"", text.text[i]))
            ord_buffer_format(out, "&#%d;", text.text[i]);
        else
            ord_buffer_add(out, text.text + i, length);
    }
    ord_buffer_put(out, close);
}

void ord_put_html(ord_buffer *out, const char *markup, ...)
{
    va_list texts;
    va_start(texts, markup);
    for (const char *gap; (gap = strstr(markup, "%s")); markup = gap + 2) {
        ord_buffer_add(out, markup, (size_t)(gap - markup));
        ord_put_markup(out, "", ord_span_of(va_arg(texts, const char *)), "");
    }
    va_end(texts);
    ord_buffer_put(out, markup);
}

bool ord_fits_markup(ord_span text)
{
    for (size_t i = 0, length; i < text.length; i += length)
        if (!(length = measure((const unsigned char *)text.text + i, text.length - i)))
            return false;
    return true;
}

const char *ord_uri_path(ord_arena *arena, const char *path)
{
    ord_buffer uri = {.arena = arena};
    for (const unsigned char *c = (const unsigned char *)path; *c; c++)
        ord_buffer_format(&uri, isalnum(*c) || strchr("/-._~", *c) ? "%c" : "%%%02X", *c);
    return ord_buffer_text(&uri);
}

const char *ord_markdown_fence(ord_arena *arena, ord_span text, size_t shortest)
{
    size_t length = shortest;
    for (size_t i = 0, run = 0; i < text.length; i++) {
        run = text.text[i] == '`' ? run + 1 : 0;
        length = ORD_MAX(length, run + 1);
    }
    return memset(ORD_NEW(arena, char, length + 1), '`', length);
}
