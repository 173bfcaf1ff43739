/* Faults in the verifier's own checks that no edit of a field or a trait makes. */
#include "rules/rules.h"

static ord_op *add_module(ord_mutation *m, ord_block *block, ord_op *before)
{
    ord_op *module = ord_add_op(&m->e, block, before, "builtin.module");
    ord_add_block(ord_add_region(module));
    return module;
}

static ord_op *use_across_module(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_block *entry = op->regions[0]->first;
    if (!entry)
        return NULL;
    ord_block *inside = add_module(m, entry, entry->first)->regions[0]->first;
    ord_value *value = entry->num_arguments ? entry->arguments[0]
                                            : ord_conjure(&m->e, entry, entry->first,
                                                          ord_known_term(&m->e, subject));
    ord_op *user = ord_conjure(&m->e, inside, NULL, value->type)->op;
    ord_add_operand(user, value);
    return user;
}

static ord_op *misplace_named_module(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_op *module = add_module(m, op->block, op);
    ord_op_set_attr(module, "sym_name", ord_fresh_name(&m->e, subject));
    return module;
}

static ord_op *allocate_outside_scopes(ord_mutation *m, ord_op *op, const char *subject)
{
    if (op != m->e.module->root)
        return NULL;
    ord_op *alloca = ord_add_op(&m->e, op->regions[0]->first, NULL, "memref.alloca");
    ord_add_result(alloca, ord_known_term(&m->e, subject));
    ord_set_sizes(alloca, ORD_SEGMENTS_NAME, ORD_INTS(0, 0));
    return alloca;
}

static ord_op *branch_from_the_middle(ord_mutation *m, ord_op *op, const char *subject)
{
    ord_op *branch = ord_add_op(&m->e, op->block, op, subject);
    ord_op_splice_successors(branch, 0, 0, op->successors, 1);
    return branch;
}

static ord_op *invent_op(ord_mutation *m, ord_op *op, const char *subject)
{
    return ord_add_op(&m->e, op->block, op, subject);
}

/* They still add up. */
static ord_op *add_negative_group(ord_mutation *m, ord_op *op, const char *subject)
{
    size_t count;
    int64_t *sizes = ord_copy_list(m, op, subject, &count);
    if (!count)
        return NULL;
    sizes[0]++;
    sizes[count] = -1;
    ord_set_sizes(op, subject, (ord_ints){sizes, count + 1});
    return op;
}

static ord_op *define_thrice(ord_mutation *m, ord_op *op, const char *subject)
{
    const ord_term *name = ord_fresh_name(&m->e, subject);
    ord_block *block = op->regions[0]->first;
    ord_add_declaration(&m->e, block, NULL, name);
    ord_claim_fault(m, ORD_E_DUPLICATE_SYMBOL, ord_add_declaration(&m->e, block, NULL, name));
    ord_op *last = ord_add_declaration(&m->e, block, NULL, name);
    ord_set_string(last, "sym_visibility", "nested");
    return last;
}

static const ord_rule_fault rows[] = {
    {"func.func", ORD_E_NOT_ISOLATED, use_across_module, .subject = "i1"},
    {"func.return", ORD_E_WRONG_PARENT, misplace_named_module, .subject = "misplaced"},
    {"builtin.module", ORD_E_WRONG_PARENT, allocate_outside_scopes, .subject = "memref<f32>"},
    {"builtin.module", ORD_E_DUPLICATE_SYMBOL, define_thrice, .subject = "thrice"},
    {"cf.br", ORD_E_TERMINATOR_NOT_LAST, branch_from_the_middle, .subject = "ordeal.branch"},
    {"cf.switch", ORD_E_SEGMENT_SIZES, add_negative_group, .subject = "case_operand_segments"},
    {"buf.alloc", ORD_E_UNKNOWN_OP, invent_op, .subject = "buf.invented"},
};

ORD_RULE_MUTATOR(ord_verifier_rule_faults, "break-verifier-rule",
                 "break a rule of isolation, scopes, symbols, groups or undefined ops", rows,
                 ORD_REACHES_ALL);
