/* A pack is a file of modules, each after its length and before a NUL. */
#ifndef ORD_BENCH_SPEED_PACK_H
#define ORD_BENCH_SPEED_PACK_H

#include "support/buffer.h"

#include <stdio.h>

static inline void ord_pack_write(FILE *pack, ord_span text)
{
    fwrite(&text.length, sizeof text.length, 1, pack);
    fwrite(text.text, 1, text.length, pack);
    fputc('\0', pack);
}

static inline ord_span ord_pack_take(ord_span *rest)
{
    ord_span text = {rest->text + sizeof text.length, 0};
    memcpy(&text.length, rest->text, sizeof text.length);
    *rest = ord_span_from(*rest, text.text + text.length + 1);
    return text;
}

#endif
