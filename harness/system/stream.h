/* Reading a file whole, or in pieces if its first bytes call for that. */
#ifndef ORD_HARNESS_SYSTEM_STREAM_H
#define ORD_HARNESS_SYSTEM_STREAM_H

#include "support/buffer.h"

typedef struct ord_stream {
    int descriptor;
    bool is_borrowed; /* The descriptor is someone else's to close. */
    int64_t offset;   /* -1 to read from where the descriptor stands. */
    size_t size;      /* Of a regular file, or 0. */
    ord_buffer piece; /* What was read last. */
    bool is_at_end;
    const char *trouble; /* Why it could not be read; it has then ended. */
} ord_stream;

/* Each reads the first piece: 64 KiB, or all that there is. "-" is the standard input. */
ord_stream ord_stream_open(ord_arena *arena, const char *path);
/* From the descriptor's start if it can seek, without moving it. */
ord_stream ord_stream_borrow(ord_arena *arena, int descriptor);

/* Puts the next piece in the place of this one. It is empty at the end. */
void ord_stream_advance(ord_stream *stream);
/* Adds all the rest to the piece, and closes the stream. Returns `trouble`. */
const char *ord_stream_take_all(ord_stream *stream, ord_span *contents);
void ord_stream_close(ord_stream *stream);

#endif
