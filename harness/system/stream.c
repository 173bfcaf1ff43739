/* Reading from descriptors. */
#include "system/stream.h"
#include "support/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIECE = 64 << 10 };

static void fill(ord_stream *s, size_t wanted)
{
    ord_buffer *piece = &s->piece;
    while (!s->is_at_end && piece->count < wanted) {
        ORD_RESERVE(piece->arena, *piece, 1);
        char *end = piece->items + piece->count;
        size_t room = ORD_MIN(piece->capacity, wanted) - piece->count;
        ssize_t got = s->offset < 0 ? read(s->descriptor, end, room)
                                    : pread(s->descriptor, end, room, (off_t)s->offset);
        if (got < 0 && errno == EINTR)
            continue;
        s->trouble = got < 0 ? strerror(errno) : NULL;
        s->is_at_end = got <= 0;
        piece->count += got < 0 ? 0 : (size_t)got;
        s->offset += s->offset < 0 || got < 0 ? 0 : got;
    }
}

static ord_stream start(ord_arena *arena, int descriptor, bool is_borrowed, bool from_start)
{
    ord_stream s = {descriptor, is_borrowed, -1, .piece.arena = arena};
    struct stat status;
    bool is_regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    s.size = is_regular ? (size_t)status.st_size : 0;
    s.offset = is_regular && from_start ? 0 : -1;
    ORD_RESERVE(arena, s.piece, is_regular ? ORD_MIN(s.size + 1, PIECE) : PIECE);
    fill(&s, PIECE);
    return s;
}

ord_stream ord_stream_open(ord_arena *arena, const char *path)
{
    bool is_stdin = strcmp(path, "-") == 0;
    int descriptor = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0)
        return start(arena, descriptor, is_stdin, false);
    return (ord_stream){
        .is_borrowed = true, .piece.arena = arena, .is_at_end = true, .trouble = strerror(errno)};
}

ord_stream ord_stream_borrow(ord_arena *arena, int descriptor)
{
    return start(arena, descriptor, true, true);
}

void ord_stream_advance(ord_stream *stream)
{
    stream->piece.count = 0;
    fill(stream, PIECE);
}

const char *ord_stream_take_all(ord_stream *stream, ord_span *contents)
{
    ord_buffer *piece = &stream->piece;
    if (stream->size <= ORD_MAX_INPUT_BYTES) {
        ORD_RESERVE(piece->arena, *piece, ORD_MAX(stream->size, piece->count) - piece->count + 1);
        fill(stream, (size_t)ORD_MAX_INPUT_BYTES + 1);
    }
    if (ORD_MAX(stream->size, piece->count) > ORD_MAX_INPUT_BYTES)
        stream->trouble = "larger than the limit on input size, 1 GiB";
    if (!stream->trouble)
        *contents = ord_buffer_span(piece);
    ord_stream_close(stream);
    return stream->trouble;
}

void ord_stream_close(ord_stream *stream)
{
    if (!stream->is_borrowed)
        close(stream->descriptor);
    stream->is_borrowed = stream->is_at_end = true;
}
