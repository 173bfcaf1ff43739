/* Reading ASan and UBSan reports. */
#include "targets/crash.h"
#include "system/fatal.h"

enum { SIGNED_FRAMES = 3 };

/* "    #2 0x55d0 in FUNCTION FILE:LINE". Empty for any other line, and for the frames of the
 * sanitizers and the C library, which are the same for unlike faults. */
static ord_span frame_function(ord_span line)
{
    static const char *const plumbing[] = {"__",           "abort", "raise", "gsignal",
                                           "pthread_kill", "mem",   "str"};
    line = ord_span_trim(line);
    const char *in = ord_span_starts(line, "#") ? memmem(line.text, line.length, " in ", 4) : NULL;
    if (!in)
        return (ord_span){0};
    ord_span name = {in + 4, line.length - (size_t)(in + 4 - line.text)};
    const char *end = memchr(name.text, ' ', name.length);
    name.length = end ? (size_t)(end - name.text) : name.length;
    for (size_t i = 0; i < ORD_COUNT(plumbing); i++)
        if (ord_span_starts(name, plumbing[i]))
            return (ord_span){0};
    return name;
}

static bool holds(ord_span line, const char *part)
{
    return line.length && memmem(line.text, line.length, part, strlen(part));
}

ord_verdict ord_read_crash(const ord_process *process, ord_span log, const char *place)
{
    ord_arena arena = ord_fatal_arena();
    ord_buffer frames = {.arena = &arena};
    ord_span headline = {0};
    for (size_t count = 0; log.length && count < SIGNED_FRAMES;) {
        ord_span line = ord_span_line(&log), function = frame_function(line);
        if (!headline.length && (holds(line, "ERROR: ") || holds(line, "runtime error: ")))
            headline = line;
        else if (headline.length && function.length)
            ord_buffer_format(&frames, "%s%s", count++ ? " < " : "", ord_excerpt(&arena, function));
    }
    const char *how = process->signal ? ord_format(&arena, "signal %d (%s)", process->signal,
                                                   strsignal(process->signal))
                                      : ord_format(&arena, "exit status %d", process->exit_code);
    const char *where = ord_format(&arena, "%s in %s", how, place);
    ord_verdict verdict = {0};
    ord_find(&verdict, ORD_CRASH, frames.count ? ord_buffer_text(&frames) : where, "%s",
             headline.length ? ord_excerpt(&arena, headline)
                             : ord_format(&arena, "the process ended with %s", where));
    ord_arena_release(&arena);
    return verdict;
}
