/* race PACK ROUNDS: times one side on a pack, in CPU time. A module on which it dies or stalls is
 * left out, and the clock counts only a pass in which none did. It prints the modules, those
 * accepted, those left out, bytes, seconds a round, and the kilobytes of the process, less the
 * pack. */
#include "speed/pack.h"
#include "speed/runner.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef struct pass {
    volatile size_t cursor;
    size_t accepted, bytes;
    double seconds;
    long kilobytes;
    bool is_left_out[];
} pass;

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void run_round(pass *p, ord_span rest, size_t first)
{
    p->accepted = p->bytes = 0;
    for (size_t i = 0; rest.length; i++) {
        ord_span text = ord_pack_take(&rest);
        if (i < first || p->is_left_out[i])
            continue;
        p->cursor = i;
        p->accepted += ord_runner_accepts(text);
        p->bytes += text.length;
    }
}

/* The best round counts, as the first one may have dialects to load. */
_Noreturn static void run_pass(pass *p, ord_span pack, size_t first, long rounds)
{
    struct rusage usage;
    close(STDERR_FILENO);
    for (long i = 0; i < rounds; i++) {
        double started = cpu_seconds();
        run_round(p, pack, first);
        double seconds = cpu_seconds() - started;
        p->seconds = i ? ORD_MIN(p->seconds, seconds) : seconds;
    }
    getrusage(RUSAGE_SELF, &usage);
    p->kilobytes = usage.ru_maxrss - (long)(pack.length >> 10);
    _exit(0);
}

static bool survives(pass *p, ord_span pack, size_t first, long rounds)
{
    enum { TICKS_A_SECOND = 100, BYTES_A_TICK = 10000 };
    pid_t child = fork();
    if (!child)
        run_pass(p, pack, first, rounds);
    ord_span largest = {0};
    for (ord_span rest = pack, text; rest.length;)
        largest = (text = ord_pack_take(&rest)).length > largest.length ? text : largest;
    size_t patience = TICKS_A_SECOND + largest.length * (size_t)rounds / BYTES_A_TICK;
    int status = 0;
    for (size_t seen = 0, stalled = 0; waitpid(child, &status, WNOHANG) == 0; seen = p->cursor) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TICKS_A_SECOND}, NULL);
        stalled = seen == p->cursor ? stalled + 1 : 0;
        if (stalled > patience)
            kill(child, SIGKILL);
    }
    return !status;
}

int main(int count, char **words)
{
    int file = count == 3 ? open(words[1], O_RDONLY) : -1;
    size_t size = (size_t)lseek(file, 0, SEEK_END), modules = 0, left_out = 0;
    ord_span pack = {mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0), size};
    if (pack.text == MAP_FAILED) {
        fputs("usage: race PACK ROUNDS, with a pack that is not empty\n", stderr);
        return 2;
    }
    for (ord_span rest = pack; rest.length; modules++)
        ord_pack_take(&rest);
    pass *p =
        mmap(NULL, sizeof *p + modules, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ord_runner_start();
    for (size_t first = 0;;) {
        if (!survives(p, pack, first, first ? 1 : strtol(words[2], NULL, 10))) {
            left_out += !p->is_left_out[p->cursor];
            p->is_left_out[p->cursor] = true;
            first = p->cursor + 1;
        } else if (first) {
            first = 0;
        } else {
            break;
        }
    }
    printf("%zu %zu %zu %zu %f %ld\n", modules - left_out, p->accepted, left_out, p->bytes,
           p->seconds, p->kilobytes);
    return 0;
}
