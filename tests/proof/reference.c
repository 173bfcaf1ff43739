/* What docs/reference/verifier.md says of a sketch. It calls nothing in the library, and searches
 * the whole sketch for every answer. */
#include "proof/sketch.h"

/* In the order in which they run. */
typedef enum check {
    STRUCTURE,
    TERMINATOR,
    IS_SYMBOL,
    WAITS,
    FIRST,
    SECOND,
    VERIFIER,
    ISOLATED,
    SYMBOL_TABLE,
    TERMINATED_BY,
    REGION_VERIFIER,
    NUM_CHECKS
} check;

static const char *const check_names[] = {
    "structure", "terminator", "symbol",       "waits",         "first",          "second",
    "verifier",  "isolated",   "symbol-table", "terminated-by", "region-verifier"};

enum { MANY = 99 };

typedef struct range {
    int least, most;
} range;

static const struct rules {
    bool has[NUM_CHECKS];
    range regions, blocks, successors;
    bool is_graph, needs_no_terminator;
} rules[] = {
    [PLAIN] = {.regions = {0, 0}},
    [END] = {.has = {[TERMINATOR] = true, [WAITS] = true}},
    [JUMP] = {.has = {[TERMINATOR] = true}, .successors = {1, MANY}},
    [FLOW] = {.regions = {1, 1}, .blocks = {0, MANY}},
    [GRAPH] = {.regions = {1, 1}, .blocks = {0, 1}, .is_graph = true, .needs_no_terminator = true},
    [SEALED] = {{[ISOLATED] = true}, {0, MANY}, {0, MANY}, .needs_no_terminator = true},
    [TABLE] = {{[SYMBOL_TABLE] = true}, {1, 1}, {1, 1}, .needs_no_terminator = true},
    [SYMBOL] = {.has = {[IS_SYMBOL] = true}},
    [OTHER] = {.has = {[IS_SYMBOL] = true}},
    [CALL] = {.has = {[WAITS] = true}},
    [BOX] = {.has = {[WAITS] = true, true, true, true, [TERMINATED_BY] = true, true},
             .regions = {0, 1},
             .blocks = {0, MANY}},
    [FIXED] = {{[TERMINATOR] = true}, {1, 1}, {1, 1}, .successors = {1, 1}},
    [SPLIT] = {.regions = {0, MANY}, .blocks = {0, 1}, .successors = {0, 1}},
    [MODULE] = {{[ISOLATED] = true, true}, {1, 1}, {1, 1}, {0, 0}, true, true},
    [UNDEFINED] = {{false}, {0, MANY}, {0, MANY}, {0, MANY}, true, true},
    [BLOCK] = {.regions = {0, 0}},
};

typedef enum state { UNSEEN, PASSED, STOPPED, DEFERRED } state;

typedef struct run {
    state state;
    bool has_begun, is_spoilt;
    unsigned char awaited[MOST_NODES], num_awaited;
} run;

typedef struct checker {
    const node *nodes;
    int count;
    outcome *out;
    run runs[MOST_NODES][NUM_CHECKS];
    bool is_unsound[MOST_NODES], is_finishing[MOST_NODES];
    int deferred[MOST_NODES * NUM_CHECKS], num_deferred;
} checker;

#define EACH_NODE(at) for (int at = 0; at < c->count; at++)
#define EACH_CHILD(at, of) for (int at = child_after(c, of, of); at; at = child_after(c, of, at))

/* ---- The shape ---- */

/* 0 if there is none. */
static int child_after(const checker *c, int parent, int after)
{
    for (int at = after + 1; at < c->count; at++)
        if (c->nodes[at].parent == parent)
            return at;
    return 0;
}

static int next_op(const checker *c, int op)
{
    return child_after(c, c->nodes[op].parent, op);
}

static int last_op(const checker *c, int block)
{
    int last = 0;
    EACH_CHILD (op, block)
        last = op;
    return last;
}

static const struct rules *rules_of(const checker *c, int at)
{
    return &rules[c->nodes[at].is.kind];
}

static int block_of(const checker *c, int at)
{
    return c->nodes[at].is.kind == BLOCK ? at : c->nodes[at].parent;
}

/* The op whose region holds this op or block. */
static int holder(const checker *c, int at)
{
    return at ? c->nodes[block_of(c, at)].parent : NONE;
}

static int nearest_with(const checker *c, int at, check which)
{
    do
        at = holder(c, at);
    while (at != NONE && !rules_of(c, at)->has[which]);
    return at;
}

/* A region goes by its entry block. */
static int region_of(const checker *c, int at)
{
    const node *block = &c->nodes[block_of(c, at)];
    int entry = block->parent;
    do
        entry = child_after(c, block->parent, entry);
    while (c->nodes[entry].region != block->region);
    return entry;
}

static int count_blocks(const checker *c, int op, int region)
{
    int count = 0;
    EACH_CHILD (block, op)
        count += c->nodes[block].region == region;
    return count;
}

static bool is_alone(const checker *c, int block)
{
    return count_blocks(c, holder(c, block), c->nodes[block].region) == 1;
}

/* The node itself or the op around it that stands directly in the region, or 0. */
static int within(const checker *c, int region, int at)
{
    while (at && region_of(c, at) != region)
        at = holder(c, at);
    return at;
}

/* The region of `op` that holds the node, at any depth. */
static int region_in(const checker *c, int op, int at)
{
    while (holder(c, at) != op)
        at = holder(c, at);
    return region_of(c, at);
}

/* ---- Saying ---- */

/* These two return true, for "the check is spoilt". */
static bool fail(checker *c, const char *code, int at)
{
    outcome_add(c->out, DIAGNOSTICS, (remark){code, at + 1, NULL, 0});
    return true;
}

static bool skip(checker *c, const char *name, int at, const char *cause, int cause_at)
{
    outcome_add(c->out, SKIPS, (remark){name, at + 1, cause, cause_at + 1});
    return true;
}

static bool fail_use(checker *c, const char *code, int user, int definition)
{
    outcome_add(c->out, DIAGNOSTICS, (remark){code, user + 1, NULL, definition + 1});
    return true;
}

static bool fail_if_asked(checker *c, int op, int which, const char *code)
{
    return c->nodes[op].is.fails & which && fail(c, code, op);
}

/* ---- Step 1 ---- */

typedef struct faults {
    const char *codes[16];
    int count;
} faults;

static void note(faults *f, bool is_fault, const char *code)
{
    if (is_fault)
        f->codes[f->count++] = code;
}

static bool allows(range allowed, int count)
{
    return allowed.least <= count && count <= allowed.most;
}

static void note_regions_and_successors(const checker *c, int op, faults *f)
{
    const struct rules *r = rules_of(c, op);
    const form *is = &c->nodes[op].is;
    note(f, !allows(r->regions, is->regions), "region-count");
    for (int i = 0; allows(r->regions, is->regions) && i < is->regions; i++)
        note(f, !allows(r->blocks, count_blocks(c, op, i)), "block-count");
    note(f, !allows(r->successors, is->successors), "successor-count");
}

static type operand_type(const checker *c, const node *n, int index)
{
    return c->nodes[n->operands[index]].types[0];
}

static void note_fixed(const checker *c, int op, faults *f)
{
    const node *n = &c->nodes[op];
    bool operands_fit = n->num_operands == 1 || n->num_operands == 2;
    note(f, !operands_fit, "operand-count");
    note(f, n->num_values != 1, "result-count");
    note_regions_and_successors(c, op, f);
    note(f, n->is.flag == NO_FLAG, "missing-attribute");
    note(f, n->is.flag == STRING_FLAG, "attribute-kind");
    note(f, operands_fit && operand_type(c, n, 0) != I32, "operand-type");
    note(f, n->num_operands == 2 && n->num_values == 1 && operand_type(c, n, 1) != n->types[0],
         "type-mismatch");
    int entry = child_after(c, op, op);
    note(f, n->is.regions == 1 && entry && c->nodes[entry].types[0] != I32, "region-arguments");
}

static void note_split(const checker *c, int op, faults *f)
{
    const node *n = &c->nodes[op];
    const int *sizes = n->is.segments; /* Zeros, if they are absent. */
    bool sizes_fit = sizes[0] <= 1 && sizes[0] + sizes[1] == n->num_operands;
    note(f, !sizes_fit, "segment-sizes");
    note(f, n->num_values > 1, "result-count");
    note_regions_and_successors(c, op, f);
    for (int i = 0; sizes_fit && i < n->num_operands; i++)
        note(f, operand_type(c, n, i) != (i < sizes[0] ? I32 : F32), "operand-type");
    note(f, n->num_values == 1 && n->types[0] != F32, "result-type");
}

static faults structure_of(const checker *c, int op)
{
    const form *is = &c->nodes[op].is;
    faults f = {0};
    if (is->kind == FIXED)
        note_fixed(c, op, &f);
    else if (is->kind == SPLIT)
        note_split(c, op, &f);
    else
        note_regions_and_successors(c, op, &f);
    note(&f, is->kind == CALL ? !is->callee : rules_of(c, op)->has[IS_SYMBOL] && !is->name,
         "missing-attribute");
    return f;
}

/* ---- Asking about another op ---- */

/* The first of steps 1 to 3 that is in this state, or NONE. */
static int first_in(const checker *c, int op, state wanted)
{
    for (int which = STRUCTURE; which <= VERIFIER; which++)
        if (c->runs[op][which].state == wanted && (!which || rules_of(c, op)->has[which]))
            return which;
    return NONE;
}

static bool skip_if_stopped(checker *c, const char *name, int at, int other)
{
    int cause = first_in(c, other, STOPPED);
    return cause != NONE && skip(c, name, at, check_names[cause], other);
}

static bool skip_if_malformed(checker *c, const char *name, int at, int other)
{
    bool is_malformed = structure_of(c, other).count;
    c->runs[other][STRUCTURE].state = is_malformed ? STOPPED : PASSED;
    return is_malformed && skip(c, name, at, "structure", other);
}

/* ---- Symbols ---- */

/* How many ops directly in `scope`, before the node `end`, have the name; and the last of them. */
static int count_named(const checker *c, int scope, char name, int end, int *found)
{
    int count = 0;
    for (int op = 0; op < end; op++)
        if (holder(c, op) == scope && c->nodes[op].is.name == name) {
            *found = op;
            count++;
        }
    return count;
}

static bool check_use(checker *c, int table, int user)
{
    char name = c->nodes[user].is.callee;
    int target = NONE;
    for (int scope = holder(c, user); scope != table; scope = holder(c, scope))
        if (c->nodes[scope].is.kind == UNDEFINED && count_named(c, scope, name, c->count, &target))
            return false;
    int count = count_named(c, table, name, c->count, &target);
    if (count != 1)
        return !count && fail(c, "undefined-symbol", user);
    if (c->nodes[target].is.kind != SYMBOL)
        return fail(c, "symbol-kind", user);
    return skip_if_malformed(c, "symbol-table", table, target) ||
           fail_if_asked(c, user, FAIL_USE, "use");
}

/* ---- Steps 2, 3, 5 and 6 ---- */

/* What a check does with an op that it needs verified. */
static bool go_on_with(checker *c, int op, check which, int other)
{
    return skip_if_stopped(c, check_names[which], op, other) ||
           (which == WAITS ? fail_if_asked(c, op, FAIL_WAITS, "waits") : check_use(c, op, other));
}

static bool once_verified(checker *c, int op, check which, int other)
{
    bool is_open = first_in(c, other, UNSEEN) != NONE || first_in(c, other, DEFERRED) != NONE;
    if (!is_open || first_in(c, other, STOPPED) != NONE)
        return go_on_with(c, op, which, other);
    run *r = &c->runs[op][which];
    r->awaited[r->num_awaited++] = (unsigned char)other;
    return false;
}

static bool check_waits(checker *c, int op)
{
    const node *n = &c->nodes[op];
    bool is_spoilt = false;
    for (int i = 0; i < n->num_operands; i++)
        if (c->nodes[n->operands[i]].is.kind != BLOCK)
            is_spoilt |= once_verified(c, op, WAITS, n->operands[i]);
    return is_spoilt;
}

static bool check_table(checker *c, int table)
{
    bool is_spoilt = false;
    int earlier;
    EACH_NODE (op)
        if (holder(c, op) == table && c->nodes[op].is.name &&
            count_named(c, table, c->nodes[op].is.name, op, &earlier))
            is_spoilt = fail(c, "duplicate-symbol", op);
    EACH_NODE (op)
        if (c->nodes[op].is.kind == CALL && nearest_with(c, op, SYMBOL_TABLE) == table)
            is_spoilt |= once_verified(c, table, SYMBOL_TABLE, op);
    return is_spoilt;
}

static bool check_isolation(checker *c, int isolated)
{
    bool is_spoilt = false;
    EACH_NODE (op) {
        const node *n = &c->nodes[op];
        for (int i = 0; i < n->num_operands && nearest_with(c, op, ISOLATED) == isolated; i++)
            if (!within(c, region_in(c, isolated, op), n->operands[i]))
                is_spoilt = fail_use(c, "not-isolated", op, n->operands[i]);
    }
    return is_spoilt;
}

static bool check_terminated_by(checker *c, int op)
{
    bool is_spoilt = false;
    EACH_CHILD (block, op) {
        int last = last_op(c, block);
        if (c->is_unsound[block])
            is_spoilt = skip(c, "terminated-by", op, "block", block);
        else
            is_spoilt |= skip_if_stopped(c, "terminated-by", op, last) ||
                         (c->nodes[last].is.kind != END && fail(c, "wrong-terminator", op));
    }
    return is_spoilt;
}

static bool perform(checker *c, int op, check which)
{
    switch (which) {
    case TERMINATOR:
        return next_op(c, op) && fail(c, "terminator-not-last", op);
    case IS_SYMBOL:
        return !rules_of(c, holder(c, op))->has[SYMBOL_TABLE] &&
               c->nodes[holder(c, op)].is.kind != UNDEFINED && fail(c, "wrong-parent", op);
    case WAITS:
        return check_waits(c, op);
    case FIRST:
        return fail_if_asked(c, op, FAIL_FIRST, "first");
    case SECOND:
        return fail_if_asked(c, op, FAIL_SECOND, "second");
    case VERIFIER:
        return (next_op(c, op) && skip_if_malformed(c, "verifier", op, next_op(c, op))) ||
               fail_if_asked(c, op, FAIL_OWN, "own");
    case ISOLATED:
        return check_isolation(c, op);
    case SYMBOL_TABLE:
        return check_table(c, op);
    case TERMINATED_BY:
        return check_terminated_by(c, op);
    default:
        return fail_if_asked(c, op, FAIL_LATE, "late");
    }
}

static bool depends(check which, check earlier)
{
    return earlier == STRUCTURE || (which == SECOND && earlier == FIRST) ||
           (which >= VERIFIER && earlier <= VERIFIER) || which == REGION_VERIFIER;
}

static bool is_waiting_terminator(const checker *c, int op)
{
    return rules_of(c, op)->has[TERMINATOR] && !next_op(c, op) && first_in(c, op, DEFERRED) != NONE;
}

static bool holds_waiting_terminator(const checker *c, int op)
{
    EACH_CHILD (block, op)
        EACH_CHILD (nested, block)
            if (is_waiting_terminator(c, nested) || holds_waiting_terminator(c, nested))
                return true;
    return false;
}

static state attempt(checker *c, int op, check which)
{
    bool must_wait = which > VERIFIER && holds_waiting_terminator(c, op);
    for (check earlier = STRUCTURE; earlier < which; earlier++) {
        state needed = depends(which, earlier) ? c->runs[op][earlier].state : PASSED;
        if (needed == STOPPED && skip(c, check_names[which], op, check_names[earlier], op))
            return STOPPED;
        must_wait |= needed == DEFERRED;
    }
    if (must_wait)
        return DEFERRED;
    run *r = &c->runs[op][which];
    r->has_begun = true;
    r->is_spoilt = perform(c, op, which);
    return r->num_awaited ? DEFERRED : r->is_spoilt ? STOPPED : PASSED;
}

static void attempt_all(checker *c, int op, check from, check to)
{
    for (check which = from; which <= to; which++) {
        if (rules_of(c, op)->has[which])
            c->runs[op][which].state = attempt(c, op, which);
        if (c->runs[op][which].state == DEFERRED)
            c->deferred[c->num_deferred++] = op;
    }
}

/* An op that is already being finished is part of a cycle, and is taken as it stands. */
static void finish(checker *c, int op, check to)
{
    if (c->is_finishing[op])
        return;
    c->is_finishing[op] = true;
    for (check which = STRUCTURE; which <= to; which++) {
        run *r = &c->runs[op][which];
        if (r->state == DEFERRED && !r->has_begun)
            r->state = attempt(c, op, which);
        if (r->state != DEFERRED)
            continue;
        for (int i = 0; i < r->num_awaited; i++) {
            finish(c, r->awaited[i], VERIFIER);
            r->is_spoilt |= go_on_with(c, op, which, r->awaited[i]);
        }
        r->state = r->is_spoilt ? STOPPED : PASSED;
    }
    c->is_finishing[op] = false;
}

/* ---- Blocks ---- */

static bool check_edges(checker *c, int block, int op)
{
    const node *n = &c->nodes[op];
    if (!allows(rules_of(c, op)->successors, n->is.successors))
        return skip(c, "block", block, "structure", op);
    bool is_spoilt = false;
    if (next_op(c, op))
        is_spoilt = rules_of(c, op)->has[TERMINATOR]
                        ? skip_if_stopped(c, "block", block, op)
                        : n->is.successors && fail(c, "terminator-not-last", op);
    for (int i = 0; i < n->is.successors; i++)
        if (n->targets[i] == region_of(c, op))
            is_spoilt = fail(c, "branch-to-entry", op);
    return is_spoilt;
}

static bool check_block(checker *c, int block)
{
    int parent = holder(c, block), last = last_op(c, block);
    bool is_spoilt = false, has_end = last && c->nodes[last].is.kind == UNDEFINED;
    EACH_CHILD (op, block) {
        is_spoilt |= check_edges(c, block, op);
        has_end |= rules_of(c, op)->has[TERMINATOR] || (op != last && c->nodes[op].is.successors);
    }
    bool is_lax = rules_of(c, parent)->needs_no_terminator;
    if (has_end || (is_lax && is_alone(c, block)))
        return is_spoilt;
    return (is_lax && skip_if_malformed(c, "block", block, parent)) ||
           (last ? fail(c, "missing-terminator", last) : fail(c, "empty-block", parent));
}

/* ---- Step 7 ---- */

/* Is there a path between the blocks once `deleted` is gone? */
static bool has_path(const checker *c, int from, int to, int deleted, bool seen[MOST_NODES])
{
    if (from == deleted || seen[from])
        return false;
    seen[from] = true;
    const node *last = &c->nodes[last_op(c, from)];
    for (int i = 0; from != to && i < last->is.successors; i++)
        if (has_path(c, last->targets[i], to, deleted, seen))
            return true;
    return from == to;
}

static bool is_reachable(const checker *c, int block, int deleted)
{
    return has_path(c, region_of(c, block), block, deleted, (bool[MOST_NODES]){false});
}

/* The first block of the region that did not pass, or 0. */
static int unsound_block(const checker *c, int region)
{
    EACH_CHILD (block, holder(c, region))
        if (c->is_unsound[block] && region_of(c, block) == region)
            return block;
    return 0;
}

static bool dominates(const checker *c, int definition, int user)
{
    int region = region_of(c, definition), home = block_of(c, definition);
    int use = within(c, region, user);
    if (!use || unsound_block(c, region))
        return use != 0;
    if (block_of(c, use) != home)
        return !is_reachable(c, block_of(c, use), home);
    return definition < use || (rules_of(c, holder(c, home))->is_graph && is_alone(c, home));
}

static void check_dominance(checker *c, int isolated)
{
    EACH_NODE (at) {
        if (nearest_with(c, at, ISOLATED) != isolated)
            continue;
        const node *n = &c->nodes[at];
        int region = region_of(c, at), block = block_of(c, at), unsound = unsound_block(c, region);
        if (at == region && unsound)
            skip(c, "dominance", isolated, "block", unsound);
        if (block != region && (unsound || !is_reachable(c, block, NONE)))
            continue;
        for (int i = 0; i < n->num_operands; i++)
            if (within(c, region_in(c, isolated, at), n->operands[i]) &&
                !dominates(c, n->operands[i], at))
                fail_use(c, "not-dominated", at, n->operands[i]);
    }
}

/* ---- The order ---- */

static void check_op(checker *c, int op)
{
    faults f = structure_of(c, op);
    for (int i = 0; i < f.count; i++)
        fail(c, f.codes[i], op);
    c->runs[op][STRUCTURE].state = f.count ? STOPPED : PASSED;
    attempt_all(c, op, TERMINATOR, VERIFIER);
    EACH_CHILD (block, op) {
        EACH_CHILD (nested, block)
            check_op(c, nested);
        c->is_unsound[block] = check_block(c, block);
    }
    attempt_all(c, op, ISOLATED, REGION_VERIFIER);
    if (rules_of(c, op)->has[ISOLATED])
        check_dominance(c, op);
}

/* A name ends with its region, and an op's operands are read after its regions. */
static bool is_out_of_scope(const checker *c, int definition, int user)
{
    for (int at = holder(c, definition); at != NONE; at = holder(c, at))
        if (at == user)
            return true;
    return definition < user && !within(c, region_of(c, definition), user);
}

/* The parser reports each such name once. */
static void check_scopes(checker *c, int at, bool is_reported[MOST_NODES])
{
    EACH_CHILD (nested, at)
        check_scopes(c, nested, is_reported);
    for (int i = 0; i < c->nodes[at].num_operands; i++) {
        int definition = c->nodes[at].operands[i];
        if (!is_reported[definition] && is_out_of_scope(c, definition, at))
            is_reported[definition] = fail(c, "undefined-value", at);
    }
}

void reference_check(const sketch *s, outcome *o)
{
    checker *c = &(checker){.nodes = s->nodes, .count = s->count, .out = o};
    outcome_clear(o);
    check_scopes(c, 0, (bool[MOST_NODES]){false});
    if (o->counts[DIAGNOSTICS])
        return;
    check_op(c, 0);
    for (int i = 0; i < c->num_deferred; i++)
        if (is_waiting_terminator(c, c->deferred[i]))
            finish(c, c->deferred[i], VERIFIER);
    for (int i = 0; i < c->num_deferred; i++)
        finish(c, c->deferred[i], REGION_VERIFIER);
    o->is_accepted = !o->counts[DIAGNOSTICS];
}
