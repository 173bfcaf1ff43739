/* Edits after which a valid module is still valid.
 *
 * That is certain only among ops whose every rule is known. Elsewhere the same edits are made,
 * and claim nothing. */
#include "core/mutation.h"
#include "passes/emit.h"

static const char *odd_name(ord_mutation *m, char sigil, uint32_t id)
{
    static const char *const stems[] = {"v", "_", "a.b", "x-y$", "$", "-", "bb", ".arg"};
    /* The printer's own names have no '_', so none can be the same. */
    return ord_format(m->e.scratch, "%c%s_%u", sigil, ORD_PICK(m->e.random, stems), (unsigned)id);
}

static bool has_names(const ord_mutation *m, const ord_op *op)
{
    (void)m;
    return op->num_results == 1 || (op->num_regions && op->regions[0]->first);
}

static bool rename_values(ord_mutation *m, ord_op *op)
{
    ORD_WALK (walk, op) {
        if (walk.event == ORD_ENTER_OP && walk.op->num_results == 1)
            walk.op->results[0]->name = odd_name(m, '%', walk.op->results[0]->id);
        if (walk.event != ORD_ENTER_BLOCK)
            continue;
        walk.block->label = odd_name(m, '^', walk.block->id);
        for (size_t i = 0; i < walk.block->num_arguments; i++)
            walk.block->arguments[i]->name = odd_name(m, '%', walk.block->arguments[i]->id);
    }
    return true;
}

static bool is_symbol(const ord_mutation *m, const ord_op *op)
{
    return ord_op_flagged(op, ORD_IS_SYMBOL) && ord_op_peek_attr(op, "sym_name") &&
           ord_allows_neighbours(op) && ord_facts(m, op)->table == ord_op_owner(op);
}

static bool rename_symbol(ord_mutation *m, ord_op *op)
{
    static const char *const stems[] = {"renamed", "with space ", "\"quoted\"\\",
                                        "\xC3\xA9t\xC3\xA9", "0"};
    const ord_term *name = ord_fresh_name(&m->e, ORD_PICK(m->e.random, stems));
    ord_op_set_attr(op, "sym_name", name);
    for (size_t i = 0; i < m->ops.count; i++) {
        const ord_op_facts *facts = ord_facts(m, m->ops.items[i]);
        for (size_t k = 0; k < facts->references.count; k++)
            if (facts->references.items[k].target == op)
                ord_redirect(m->ops.items[i], facts->references.items[k], name);
    }
    return ord_rely_on_surroundings(m, m->e.module->root);
}

static bool clone_symbol(ord_mutation *m, ord_op *op)
{
    ord_op *copy = ord_op_clone(m->e.module, op, m->e.scratch);
    ord_op_set_attr(copy, "sym_name", ord_fresh_name(&m->e, "clone"));
    ord_block_insert(op->block, op, copy);
    m->is_unsure |= !ord_facts(m, op)->is_under_known || !ord_facts(m, op)->is_all_known;
    return true;
}

static bool is_movable(const ord_mutation *m, const ord_op *op)
{
    return op && ord_facts(m, op)->is_live && ord_allows_neighbours(op) && !op->num_successors &&
           !ord_op_flagged(op, ORD_IS_TERMINATOR) && (op->info || op->next);
}

static bool can_reorder(const ord_mutation *m, const ord_op *op)
{
    return is_movable(m, op) && is_movable(m, op->next);
}

static bool reorder(ord_mutation *m, ord_op *op)
{
    ord_op *next = op->next;
    for (size_t i = 0; i < op->num_results; i++)
        if (ord_is_used(next, op->results[i]))
            return false;
    ord_op_detach(next);
    ord_block_insert(op->block, op, next);
    return ord_rely_on_surroundings(m, op);
}

static bool insert_ops(ord_mutation *m, ord_op *op)
{
    m->is_unsure |= !ord_generate_before(&m->e, m->request->subject, op);
    return ord_rely_on_surroundings(m, op);
}

static bool can_split(const ord_mutation *m, const ord_op *op)
{
    const ord_op *parent = ord_op_owner(op);
    if (!ord_facts(m, op)->is_live || !ord_allows_neighbours(op))
        return false;
    const ord_field *field = ord_op_field_at(parent, ORD_FIELD_REGION, op->block->region->index);
    return !field || (field->blocks == ORD_ANY_BLOCKS && !field->num_blocks);
}

static bool split_block(ord_mutation *m, ord_op *op)
{
    ord_block *head = op->block, *tail = ord_split_block(op);
    ord_op *branch = ord_emit_jump((ord_place){.block = head}, tail, ORD_NOTHING);
    if (op->num_operands) {
        ord_add_operand(branch, op->operands[0]);
        op->operands[0] = ord_add_argument(tail, op->operands[0]->type);
    }
    return ord_rely_on_surroundings(m, op);
}

static bool can_wrap(const ord_mutation *m, const ord_op *op)
{
    return is_movable(m, op) && !ord_op_peek_attr(op, "sym_name") &&
           !ord_info_trait(op->info, "parent");
}

static bool wrap_in_region(ord_mutation *m, ord_op *op)
{
    static const char *const wrappers[][2] = {
        {"scf.execute_region", "scf.yield"}, {"memref.alloca_scope", "memref.alloca_scope.return"}};
    const char *const *names = ORD_PICK(m->e.random, wrappers);
    ord_op *wrapper = ord_add_op(&m->e, op->block, op, names[0]);
    ord_block *body = ord_add_block(ord_add_region(wrapper));
    ord_op_detach(op);
    ord_block_insert(body, NULL, op);
    ord_op *exit = ord_add_op(&m->e, body, NULL, names[1]);
    /* The wrapper takes over the results, and with them their uses. */
    ord_op_splice_results(wrapper, 0, 0, op->results, op->num_results);
    op->num_results = 0;
    for (size_t i = 0; i < wrapper->num_results; i++)
        ord_add_operand(exit, ord_add_result(op, wrapper->results[i]->type));
    return ord_rely_on_surroundings(m, op);
}

static const ord_mutator rows[] = {
    {"rename-values", "give values and blocks unusual names", has_names, rename_values,
     .family = ORD_KEEPS},
    {"rename-symbol", "rename a symbol and its uses", is_symbol, rename_symbol,
     .family = ORD_KEEPS},
    {"reorder-ops", "swap two neighbours that do not depend on each other", can_reorder, reorder,
     .family = ORD_KEEPS},
    {"insert-ops", "insert generated ops", ord_is_in_function, insert_ops, .family = ORD_KEEPS},
    {"split-block", "split a block in two, joined by a branch", can_split, split_block,
     .family = ORD_KEEPS},
    {"wrap-in-region", "move an op into a region that yields its results", can_wrap, wrap_in_region,
     .family = ORD_KEEPS},
    {"clone-function", "copy a function or other symbol under a new name", is_symbol, clone_symbol,
     .family = ORD_KEEPS},
};

ORD_MUTATOR_TABLE(ord_valid_edits, rows);
