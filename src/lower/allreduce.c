/* Lowering each allreduce to a tree of steps in a shared buffer.
 *
 * The destination's `alloc` stands before the reduction, so the first walk cannot know that it is
 * to be replaced. That is left to a second. */
#include "lower/lower.h"
#include "registry/registry.h"

enum { MOST_THREADS = 1 << 20 };

/* What has become of one root so far. */
typedef struct fate {
    const ord_op *last_use; /* Other than by `data` and `decl`. */
    const ord_op *reduction;
    ord_value *shared; /* Its `alloc` is in no block until the second walk. */
} fate;

typedef struct lowerer {
    ord_pass_run *run;
    ord_root_map roots;
    fate *of;             /* By the id of a root. */
    const ord_op **loops; /* By the id of an op: the thread loop around it, in its function. */
} lowerer;

/* ---- The tree ---- */

typedef struct reducer {
    const char *kind, *op;
} reducer;

static const char *combining_op(const ord_op *reduction)
{
    static const reducer reducers[] = {
        {"add", "arith.addi"}, {"min", "arith.minsi"}, {"max", "arith.maxsi"}};
    const reducer *found = reducers;
    while (strcmp(found->kind, ord_op_peek_attr(reduction, "kind")->text) != 0)
        found++;
    return found->op;
}

/* The value of a thread whose condition holds, and the identity for any other. */
static ord_value *emit_contribution(ord_place place, const ord_op *reduction)
{
    const ord_term *type = reduction->operands[0]->type;
    const char *kind = ord_op_peek_attr(reduction, "kind")->text;
    int64_t greatest = INT64_MAX >> (64 - 8 * ord_buf_bytes(type));
    ord_value *identity = ord_emit_integer(place, type,
                                           strcmp(kind, "add") == 0   ? 0
                                           : strcmp(kind, "min") == 0 ? greatest
                                                                      : -greatest - 1);
    return ord_emit_value(place, "arith.select",
                          ORD_USING(reduction->operands[1], reduction->operands[0], identity),
                          type);
}

static void emit_plain_store(ord_op *reduction)
{
    ord_place place = ord_place_before(reduction);
    ord_value *destination = reduction->operands[2], *value = emit_contribution(place, reduction);
    ord_value *zero = ord_emit_index(place, 0);
    ord_op *store = ord_emit(place, "buf.store", ORD_USING(value, destination));
    for (size_t i = ord_buf_layout_of(destination->type).rank; i > 0; i--)
        ord_op_splice_operands(store, 2, 0, &zero, 1);
}

static void emit_tree(ord_op *reduction, ord_value *shared, ord_value *thread, int64_t count)
{
    ord_place place = ord_place_before(reduction);
    const ord_term *type = reduction->operands[0]->type;
    ord_value *value = emit_contribution(place, reduction);
    /* In a loop, another thread may still have to read the last result. */
    ord_emit(place, "buf.barrier", ORD_NOTHING);
    ord_emit(place, "buf.store", ORD_USING(value, shared, thread));
    ord_emit(place, "buf.barrier", ORD_NOTHING);
    int64_t half = 1;
    while (2 * half < count)
        half *= 2;
    for (; half; half /= 2) {
        ord_value *takes_part =
            ord_emit_comparison(place, ORD_IS_LESS, thread, ORD_MIN(half, count - half));
        ord_place step = ord_emit_if(place, takes_part);
        ord_value *other = ord_emit_binary_with(step, "arith.addi", thread, half);
        ord_value *left = ord_emit_value(step, "buf.load", ORD_USING(shared, thread), type);
        ord_value *right = ord_emit_value(step, "buf.load", ORD_USING(shared, other), type);
        ord_value *both = ord_emit_binary(step, combining_op(reduction), left, right);
        ord_emit(step, "buf.store", ORD_USING(both, shared, thread));
        ord_emit(place, "buf.barrier", ORD_NOTHING);
    }
}

static ord_value *make_shared(ord_op *reduction, int64_t count)
{
    ord_module *module = reduction->module;
    ord_buf_layout layout = {reduction->operands[0]->type, ORD_BUF_SHARED, 1, .shape = {count}};
    ord_value *shared = ord_emit_value(ord_place_before(reduction), "buf.alloc", ORD_NOTHING,
                                       ord_make_buffer_type(module, &layout));
    ord_op_set_attr(shared->op, "volatile", ORD_TERM(module, .kind = ORD_ATTR_UNIT));
    ord_op_detach(shared->op);
    return shared;
}

/* ---- The first walk ---- */

static int64_t count_threads(const lowerer *l, const ord_op *reduction)
{
    const ord_op *loop = l->loops[reduction->id];
    int64_t first, count, step;
    if (!loop)
        ord_pass_refuse(l->run, reduction, "place", "a thread loop around it, in its function",
                        "none", NULL);
    if (loop->operands[0]->type->kind != ORD_TYPE_INDEX ||
        !ord_constant_int(loop->operands[0], &first) ||
        !ord_constant_int(loop->operands[1], &count) ||
        !ord_constant_int(loop->operands[2], &step) || first != 0 || step != 1 || count < 1 ||
        count > MOST_THREADS)
        ord_pass_refuse(l->run, reduction, "thread loop",
                        "constant indices from 0 in steps of 1, for 1 to 2^20 threads",
                        "other bounds", loop);
    return count;
}

static fate *vet_destination(const lowerer *l, const ord_op *reduction)
{
    const ord_value *root = ord_root_of(&l->roots, reduction->operands[2]);
    if (!root || !ord_op_is(root->op, "buf.alloc"))
        ord_pass_refuse(l->run, reduction, "destination", "a view of an alloc",
                        root && ord_type_is_buffer(root->type) ? "one of a parameter"
                                                               : "one of other storage",
                        NULL);
    fate *f = &l->of[root->id];
    if (f->last_use)
        ord_pass_refuse(l->run, reduction, "destination", "one that nothing has used yet",
                        f->reduction ? "that of another reduction" : "one that is used earlier",
                        f->reduction ? f->reduction : f->last_use);
    /* The threads of an outer loop would come to share what was each one's own. */
    const ord_op *loop = l->loops[root->op->id];
    if (loop && loop != l->loops[reduction->id])
        ord_pass_refuse(l->run, reduction, "destination", "an alloc in its own thread loop or none",
                        "one in another", root->op);
    return f;
}

static void lower(const lowerer *l, ord_op *reduction)
{
    int64_t count = count_threads(l, reduction);
    fate *f = vet_destination(l, reduction);
    f->last_use = f->reduction = reduction;
    if (count == 1) {
        emit_plain_store(reduction);
    } else {
        f->shared = make_shared(reduction, count);
        emit_tree(reduction, f->shared, l->loops[reduction->id]->regions[0]->first->arguments[0],
                  count);
    }
    ord_op_detach(reduction);
}

static bool reads_result(const ord_op *op, const ord_op *reduction)
{
    if (!ord_op_is(op, "buf.load") || op->results[0]->type != reduction->operands[0]->type ||
        ord_buf_layout_of(op->operands[0]->type).offset)
        return false;
    int64_t index;
    for (size_t i = 1; i < op->num_operands; i++)
        if (!ord_constant_int(op->operands[i], &index) || index)
            return false;
    return true;
}

static void note_use(const lowerer *l, fate *f, ord_op *op)
{
    f->last_use = op;
    if (!f->reduction)
        return;
    if (!reads_result(op, f->reduction))
        ord_pass_refuse(l->run, op, "use of an allreduce's destination",
                        "a load of its element 0, with constant indices",
                        ord_op_is(op, "buf.store") ? "a store" : "another", f->reduction);
    if (!f->shared)
        return;
    ord_value *zero = ord_emit_index(ord_place_before(op), 0);
    ord_op_splice_operands(op, 0, op->num_operands, ORD_USING(f->shared, zero).items, 2);
}

static void lower_all(const lowerer *l)
{
    ORD_EACH_OLD_OP (op, l->run) {
        const ord_op *parent = ord_op_owner(op);
        if (parent && !ord_op_flagged(parent, ORD_IS_ISOLATED))
            l->loops[op->id] = ord_is_thread_loop(parent) ? parent : l->loops[parent->id];
        if (ord_op_is(op, "buf.allreduce")) {
            lower(l, op);
            continue;
        }
        for (size_t i = 0; i < op->num_operands; i++) {
            const ord_value *root = ord_root_of(&l->roots, op->operands[i]);
            if (root && ord_use_of(op, i) != ORD_USE_ALIAS)
                note_use(l, &l->of[root->id], op);
        }
    }
}

/* ---- The second walk ---- */

static ord_value *shared_for(const lowerer *l, const ord_op *op)
{
    const ord_value *root = op->num_results == 1 ? ord_root_of(&l->roots, op->results[0]) : NULL;
    return root ? l->of[root->id].shared : NULL;
}

static void note_replaced(const lowerer *l)
{
    ORD_EACH_NESTED (op, l->run->module->root)
        if (shared_for(l, op))
            ord_replace(l->run, op->results[0], NULL)->is_of_replaced_root = true;
}

static void remap(const lowerer *l)
{
    ORD_EACH_OLD_OP (op, l->run) {
        ord_value *shared = shared_for(l, op);
        if (shared && ord_op_is(op, "buf.alloc"))
            ord_block_insert(op->block, op, shared->op);
        if (shared)
            ord_op_detach(op);
    }
}

void ord_lower_allreduce(ord_pass_run *run)
{
    ord_need_program_order(run);
    lowerer l = {run, ord_root_map_build(&run->scratch, run->module), ORD_BY_VALUE(run, fate),
                 ORD_NEW(&run->scratch, const ord_op *, run->module->num_ops)};
    lower_all(&l);
    note_replaced(&l);
    remap(&l);
}
