/* Turning scf into blocks and branches. An op's results become the arguments of the block after it,
 * so no use has to change. */
#include "specialise/flatten.h"
#include "ir/walk.h"
#include "registry/registry.h"
#include "run/numbers.h"
#include "specialise/graph.h"

typedef struct flattener {
    ord_arena *scratch;
    ord_op *op;
    ord_place before; /* The end of what is left of its block. */
    ord_block *after;
} flattener;

typedef struct way {
    ord_block *to;
    ord_value *first; /* Or NULL. */
    ord_operands rest;
} way;

static ord_op *emit_branch(const flattener *f, ord_place place, const char *name, ord_value *flag,
                           const way *ways, size_t count)
{
    ord_value_list operands = {0};
    ord_block **targets = ORD_NEW(f->scratch, ord_block *, count);
    ORD_PUSH(f->scratch, operands, flag);
    for (size_t i = 0; i < count; i++) {
        targets[i] = ways[i].to;
        if (ways[i].first)
            ORD_PUSH(f->scratch, operands, ways[i].first);
        for (size_t k = 0; k < ways[i].rest.count; k++)
            ORD_PUSH(f->scratch, operands, ways[i].rest.items[k]);
    }
    ord_op *branch = ord_emit(place, name, (ord_operands){operands.items, operands.count});
    ord_op_splice_successors(branch, 0, 0, targets, count);
    ord_set_segments(branch, f->scratch);
    return branch;
}

static void emit_fork(const flattener *f, ord_place place, ord_value *condition, way yes, way no)
{
    emit_branch(f, place, "cf.cond_br", condition, (way[]){yes, no}, 2);
}

/* Takes the block's terminator out, and returns its place. */
static ord_place reopen(ord_block *block, ord_op **terminator)
{
    ord_op_detach(*terminator = block->last);
    return (ord_place){block, NULL, *terminator};
}

/* Moves the region's blocks out, with each yield as a jump to `next` unless that is NULL. Returns
 * the first of them, or `next` if there is none. */
static ord_block *take_region(const flattener *f, size_t index, ord_block *next)
{
    ord_region *region = f->op->regions[index];
    ord_block *entry = region->first ? region->first : next;
    for (ord_block *block; (block = region->first);) {
        ord_block_detach(block);
        ord_region_insert(f->after->region, f->after, block);
        if (next && ord_op_is(block->last, "scf.yield")) {
            ord_op *yield;
            ord_place end = reopen(block, &yield);
            ord_emit_jump(end, next, ord_operands_from(yield, 0));
        }
    }
    return entry;
}

static void flatten_execute_region(const flattener *f)
{
    ord_emit_jump(f->before, take_region(f, 0, f->after), ORD_NOTHING);
}

static void flatten_if(const flattener *f)
{
    way yes = {.to = take_region(f, 0, f->after)};
    way no = {.to = take_region(f, 1, f->after)};
    emit_fork(f, f->before, f->op->operands[0], yes, no);
}

static const ord_term *make_cases(ord_module *module, const ord_term *element, ord_ints cases)
{
    const ord_term *type = ORD_TERM(module, .kind = ORD_TYPE_VECTOR, .children = ORD_TERMS(element),
                                    .ints = ORD_INTS((int64_t)cases.count, false));
    return ord_make_dense(module, type, (const uint64_t *)cases.items);
}

static void flatten_switch(const flattener *f)
{
    ord_op *op = f->op;
    way *ways = ORD_NEW(f->scratch, way, op->num_regions);
    for (size_t i = 0; i < op->num_regions; i++)
        ways[i].to = take_region(f, i, f->after);
    const ord_term *i64 = ord_make_integer_type(op->module, 64, ORD_SIGNLESS);
    ord_value *flag =
        ord_emit_value(f->before, "arith.index_cast", ORD_USING(op->operands[0]), i64);
    ord_op *branch = emit_branch(f, f->before, "cf.switch", flag, ways, op->num_regions);
    ord_ints cases = ord_attr_ints(ord_op_peek_attr(op, "cases"));
    if (cases.count)
        ord_op_set_attr(branch, "case_values", make_cases(op->module, i64, cases));
}

static void flatten_while(const flattener *f)
{
    ord_block *test = take_region(f, 0, NULL), *body = take_region(f, 1, test);
    ord_emit_jump(f->before, test, ord_operands_from(f->op, 0));
    ord_op *condition;
    ord_place end = reopen(test, &condition);
    ord_operands passed = ord_operands_from(condition, 1);
    emit_fork(f, end, condition->operands[0], (way){body, NULL, passed},
              (way){f->after, NULL, passed});
}

/* What a lap allocates on the stack ends with the lap, and in flat code would pile up. So it is
 * allocated once, at the function's entry, which needs a fixed size and at most one instance a lap.
 * Returns whether all have that, and moves them if `entry` is given. */
static bool hoist_stack(const ord_op *loop, ord_block *entry)
{
    size_t num_repeating = 0; /* Ops around that may run a region twice. */
    ord_op *found = NULL;
    ORD_WALK (walk, loop) {
        ord_op *op = walk.op;
        bool may_repeat = op != loop && op->num_regions && !ord_op_is(op, "scf.if") &&
                          !ord_op_is(op, "scf.index_switch");
        if (walk.event == ORD_LEAVE_OP)
            num_repeating -= may_repeat;
        if (walk.event != ORD_ENTER_OP)
            continue;
        /* Only now is the walk past it. */
        if (found && entry) {
            ord_op_detach(found);
            ord_block_insert(entry, entry->first, found);
        }
        found = ord_op_is(op, "memref.alloca") ? op : NULL;
        if (found && (num_repeating || op->num_operands))
            return false;
        num_repeating += may_repeat;
        walk.skip = op != loop && ord_op_flagged(op, ORD_IS_ALLOCATION_SCOPE);
    }
    return true;
}

/* The loop goes on while more than a step is left, which no overflow can upset. */
static void flatten_for(const flattener *f)
{
    ord_value *lower = f->op->operands[0], *upper = f->op->operands[1], *step = f->op->operands[2];
    hoist_stack(f->op, f->after->region->first);
    ord_block *body = take_region(f, 0, NULL);
    ord_operands initial = ord_operands_from(f->op, 3);
    ord_relation less = ord_op_peek_attr(f->op, "unsignedCmp") ? ORD_IS_BELOW : ORD_IS_LESS;
    ord_value *runs = ord_emit_relation(f->before, less, lower, upper);
    emit_fork(f, f->before, runs, (way){body, lower, initial}, (way){f->after, NULL, initial});

    ord_op *yield;
    ord_place end = reopen(body, &yield);
    ord_operands carried = ord_operands_from(yield, 0);
    ord_value *left = ord_emit_binary(end, "arith.subi", upper, body->arguments[0]);
    ord_value *goes_on = ord_emit_relation(end, ORD_IS_BELOW, step, left);
    ord_value *next = ord_emit_binary(end, "arith.addi", body->arguments[0], step);
    emit_fork(f, end, goes_on, (way){body, next, carried}, (way){f->after, NULL, carried});
}

typedef void flatten_fn(const flattener *f);

static bool is_plain_branch(const ord_op *op)
{
    return ord_op_is(op, "cf.br") || ord_op_is(op, "cf.cond_br") || ord_op_is(op, "cf.switch");
}

static bool is_as_expected(const ord_op *op, const ord_block *block)
{
    /* MLIR lets a case have arguments, though nothing can pass them. */
    if (ord_op_is(op, "scf.index_switch") && block->num_arguments)
        return false;
    if (ord_op_is(op, "scf.while") && !block->region->index)
        return ord_op_is(block->last, "scf.condition");
    return ord_op_is(block->last, "scf.yield") ||
           (ord_op_is(op, "scf.execute_region") && is_plain_branch(block->last));
}

static flatten_fn *way_to_flatten(const ord_op *op)
{
    static const struct {
        const char *name;
        flatten_fn *flatten;
    } rows[] = {{"scf.for", flatten_for},
                {"scf.if", flatten_if},
                {"scf.while", flatten_while},
                {"scf.index_switch", flatten_switch},
                {"scf.execute_region", flatten_execute_region}};
    for (size_t i = 0; i < op->num_regions; i++)
        ORD_EACH_BLOCK (block, op->regions[i])
            if (!is_as_expected(op, block))
                return NULL;
    if (ord_op_is(op, "scf.for") && !hoist_stack(op, NULL))
        return NULL;
    for (size_t i = 0; op->num_regions && i < ORD_COUNT(rows); i++)
        if (ord_op_is(op, rows[i].name))
            return rows[i].flatten;
    return NULL;
}

bool ord_can_flatten(const ord_op *op)
{
    return way_to_flatten(op) != NULL;
}

/* Going backwards through a block moves each of its ops only once. */
void ord_flatten(ord_region *region, ord_arena *scratch)
{
    ORD_EACH_BLOCK (block, region)
        for (ord_op *op = block->last, *previous; op; op = previous) {
            previous = op->previous;
            flatten_fn *flatten = way_to_flatten(op);
            if (!flatten)
                continue;
            flattener f = {scratch, op, {block, NULL, op}, ord_split_block(op->next)};
            ord_op_detach(op);
            ord_block_splice_arguments(f.after, 0, 0, op->results, op->num_results);
            flatten(&f);
        }
}
