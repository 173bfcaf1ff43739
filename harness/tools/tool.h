/* A real verifier: the installed MLIR in a worker, or any `*-opt` command. */
#ifndef ORD_HARNESS_TOOLS_TOOL_H
#define ORD_HARNESS_TOOLS_TOOL_H

#include "core/mutate.h"
#include "oracles/verdict.h"
#include "worker/protocol.h"

#define ORD_MLIR_TARGET "mlir"

/* Larger input is refused. */
enum { ORD_LARGEST_QUERY = 32 << 20 };

typedef enum ord_reply { ORD_UNANSWERED, ORD_ACCEPTED, ORD_REJECTED, ORD_DIED } ord_reply;

typedef struct ord_query {
    ord_span text;
    ord_ask ask;
    bool may_pack; /* It is in generic syntax, and is not expected to hold a syntax error. */

    bool is_syntax_error; /* As far as can be told. */
    ord_reply reply;      /* Unanswered only if the work was called off. */
    uint32_t error_line, error_column;
    ord_span error; /* The first line of the first. */
    ord_span printed;
    ord_span log;               /* Of a death, and of any query that was asked alone. */
    const ord_verdict *verdict; /* Of a death. */
} ord_query;

/* How to ask. */
typedef struct ord_manner {
    ord_limits limits;
    bool is_alone; /* Each in a fresh process. */
    /* The time allowed is the tool's own `patience`, so that a hang is only a suspicion. */
    bool is_hasty;
    bool is_plain; /* Through the tool's `plain` command, alone. To spare symbols is then to need no
                      stack. */
    bool spares_symbols; /* A stack need have only the names that come at no cost. */
    ord_watch watch;
    bool expects_valid; /* So it is no saving to try them without the passes first. */
} ord_manner;

/* What the probe has found. */
typedef struct ord_tool_facts {
    const char *version;
    int major; /* Of its LLVM; 0 if it does not say. */
    bool reads_input, accepts_empty, has_passes;
    bool needs_stdout_flag; /* The command sends its output elsewhere. */
    bool verifies;          /* It refuses invalid IR, so claims can be judged. */
    bool allows_unregistered, disables_threads;
    bool prints, prints_generic, splits, packs;
    bool is_unsteady; /* Even its simplest diagnostic changes from run to run. */
    bool lacks_properties;
    /* Of the dialects that ordeal has definitions of: those that it lacks, and those for which it
     * may have more rules. */
    ord_subject lacked, stricter;
    ord_subject imported; /* Those that only a schema defines. */
    ord_subject skewed;   /* Those of them whose definitions are of another version of MLIR. */
    double startup;       /* Seconds for an empty module. */
} ord_tool_facts;

/* Of an op or a dialect. An empty subject would stand for all. */
static inline bool ord_lacks(const ord_tool_facts *facts, const char *name)
{
    return facts->lacked.count && ord_subject_has(facts->lacked, name);
}

typedef struct ord_worker ord_worker;

typedef struct ord_tool {
    const char *name;    /* As --target gave it. */
    const char *command; /* For the shell. NULL for the worker. */
    /* What a user would type, with ORD_FILE_MARK or stdin for the input: the command with the flags
     * that a reproducer needs, or for the worker the mlir-opt of the same installation. */
    const char *plain;
    bool has_plain; /* It is installed. */
    ord_tool_facts facts;
    struct ord_tool *bare; /* The same command without its passes, or NULL. */
    const char *worker_path;

    /* These change as it runs, and are each process's own. */
    ord_worker *worker;
    double patience;
    double seconds_each[2];   /* For one module of a split and of a packed batch. */
    double seconds_on_deaths; /* Spent in runs that died, and in finding out on which input. */
    bool has_told_of_children;
    /* The latest batch that died although none of its inputs does so alone, or NULL. It lasts as
     * long as the arena of that call. */
    const ord_query *stray;
} ord_tool;

/* Probes the target. Dies, saying what is wrong, unless it runs and reads IR. */
ord_tool *ord_tool_open(ord_arena *arena, const char *name, ord_limits limits);
/* Ends the worker. The next query starts another. */
void ord_tool_rest(ord_tool *tool);

/* The answers are in `arena`. */
void ord_tool_ask(ord_tool *tool, const ord_manner *manner, ord_arena *arena, ord_query *queries,
                  size_t count);
/* For a command that splits: runs the texts in one process, and returns how many it has survived.
 * `death` is how it died on the next, if there is one; it is unanswered if the work was called off.
 */
size_t ord_tool_count_survived(ord_tool *tool, const ord_manner *manner, ord_arena *arena,
                               const ord_span *texts, size_t count, ord_query *death);

/* The time for a run in haste on that many bytes. */
double ord_tool_patience(const ord_tool *tool, size_t bytes);

/* Dies if a command no longer passes an empty module as it did, as when it is being rebuilt. */
void ord_tool_check(ord_tool *tool, ord_limits limits);

/* Those whose ops it takes for unregistered ones, or refuses for that. */
ord_subject ord_tool_lacked_dialects(ord_tool *tool, ord_arena *arena, ord_limits limits,
                                     ord_subject dialects);

/* The command with its program named as lit names it, and as it is on any machine. */
const char *ord_without_program_folder(ord_arena *arena, const char *command);

/* Whether it can be packed. Aliases and resources may stand only at the top of a file. */
bool ord_can_nest(ord_span text);

/* The command that turns custom syntax into generic, and changes nothing else; NULL if none. */
const char *ord_tool_converter(const ord_tool *tool);

#endif
