/* Catching the worker's faults and overruns, with the stack at that moment. */
#include "worker/worker.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): the C++ runtime fixes this name.
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

/* A signal handler can reach nothing else. */
static ord_worker_area *area;
static volatile double started;
static struct {
    uintptr_t start, size;
} code[256];
static size_t num_code;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

size_t ord_guard_peak_megabytes(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (size_t)usage.ru_maxrss >> 10 : 0;
}

_Noreturn void ord_guard_give_up(ord_overrun overrun)
{
    area->ending.overrun = overrun;
    backtrace(area->frames, ORD_WORKER_FRAMES);
    _exit(1);
}

/* After a jump through a bad pointer there is no code to unwind from, but the caller's address is
 * at or near the top of the stack. */
#ifdef __x86_64__
static bool is_code(uintptr_t address)
{
    for (size_t i = 0; i < num_code; i++)
        if (address - code[i].start < code[i].size)
            return true;
    return false;
}

static void return_from_nowhere(ucontext_t *context)
{
    enum { MOST_WORDS = 32 };
    greg_t *registers = context->uc_mcontext.gregs;
    for (int i = 0; i < MOST_WORDS && !is_code((uintptr_t)registers[REG_RIP]); i++) {
        const greg_t *top;
        memcpy(&top, &registers[REG_RSP], sizeof top);
        registers[REG_RIP] = *top;
        registers[REG_RSP] += (greg_t)sizeof *top;
    }
}
#else
#define return_from_nowhere(context) ((void)(context))
#endif

static void on_fault(int number, siginfo_t *info, void *context)
{
    area->ending.signal = number;
    (void)info;
    return_from_nowhere(context);
    ord_guard_give_up(ORD_WITHIN_LIMITS);
}

static void on_tick(int number)
{
    (void)number;
    if (area->is_busy && ord_guard_peak_megabytes() > area->limits.megabytes)
        ord_guard_give_up(ORD_PAST_MEMORY);
    if (area->is_busy && now() - started > area->limits.seconds)
        ord_guard_give_up(ORD_PAST_TIME);
}

static int note_code(struct dl_phdr_info *object, size_t size, void *user)
{
    (void)size;
    (void)user;
    for (size_t i = 0; i < object->dlpi_phnum && num_code < ORD_COUNT(code); i++)
        if (object->dlpi_phdr[i].p_type == PT_LOAD && (object->dlpi_phdr[i].p_flags & PF_X)) {
            code[num_code].start = object->dlpi_addr + object->dlpi_phdr[i].p_vaddr;
            code[num_code++].size = object->dlpi_phdr[i].p_memsz;
        }
    return 0;
}

void ord_guard_open(ord_worker_area *shared)
{
    area = shared;
    /* The first call loads the unwinder, which a handler must not do. */
    void *frame;
    backtrace(&frame, 1);
    dl_iterate_phdr(note_code, NULL);
}

void ord_guard_arm(void)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    static char stack[1 << 17]; /* The usual one may be what has run out. */
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction fault = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigfillset(&fault.sa_mask);
    for (size_t i = 0; i < ORD_COUNT(faults); i++)
        sigaction(faults[i], &fault, NULL);
    sigaction(SIGALRM,
              &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART | SA_ONSTACK},
              NULL);
    struct timeval tick = {.tv_usec = 10000};
    setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL);
}

void ord_guard_start_clock(void)
{
    started = now();
}

/* dladdr() goes through every symbol of MLIR, and the same frames come again and again. */
static const char *describe_frame(char *address)
{
    static struct {
        char *address, *text;
    } cache[1 << 13];
    size_t at = (uintptr_t)address % (ORD_COUNT(cache) - 1);
    if (cache[at].address == address)
        return cache[at].text;
    /* A return address lies after the call, which may be the last thing in its function. */
    Dl_info info = {0};
    dladdr(address - 1, &info);
    char *name = info.dli_sname ? __cxa_demangle(info.dli_sname, NULL, NULL, NULL) : NULL;
    const char *slash = info.dli_fname ? strrchr(info.dli_fname, '/') : NULL;
    free(cache[at].text);
    if (asprintf(&cache[at].text, "%s%s(%s+0x%zx)",
                 name             ? name
                 : info.dli_sname ? info.dli_sname
                                  : "",
                 info.dli_sname ? " " : "", slash ? slash + 1 : "unknown",
                 (size_t)(address - (char *)info.dli_fbase)) < 0)
        _exit(2);
    free(name);
    cache[at].address = address;
    return cache[at].text;
}

void ord_guard_print_stack(void)
{
    fputs("Stack dump:\n", stderr);
    for (size_t i = 0; i < ORD_WORKER_FRAMES && area->frames[i]; i++)
        fprintf(stderr, " #%zu %p %s\n", i, area->frames[i], describe_frame(area->frames[i]));
    memset(area->frames, 0, sizeof area->frames);
}
