/* The keeper, and the side that waits for it. */
#include "system/keeper.h"
#include "system/fatal.h"
#include "system/files.h"
#include "system/process.h"
#include "system/sanitizer.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct keeper {
    const ord_shell_run *run;
    ord_arena arena;
    sigset_t signals;
    char *file; /* NULL if the input is on stdin. */
    int accesses;
    pid_t shell; /* 0 once it has ended. */
    ord_shell_result result;
} keeper;

const char *ord_fill_file_mark(ord_arena *arena, const char *command, const char *file)
{
    ord_buffer line = {.arena = arena};
    for (const char *mark; (mark = strstr(command, ORD_FILE_MARK)); command = mark + 2)
        ord_buffer_format(&line, "%.*s%s", (int)(mark - command), command, file);
    ord_buffer_put(&line, command);
    return ord_buffer_text(&line);
}

static bool needs_quotes(const char *word)
{
    return word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")];
}

const char *ord_shell_quote(ord_arena *arena, const char *word)
{
    if (!needs_quotes(word))
        return word;
    ord_buffer quoted = {.arena = arena};
    for (ord_buffer_char(&quoted, '\''); *word; word++)
        ord_buffer_add(&quoted, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    ord_buffer_char(&quoted, '\'');
    return ord_buffer_text(&quoted);
}

/* The name goes into a command that may quote it in any way, so it must need no quoting. */
static const char *temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder == '/' && !needs_quotes(folder) ? folder : "/tmp";
}

static const char *place_input(keeper *k)
{
    if (!strstr(k->run->command, ORD_FILE_MARK))
        return k->run->command;
    k->file = ord_format(&k->arena, "%s/" ORD_INPUT_STEM "XXXXXX.mlir", temporary_folder());
    int descriptor = mkstemps(k->file, (int)strlen(".mlir"));
    if (descriptor < 0)
        ord_die("cannot write %s: %s", k->file, strerror(errno));
    ord_write_descriptor(descriptor, k->run->input, k->file);
    close(descriptor);
    return ord_fill_file_mark(&k->arena, k->run->command, k->file);
}

static void start_shell(keeper *k)
{
    const char *arguments[] = {"/bin/sh", "-c", place_input(k), NULL};
    k->accesses = k->run->watches_input ? inotify_init1(IN_NONBLOCK | IN_CLOEXEC) : -1;
    if (inotify_add_watch(k->accesses, k->file ? k->file : "/dev/stdin", IN_OPEN) < 0)
        k->result.read_input = k->file != NULL;
    if (k->run->variable)
        putenv((char *)k->run->variable);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){k->run->most_output, k->run->most_output});
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int cause =
        posix_spawn(&k->shell, arguments[0], NULL, &attributes, (char *const *)arguments, environ);
    if (cause)
        ord_die("cannot start a shell: %s", strerror(cause));
}

/* Returns whether any child is left. */
static bool reap(keeper *k)
{
    int status;
    pid_t ended;
    while ((ended = waitpid(-1, &status, WNOHANG)) > 0) {
        if (ended != k->shell)
            continue;
        /* A shell reports the signal that killed its command as 128 and the number. */
        int code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        bool is_signal = code > 128 && code < 128 + NSIG;
        k->result.ending.exit_code = is_signal ? 0 : code;
        k->result.ending.signal = is_signal ? code - 128 : 0;
        k->shell = 0;
    }
    return ended == 0;
}

/* Sends the signal, unless it is 0, to all that the command has started. Returns their memory. */
static size_t visit_descendants(int signal)
{
    ord_arena arena = ord_fatal_arena();
    ord_pids all = ord_process_descendants(&arena, getpid());
    size_t megabytes = 0;
    for (size_t i = 0; i < all.count; i++) {
        megabytes += ord_process_megabytes(all.items[i]);
        if (signal)
            kill(all.items[i], signal);
    }
    ord_arena_release(&arena);
    return megabytes;
}

/* Returns false if ordeal has called the run off, or has gone. */
static bool pause_for(const keeper *k, long milliseconds)
{
    return sigtimedwait(&k->signals, NULL, &(struct timespec){0, milliseconds * 1000000}) !=
           SIGTERM;
}

static bool has_flooded(const keeper *k)
{
    struct stat out, err;
    return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
           (size_t)ORD_MAX(out.st_size, err.st_size) >= k->run->most_output;
}

static bool is_dumping_stack(void)
{
    char start[1024];
    ssize_t length = pread(STDERR_FILENO, start, sizeof start, 0);
    return length > 0 && ord_span_find((ord_span){start, (size_t)length}, "\nStack dump:\n");
}

static ord_overrun watch_shell(keeper *k, double started)
{
    const ord_limits *limits = &k->run->limits;
    size_t inherited = ord_peak_megabytes();
    for (double sampled = started; reap(k) && k->shell && !has_flooded(k);) {
        double now = ord_seconds();
        if (now - started > limits->seconds)
            return ORD_PAST_TIME;
        if (now - sampled > 0.1 && visit_descendants(0) > limits->megabytes)
            return ORD_PAST_MEMORY;
        sampled = now - sampled > 0.1 ? now : sampled;
        if (k->run->needs_no_stack && is_dumping_stack())
            break;
        if (!pause_for(k, k->run->needs_no_stack ? 2 : 20))
            return ORD_CALLED_OFF;
    }
    /* A spike can pass between two samples. A child's peak starts at that of its parent. */
    struct rusage usage;
    size_t peak = getrusage(RUSAGE_CHILDREN, &usage) == 0 ? (size_t)usage.ru_maxrss >> 10 : 0;
    return has_flooded(k)                                     ? ORD_PAST_OUTPUT
           : peak > limits->megabytes && peak > inherited + 8 ? ORD_PAST_MEMORY
                                                              : ORD_WITHIN_LIMITS;
}

static void end_everything(keeper *k)
{
    ord_overrun overrun = k->result.ending.overrun;
    k->result.left_children = reap(k) && !k->shell;
    if (k->shell && k->run->seconds_to_die > 0 &&
        (overrun == ORD_PAST_TIME || overrun == ORD_PAST_MEMORY)) {
        visit_descendants(SIGABRT);
        double deadline = ord_seconds() + k->run->seconds_to_die;
        while (reap(k) && ord_seconds() < deadline && pause_for(k, 20))
            continue;
    }
    /* One that cannot be killed, such as another user's, must not hold ordeal up. */
    for (int round = 0; reap(k) && round < 100; round++) {
        visit_descendants(SIGKILL);
        pause_for(k, 20);
    }
}

_Noreturn static void keep(const ord_shell_run *run, int report)
{
    keeper k = {.run = run, .arena = ord_fatal_arena()};
    sigemptyset(&k.signals);
    sigaddset(&k.signals, SIGCHLD);
    sigaddset(&k.signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &k.signals, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    double started = ord_seconds();
    start_shell(&k);
    k.result.ending.overrun = watch_shell(&k, started);
    k.result.seconds = ord_seconds() - started;
    end_everything(&k);

    char events[256];
    k.result.read_input |=
        lseek(STDIN_FILENO, 0, SEEK_CUR) > 0 || read(k.accesses, events, sizeof events) > 0;
    if (k.file)
        unlink(k.file);
    _exit(write(report, &k.result, sizeof k.result) == sizeof k.result ? 0 : ORD_EXIT_TROUBLE);
}

ord_shell_result ord_run_shell(ord_arena *arena, const ord_shell_run *run)
{
    int report[2];
    if (pipe2(report, O_CLOEXEC) != 0)
        ord_die("cannot make a pipe: %s", strerror(errno));
    ord_process process =
        ord_process_fork(strstr(run->command, ORD_FILE_MARK) ? ord_span_of("") : run->input);
    if (!process.pid)
        keep(run, report[1]);
    close(report[1]);
    bool is_called_off = false;
    while (poll(&(struct pollfd){.fd = report[0], .events = POLLIN}, 1, 100) <= 0)
        if (!is_called_off && (is_called_off = !ord_goes_on(run->watch)))
            kill(process.pid, SIGTERM);
    ord_shell_result result;
    bool has_reported = read(report[0], &result, sizeof result) == sizeof result;
    close(report[0]);
    ord_process_kill(&process);
    if (!has_reported) {
        result = (ord_shell_result){.ending = process.ending};
        result.ending.overrun = is_called_off ? ORD_CALLED_OFF : ORD_WITHIN_LIMITS;
    }
    bool is_flood = result.ending.overrun == ORD_PAST_OUTPUT;
    result.out = is_flood ? ord_span_of("") : ord_process_stdout(arena, &process);
    result.err = is_flood ? ord_span_of("") : ord_process_stderr(arena, &process);
    ord_process_close(&process);
    if (!has_reported && process.ending.exit_code)
        ord_die("cannot run `%s`:\n%s", run->command, result.err.text);
    return result;
}
