/* The stated limits on input. docs/limits.md gives them to users. */
#ifndef ORD_SUPPORT_LIMITS_H
#define ORD_SUPPORT_LIMITS_H

enum {
    /* Keeps lengths, lines and ids within 32 bits. */
    ORD_MAX_INPUT_BYTES = 1 << 30,
    /* Regions are walked without recursion; this only tells runaway input from real input. */
    ORD_MAX_REGION_DEPTH = 10000,
    /* Types and attributes are walked by recursion, which this keeps within a thread's stack. */
    ORD_MAX_TERM_DEPTH = 2000,
    /* What aliases may expand to, in parts of types and attributes: a base, and a share per byte.
     */
    ORD_ALIAS_BUDGET = 1 << 24,
    ORD_ALIAS_BUDGET_PER_BYTE = 64,
    /* How many more results than bytes a text may have, which only aliased signatures can do. */
    ORD_SPARE_RESULTS = 1 << 16,
    /* Constraints are matched by recursion, and one that shares its parts may try each of them
     * once for every path to it. */
    ORD_MAX_CONSTRAINT_DEPTH = 200,
    ORD_MAX_CONSTRAINT_SIZE = 100000,
    /* The ops of one IRDL definition and their operands, which some checks compare in pairs. */
    ORD_MAX_IRDL_PARTS = 4000,
    ORD_MAX_IRDL_DIALECTS = 256,
    ORD_MAX_IRDL_TERM_BYTES = 1 << 16,
    /* The nodes and inputs that a dump may come to, as each difference graph is a whole copy. */
    ORD_DUMP_BUDGET = 1 << 22,
    ORD_DUMP_BUDGET_PER_BYTE = 256,
    /* The inputs of one graph, as an edge's index implies all those before it. */
    ORD_SPARE_INPUTS = 1 << 20,
    ORD_INPUTS_PER_EDGE = 16,
    /* A function's live values, which the specialiser passes along every edge and at every check.
     */
    ORD_SPARE_SLOTS = 1 << 21,
    ORD_SLOTS_PER_OP = 32,
    ORD_MAX_XML_TOKEN = 16 << 20
};

#endif
