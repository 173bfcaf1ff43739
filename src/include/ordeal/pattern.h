/* Patterns over the graph of ops and their operands, in any dialect; and the invariants and
 * rewrites that are made of them.
 *
 * A pattern is a constant tree that names no graph, so any thread may match it at any center. Use
 * the macros at file scope, and designated initialisers: the structs gain members at their ends. */
#ifndef ORDEAL_PATTERN_H
#define ORDEAL_PATTERN_H

#include <ordeal/define.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Graphs ---- */

/* The ops inside one op, down to the next isolated ones, with their edges in both directions. */
typedef struct ord_graph ord_graph;
typedef struct ord_node ord_node;

/* NULL without memory. It holds until the module is next edited, and threads may share it. */
ord_graph *ord_graph_create(const ord_op *holder);
void ord_graph_destroy(ord_graph *graph);

/* In program order. */
size_t ord_graph_num_nodes(const ord_graph *graph);
const ord_node *ord_graph_node(const ord_graph *graph, size_t index); /* NULL past the last. */

const ord_op *ord_node_op(const ord_node *node);
/* An input is the node that defines an operand: NULL for a block argument, a value from outside,
 * an `ideal.null`, and past the last. */
size_t ord_node_num_inputs(const ord_node *node);
const ord_node *ord_node_input(const ord_node *node, size_t index);
/* An output is a user, once for each of its edges. */
size_t ord_node_num_outputs(const ord_node *node);
const ord_node *ord_node_output(const ord_node *node, size_t index);

/* Every condition that is given must hold. */
typedef struct ord_node_family {
    const char *name;       /* Completes "wanted ...". */
    const char *const *ops; /* ORD_NAMES(...) */
    /* For a rewrite it may read only the node's op, and which nodes its inputs are. */
    bool (*test)(const ord_node *node, const void *data);
    const void *data;
} ord_node_family;

bool ord_node_is_in(const ord_node *node, const ord_node_family *family); /* False for NULL. */

/* ---- Patterns ---- */

enum { ORD_MAX_PATTERN_DEPTH = 15, ORD_PATTERN_SLOTS = 8 };

typedef enum ord_pattern_kind {
    ORD_PATTERN_ANY,
    ORD_PATTERN_BIND,
    ORD_PATTERN_SAME,
    ORD_PATTERN_CLASS,
    ORD_PATTERN_INPUTS,
    ORD_PATTERN_OUTPUTS,
    ORD_PATTERN_AT_INPUT,
    ORD_PATTERN_AT_SOME_INPUT,
    ORD_PATTERN_AT_SOLE_OUTPUT,
    ORD_PATTERN_ALL
} ord_pattern_kind;

typedef struct ord_pattern {
    ord_pattern_kind kind;
    size_t index; /* Of a slot or an input. */
    size_t least, most;
    const ord_node_family *family;
    const struct ord_pattern *const *parts; /* Ends with NULL. */
} ord_pattern;

// clang-format off
#define ORD_OP_FAMILY(op) (&(const ord_node_family){.name = "'" op "'", .ops = ORD_NAMES(op)})

#define ORD_PATTERN(k, ...) (&(const ord_pattern){.kind = ORD_PATTERN_##k, __VA_ARGS__})
#define ORD_PARTS(...) .parts = (const ord_pattern *const[]){__VA_ARGS__, NULL}

#define ORD_ANY ORD_PATTERN(ANY, .index = 0)
/* Records the node; and holds if the node is the one that was recorded. */
#define ORD_BIND(slot) ORD_PATTERN(BIND, .index = (slot))
#define ORD_SAME(slot) ORD_PATTERN(SAME, .index = (slot))
#define ORD_CLASS(f) ORD_PATTERN(CLASS, .family = (f))
#define ORD_INPUTS(n) ORD_PATTERN(INPUTS, .least = (n), .most = (n))
#define ORD_MIN_INPUTS(n) ORD_PATTERN(INPUTS, .least = (n), .most = SIZE_MAX)
/* Counts the outputs in a family, or all of them for NULL. SIZE_MAX sets no upper bound. */
#define ORD_OUTPUTS_IN(f, low, high) ORD_PATTERN(OUTPUTS, .family = (f), .least = (low), .most = (high))
#define ORD_OUTPUTS(n) ORD_OUTPUTS_IN(NULL, n, n)
/* That input exists, is not null, and matches; or the first one from there on that matches. */
#define ORD_AT_INPUT(i, p) ORD_PATTERN(AT_INPUT, .index = (i), ORD_PARTS(p))
#define ORD_AT_SOME_INPUT(first, p) ORD_PATTERN(AT_SOME_INPUT, .index = (first), ORD_PARTS(p))
/* Exactly one output is in the family, and it matches. */
#define ORD_AT_SOLE_OUTPUT(f, p) ORD_PATTERN(AT_SOLE_OUTPUT, .family = (f), ORD_PARTS(p))
/* Left to right; the first failure ends the match. */
#define ORD_ALL(...) ORD_PATTERN(ALL, ORD_PARTS(__VA_ARGS__))
// clang-format on

/* Its longest chain of steps to an input or an output. */
size_t ord_pattern_depth(const ord_pattern *pattern);

/* The bindings and the path of one match at a time, in one thread. NULL without memory. */
typedef struct ord_match ord_match;
ord_match *ord_match_create(void);
void ord_match_destroy(ord_match *match);

/* ORD_UNKNOWN if the answer hangs on nodes that a partial dump lacks, or on steps past
 * ORD_MAX_PATTERN_DEPTH. */
ord_truth ord_pattern_match(const ord_pattern *pattern, const ord_node *center, ord_match *match);

const ord_node *ord_match_center(const ord_match *match);
const ord_node *ord_match_bound(const ord_match *match, size_t slot); /* NULL if unbound. */
/* After ORD_NO: the node at which it failed; and the wanted, the actual and the path, in lines. */
const ord_node *ord_match_guilty(const ord_match *match);
ord_status ord_match_print(const ord_match *match, ord_write_fn *write, void *user);

/* ---- Invariants ---- */

/* Rows with one name are one check, and a center takes the first of them that it fits. */
typedef struct ord_invariant {
    const char *name; /* Also the code of its diagnostics. */
    const ord_node_family *center;
    const ord_pattern *pattern;
    /* Optional. It runs after a successful match, and fails by calling ord_match_fail(). */
    void (*test)(ord_check *check, ord_match *match);
    /* ORD_NAMES() of earlier checks. It is skipped at a center where one of them is or fails. */
    const char *const *depends_on;
    bool is_excused_in_dead_code; /* Of the dialects, only `ideal` knows what is dead. */
} ord_invariant;

/* Blames the node in that slot, or the center if it is unbound. The strings must last until
 * verification ends, as those of ord_check_say() do. */
void ord_match_fail(ord_match *match, size_t slot, const char *wanted, const char *actual);

enum { ORD_MAX_INVARIANTS = 64 };

typedef struct ord_invariant_table {
    const ord_invariant *rows;
    size_t count;
    const struct ord_graph_shape *shape; /* The library's own. Leave it NULL. */
} ord_invariant_table;

/* For an isolated op. Once the ops inside it have passed step 1, each is the center of the rows. */
ord_check_fn ord_verify_invariants;
#define ORD_TRAIT_INVARIANTS(array)                                                                \
    (&(const ord_trait){.name = "invariants",                                                      \
                        .whole_graph = ord_verify_invariants,                                      \
                        .dependent_traits = ORD_NO_TRAITS,                                         \
                        .data = &(const ord_invariant_table){                                      \
                            .rows = (array), .count = sizeof(array) / sizeof *(array)}})

/* ---- Rewrites ---- */

typedef struct ord_graph_rewriter ord_graph_rewriter;

typedef struct ord_graph_rule {
    const char *name;
    const ord_pattern *pattern;
    /* It has fired if it edits. Whether it does may hang only on the nodes that were matched. */
    void (*action)(ord_graph_rewriter *rewriter, const ord_match *match, void *user);
} ord_graph_rule;

/* Applies the rules inside `holder`, an op of the module, until none fires anywhere; they must come
 * to an end. The patterns alone say which nodes to try again. Verify the module afterwards.
 * `fired`, if given, has a count for each rule to add to. ORD_INVALID if a pattern is malformed. */
ord_status ord_graph_rewrite(ord_module *module, const ord_op *holder, const ord_graph_rule *rules,
                             size_t count, void *user, size_t *fired);

/* The edits of an action. One that cannot be made changes nothing, and returns false. */
bool ord_node_set_input(ord_graph_rewriter *rewriter, const ord_node *node, size_t index,
                        const ord_node *input); /* To its first result. */
bool ord_node_drop_inputs(ord_graph_rewriter *rewriter, const ord_node *node,
                          bool (*is_dropped)(const void *data, size_t index), const void *data);
bool ord_node_rename(ord_graph_rewriter *rewriter, const ord_node *node, const char *op_name);
/* Moves the uses of each result to the same result of `with`, and erases the node. `with` may be
 * NULL if no other node uses it. Not for an op with regions. */
bool ord_node_replace(ord_graph_rewriter *rewriter, const ord_node *node, const ord_node *with);

#ifdef __cplusplus
}
#endif

#endif
