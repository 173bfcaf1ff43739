/* Starting, watching and ending child processes. */
#include "system/process.h"
#include "support/limits.h"
#include "system/fatal.h"
#include "system/files.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static int memory_file(unsigned flags)
{
    int descriptor = memfd_create("ordeal", flags);
    if (descriptor < 0)
        ord_die("cannot make a memory file: %s", strerror(errno));
    return descriptor;
}

static void become_child(const ord_process *process, int input, pid_t parent)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(ORD_EXIT_TROUBLE);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ORD_MAX_INPUT_BYTES, ORD_MAX_INPUT_BYTES});
    dup2(input, STDIN_FILENO);
    dup2(process->out, STDOUT_FILENO);
    dup2(process->err, STDERR_FILENO);
}

ord_process ord_process_fork(ord_span input)
{
    ord_process process = {.out = memory_file(MFD_CLOEXEC), .err = memory_file(MFD_CLOEXEC)};
    int in = memory_file(MFD_CLOEXEC);
    ord_write_descriptor(in, input, "a child's input");
    lseek(in, 0, SEEK_SET);
    fflush(NULL);
    pid_t parent = getpid();
    process.pid = fork();
    if (process.pid < 0)
        ord_die("cannot start a process: %s", strerror(errno));
    if (process.pid == 0)
        become_child(&process, in, parent);
    else
        setpgid(process.pid, process.pid);
    close(in);
    return process;
}

_Noreturn void ord_process_exec(const char *const *arguments)
{
    execvp(arguments[0], (char *const *)arguments);
    ord_complain("cannot run %s: %s", arguments[0], strerror(errno));
    _exit(127);
}

/* The group is killed while its leader is still there to hold the number. */
void ord_process_kill(ord_process *process)
{
    if (process->ended)
        return;
    kill(-process->pid, SIGKILL);
    int status = 0;
    while (waitpid(process->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    process->ended = true;
    process->ending.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    process->ending.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

bool ord_process_has_ended(ord_process *process)
{
    siginfo_t info = {0};
    if (!process->ended &&
        (waitid(P_PID, (id_t)process->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid))
        ord_process_kill(process);
    return process->ended;
}

bool ord_process_wait(ord_process *process, double seconds)
{
    double start = ord_seconds();
    while (!ord_process_has_ended(process)) {
        double waited = ord_seconds() - start;
        if (waited >= seconds)
            return false;
        ord_sleep(ORD_MIN(0.0002 + waited / 16, 0.02));
    }
    return true;
}

void ord_process_close(ord_process *process)
{
    ord_process_kill(process);
    close(process->out);
    close(process->err);
}

static ord_span read_back(ord_arena *arena, int descriptor)
{
    ord_span text = ord_span_of("");
    ord_read_descriptor(arena, descriptor, &text);
    return text;
}

ord_span ord_process_stdout(ord_arena *arena, const ord_process *process)
{
    return read_back(arena, process->out);
}

ord_span ord_process_stderr(ord_arena *arena, const ord_process *process)
{
    return read_back(arena, process->err);
}

/* 0 if it is gone. */
static pid_t parent_of(pid_t pid)
{
    ord_arena arena = ord_fatal_arena();
    ord_span status = ord_span_of("");
    ord_read_file(&arena, ord_format(&arena, "/proc/%ld/stat", (long)pid), &status);
    /* PID (NAME) STATE PARENT, where the name may hold anything. */
    const char *name_end = strrchr(status.text, ')');
    pid = name_end && strlen(name_end) > 4 ? (pid_t)strtol(name_end + 4, NULL, 10) : 0;
    ord_arena_release(&arena);
    return pid;
}

bool ord_process_is_within(pid_t pid, const ord_process *process)
{
    while (pid > 1 && pid != process->pid)
        pid = parent_of(pid);
    return pid == process->pid;
}

ord_pids ord_process_descendants(ord_arena *arena, pid_t pid)
{
    ord_paths entries = {0};
    ord_pids all = {0}, parents = {0}, found = {0};
    ord_list_folder(arena, "/proc", &entries);
    for (size_t i = 0; i < entries.count; i++) {
        pid_t each = (pid_t)strtol(entries.items[i] + strlen("/proc/"), NULL, 10);
        ORD_PUSH(arena, all, each);
        ORD_PUSH(arena, parents, each ? parent_of(each) : 0);
    }
    for (size_t next = 0; pid; pid = next < found.count ? found.items[next++] : 0)
        for (size_t i = 0; i < all.count; i++)
            if (parents.items[i] == pid) {
                ORD_PUSH(arena, found, all.items[i]);
                parents.items[i] = 0;
            }
    return found;
}

size_t ord_process_megabytes(pid_t pid)
{
    ord_arena arena = ord_fatal_arena();
    ord_span sizes = ord_span_of("");
    ord_read_file(&arena, ord_format(&arena, "/proc/%ld/statm", (long)pid), &sizes);
    const char *second = strchr(sizes.text, ' ');
    size_t pages = second ? strtoul(second, NULL, 10) : 0;
    ord_arena_release(&arena);
    return pages * (size_t)sysconf(_SC_PAGESIZE) >> 20;
}

void *ord_share_memory(size_t size, int *descriptor)
{
    int file = memory_file(0);
    void *memory = ftruncate(file, (off_t)size) == 0
                       ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    if (memory == MAP_FAILED)
        ord_die("cannot share memory: %s", strerror(errno));
    if (descriptor)
        *descriptor = file;
    else
        close(file);
    return memory;
}

double ord_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void ord_sleep(double seconds)
{
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}
