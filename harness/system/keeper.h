/* Running a shell command under caps. A keeper process stands between, so that nothing which the
 * command starts outlives it, even if ordeal is killed. */
#ifndef ORD_HARNESS_SYSTEM_KEEPER_H
#define ORD_HARNESS_SYSTEM_KEEPER_H

#include "system/ending.h"

/* In a command it stands for the input's file, whose name starts as the second. */
#define ORD_FILE_MARK "@@"
#define ORD_INPUT_STEM "ordeal-input-"

/* An LLVM tool that crashes then names only its exported functions, which takes far less time. */
#define ORD_NO_SYMBOLS "LLVM_DISABLE_SYMBOLIZATION=1"

typedef struct ord_shell_run {
    const char *command;
    ord_span input;
    ord_limits limits;
    size_t most_output;
    /* Past a limit it gets SIGABRT, and this long to print its stack. */
    double seconds_to_die;
    const char *variable; /* NAME=VALUE, or NULL. */
    ord_watch watch;
    bool needs_no_stack; /* It is ended as soon as it starts to write LLVM's. */
    bool watches_input;  /* For `read_input`. It adds some milliseconds. */
} ord_shell_run;

typedef struct ord_shell_result {
    ord_ending ending;
    bool read_input, left_children;
    double seconds;
    ord_span out, err;
} ord_shell_result;

ord_shell_result ord_run_shell(ord_arena *arena, const ord_shell_run *run);

/* The command with each ORD_FILE_MARK replaced. */
const char *ord_fill_file_mark(ord_arena *arena, const char *command, const char *file);
/* One word, as the shell reads it. */
const char *ord_shell_quote(ord_arena *arena, const char *word);

#endif
