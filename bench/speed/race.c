/* race PACK ROUNDS: times one side on a pack, in CPU time. If it dies or stalls on some modules, a
 * second pass is timed without them. A death that depends on what went before can come even then,
 * and the pass goes on in a new process. It prints the modules, those accepted, those left out,
 * bytes, seconds a round, and the kilobytes of the process, less the pack. */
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
    size_t accepted, bytes, left_out, largest;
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
    enum { MODULES_A_READING = 256 };
    double started = cpu_seconds();
    if (!first)
        p->accepted = p->bytes = 0;
    for (size_t i = 0; rest.length; i++) {
        ord_span text = ord_pack_take(&rest);
        if (i < first || p->is_left_out[i])
            continue;
        p->cursor = i;
        p->accepted += ord_runner_accepts(text);
        p->bytes += text.length;
        if (i % MODULES_A_READING == 0)
            p->seconds = cpu_seconds() - started;
    }
    p->seconds = cpu_seconds() - started;
}

/* The best round counts, as the first one may have dialects to load. */
_Noreturn static void run_pass(pass *p, ord_span pack, size_t first, long rounds)
{
    struct rusage usage;
    double best = 0;
    close(STDERR_FILENO);
    for (long i = 0; i < rounds; i++) {
        run_round(p, pack, first);
        best = i ? ORD_MIN(best, p->seconds) : p->seconds;
    }
    p->seconds = best;
    getrusage(RUSAGE_SELF, &usage);
    p->kilobytes = usage.ru_maxrss - (long)(pack.length >> 10);
    _exit(0);
}

static bool survives(pass *p, ord_span pack, size_t first, long rounds)
{
    enum { TICKS_A_SECOND = 100, BYTES_A_TICK = 10000 };
    p->seconds = 0;
    pid_t child = fork();
    if (!child)
        run_pass(p, pack, first, rounds);
    size_t patience = TICKS_A_SECOND + p->largest * (size_t)rounds / BYTES_A_TICK;
    int status = 0;
    for (size_t seen = 0, stalled = 0; waitpid(child, &status, WNOHANG) == 0; seen = p->cursor) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TICKS_A_SECOND}, NULL);
        stalled = seen == p->cursor ? stalled + 1 : 0;
        if (stalled > patience)
            kill(child, SIGKILL);
    }
    return !status;
}

static double time_pass(pass *p, ord_span pack, long rounds)
{
    double earlier = 0;
    for (size_t first = 0; !survives(p, pack, first, first ? 1 : rounds); first = p->cursor + 1) {
        p->left_out += !p->is_left_out[p->cursor];
        p->is_left_out[p->cursor] = true;
        earlier += p->seconds;
    }
    return earlier + p->seconds;
}

int main(int count, char **words)
{
    int file = count == 3 ? open(words[1], O_RDONLY) : -1;
    size_t size = (size_t)lseek(file, 0, SEEK_END), modules = 0, largest = 0;
    ord_span pack = {mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0), size};
    if (pack.text == MAP_FAILED) {
        fputs("usage: race PACK ROUNDS, with a pack that is not empty\n", stderr);
        return 2;
    }
    for (ord_span rest = pack; rest.length; modules++) {
        size_t length = ord_pack_take(&rest).length;
        largest = ORD_MAX(largest, length);
    }
    pass *p =
        mmap(NULL, sizeof *p + modules, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    p->largest = largest;
    ord_runner_start();
    long rounds = strtol(words[2], NULL, 10);
    double seconds = time_pass(p, pack, rounds);
    if (p->left_out)
        seconds = time_pass(p, pack, rounds);
    printf("%zu %zu %zu %zu %f %ld\n", modules - p->left_out, p->accepted, p->left_out, p->bytes,
           seconds, p->kilobytes);
    return 0;
}
