/* Blanking the bytecodes of a dump as it is read. */
#include "import/bytecodes.h"

static const char start_tag[] = "<bytecodes>", end_tag[] = "</bytecodes>";

static void match_byte(ord_bytecode_filter *f, const char *tag, char byte)
{
    f->matched = byte == tag[f->matched] ? f->matched + 1 : byte == '<';
    if (!tag[f->matched]) {
        f->is_inside = !f->is_inside;
        f->matched = 0;
    }
}

static ord_span pass(ord_bytecode_filter *f)
{
    ord_span all = f->rest;
    const char *at = all.text, *end = all.text + all.length;
    while (at < end && !f->is_inside) {
        const char *next = f->matched ? at : memchr(at, '<', (size_t)(end - at));
        if (next)
            match_byte(f, start_tag, *next);
        at = next ? next + 1 : end;
    }
    f->rest = ord_span_from(all, at);
    return ord_span_before(all, at);
}

static ord_span blank(ord_bytecode_filter *f)
{
    size_t count = 0;
    while (f->rest.length && f->is_inside && count + sizeof end_tag < sizeof f->blanks) {
        char byte = *f->rest.text;
        f->rest = ord_span_from(f->rest, f->rest.text + 1);
        size_t held = f->matched + 1;
        match_byte(f, end_tag, byte);
        size_t freed = held - f->matched;
        for (size_t i = 0; i < freed; i++)
            f->blanks[count++] = (char)(f->is_inside ? ' ' : end_tag[i]);
        if (byte == '\n' || byte == '\r')
            f->blanks[count - 1] = byte;
    }
    return (ord_span){f->blanks, count};
}

ord_span ord_pull_without_bytecodes(void *source)
{
    ord_bytecode_filter *f = source;
    ord_span piece = {0};
    while (!piece.length) {
        if (!f->rest.length && !(f->rest = f->pull(f->source)).length)
            return f->rest;
        piece = f->is_inside ? blank(f) : pass(f);
    }
    return piece;
}
