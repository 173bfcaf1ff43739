/* Child processes. Each has a process group of its own, which ends with it, and writes into
 * memory files, so that it can neither block on a pipe nor fill a disk. */
#ifndef ORD_HARNESS_SYSTEM_PROCESS_H
#define ORD_HARNESS_SYSTEM_PROCESS_H

#include "system/ending.h"

#include <sys/types.h>

typedef struct ord_process {
    pid_t pid; /* 0 in the child. */
    int out, err;
    bool ended;
    ord_ending ending; /* Once it has ended. It never names an overrun. */
} ord_process;

/* Forks, with `input` as the child's standard input. */
ord_process ord_process_fork(ord_span input);
/* In the child. Exits with 127 if the program cannot be started. */
_Noreturn void ord_process_exec(const char *const *arguments);

bool ord_process_has_ended(ord_process *process);
/* Returns false, with the process still running, if it has not ended in that time. */
bool ord_process_wait(ord_process *process, double seconds);
void ord_process_kill(ord_process *process);
void ord_process_close(ord_process *process); /* Kills it if need be. */

ord_span ord_process_stdout(ord_arena *arena, const ord_process *process);
ord_span ord_process_stderr(ord_arena *arena, const ord_process *process);
/* Is that process this one, or was it started from it? */
bool ord_process_is_within(pid_t pid, const ord_process *process);
typedef ORD_VEC(pid_t) ord_pids;
/* Its children, theirs, and so on. */
ord_pids ord_process_descendants(ord_arena *arena, pid_t pid);
/* Resident memory; 0 if it is gone. */
size_t ord_process_megabytes(pid_t pid);

/* Zeroed memory that stays shared with children; `descriptor`, unless NULL, survives exec. */
void *ord_share_memory(size_t size, int *descriptor);

double ord_seconds(void); /* A clock that never goes back. */
void ord_sleep(double seconds);

#endif
