/* The CPU time of a tree of processes that still run. */
#include "bugs/clock.h"
#include "system/fatal.h"
#include "system/files.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* A field of /proc/PID/stat, counted from 1, which comes after the name; 0 if there is none. */
static long field_of(ord_span status, int number)
{
    const char *at = strrchr(status.text, ')');
    for (int i = 2; at && i < number; i++)
        at = strchr(at + 1, ' ');
    return at ? strtol(at, NULL, 10) : 0;
}

double tree_seconds(pid_t runner, pid_t top)
{
    enum { PARENT = 4, CHILDREN_USER = 16, CHILDREN_SYSTEM = 17 };
    ord_arena arena = ord_fatal_arena();
    double seconds = 0;
    for (pid_t pid = runner; pid > 0;) {
        ord_span status = ord_span_of("");
        ord_read_file(&arena, ord_format(&arena, "/proc/%ld/stat", (long)pid), &status);
        clockid_t clock;
        struct timespec own = {0};
        if (clock_getcpuclockid(pid, &clock) == 0)
            clock_gettime(clock, &own);
        long ticks = field_of(status, CHILDREN_USER) + field_of(status, CHILDREN_SYSTEM);
        seconds += (double)own.tv_sec + (double)own.tv_nsec / 1e9 +
                   (double)ticks / (double)sysconf(_SC_CLK_TCK);
        pid = pid == top ? 0 : (pid_t)field_of(status, PARENT);
    }
    ord_arena_release(&arena);
    return seconds;
}
