/* The MLIR worker. It initialises once, and forks a child that serves inputs until it dies. */
#include "system/heap.h"
#include "worker/worker.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* A context never forgets a type or an attribute. */
enum { INPUTS_PER_CHILD = 20000, EXIT_CLOSED = 3 };

static void answer(int socket)
{
    if (write(socket, "", 1) != 1)
        _exit(EXIT_CLOSED);
}

_Noreturn static void serve(ord_worker_area *area, int socket)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    ord_keep_freed_memory();
    ord_guard_arm();
    size_t served = 0, megabytes = ord_guard_peak_megabytes();
    while (served < INPUTS_PER_CHILD && ord_guard_peak_megabytes() < megabytes + 128) {
        char request;
        if (!area->is_handed_on && read(socket, &request, 1) != 1)
            _exit(EXIT_CLOSED);
        area->is_handed_on = area->wants_fresh && served;
        if (area->is_handed_on)
            break;
        for (; area->cursor < area->count; area->cursor++, served++) {
            ord_guard_start_clock();
            area->is_busy = true;
            ord_mlir_serve(&area->items[area->cursor]);
            area->is_busy = false;
        }
        answer(socket);
    }
    _exit(0);
}

int main(int count, char **words)
{
    ord_worker_area *area = count != 3 ? MAP_FAILED
                                       : mmap(NULL, sizeof *area, PROT_READ | PROT_WRITE,
                                              MAP_SHARED, (int)strtol(words[1], NULL, 10), 0);
    if (area == MAP_FAILED) {
        fputs("This program is for `ordeal --target mlir` to start.\n", stderr);
        return 2;
    }
    int socket = (int)strtol(words[2], NULL, 10);
    ord_mlir_open(area);
    ord_guard_open(area);
    answer(socket);
    for (int status = 0; !WIFEXITED(status) || WEXITSTATUS(status) != EXIT_CLOSED;) {
        pid_t child = fork();
        if (child < 0)
            return 2;
        if (!child)
            serve(area, socket);
        while (waitpid(child, &status, 0) < 0 && errno == EINTR)
            continue;
        if (!area->is_busy)
            continue;
        if (!area->ending.overrun && !area->ending.signal) {
            area->ending.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
            area->ending.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        }
        ord_guard_print_stack();
        area->is_busy = false;
        status = 0;
        answer(socket);
    }
    _exit(0);
}
