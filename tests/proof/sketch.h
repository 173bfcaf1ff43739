/* Small modules of the dialect `p`, as the proof holds them: an array of ops and blocks. */
#ifndef TESTS_PROOF_SKETCH_H
#define TESTS_PROOF_SKETCH_H

#include "proof/outcome.h"

/* dialect.c defines those before MODULE. */
typedef enum kind {
    PLAIN,  /* No rule of its own. */
    END,    /* A terminator, which waits for its operands' definers. */
    JUMP,   /* A terminator with successors. */
    FLOW,   /* Holds a control-flow graph. */
    GRAPH,  /* Holds a graph region. */
    SEALED, /* Isolated, with any number of regions. */
    TABLE,
    SYMBOL,
    OTHER, /* A symbol that no call may name. */
    CALL,  /* Uses a symbol, and waits as END does. */
    BOX,   /* Has traits, one with a dependency, and both verifiers. */
    FIXED, /* Has one field of every sort, with constraints. */
    SPLIT, /* Has optional and variadic fields, and segment sizes. */
    MODULE,
    UNDEFINED,
    BLOCK
} kind;

/* The checks of the dialect that an op asks to fail. */
enum {
    FAIL_WAITS = 1,
    FAIL_FIRST = 2,
    FAIL_SECOND = 4,
    FAIL_OWN = 8,
    FAIL_LATE = 16,
    FAIL_USE = 32
};

typedef enum type { I32, F32 } type;
typedef enum flag { NO_FLAG, UNIT_FLAG, STRING_FLAG } flag;

/* All of an op but its place, its values and its successors' targets. */
typedef struct form {
    kind kind;
    int regions, successors, fails;
    char name, callee; /* One letter, or 0. */
    bool has_segments;
    flag flag;
    int segments[2];
} form;

enum { MOST_NODES = 24, MOST_OPERANDS = 5, MOST_SUCCESSORS = 4, MOST_RESULTS = 2, NONE = -1 };

typedef struct node {
    form is;
    int parent; /* The block of an op, or the op of a block. */
    int region; /* Of a block, within its op. */
    int num_values, num_operands;
    type types[MOST_RESULTS];    /* Of its results or arguments. */
    int operands[MOST_OPERANDS]; /* Each is the first value of that node. */
    int targets[MOST_SUCCESSORS];
} node;

/* In the order of the text, with node N on line N + 1. The first two are the module and its body.
 */
typedef struct sketch {
    node nodes[MOST_NODES];
    int count;
} sketch;

enum { MOST_TEXT = 4096 };
/* Writes generic syntax, and returns its length. */
size_t sketch_print(const sketch *s, char text[MOST_TEXT]);

/* reference.c */
void reference_check(const sketch *s, outcome *o);

/* dialect.c */
extern const ord_op_def dialect[MODULE];

#endif
