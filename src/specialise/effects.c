/* What ops may do. Whatever is not listed may do anything. */
#include "registry/registry.h"
#include "run/machine.h"
#include "specialise/program.h"
#include "traits/traits.h"

bool ord_is_allocation(const ord_op *op)
{
    return ord_op_is(op, "memref.alloc") || ord_op_is(op, "memref.alloca");
}

bool ord_is_removable(const ord_op *op)
{
    static const char *const names[] = {"memref.load",
                                        "memref.get_global",
                                        "memref.alloca",
                                        "memref.dim",
                                        "memref.rank",
                                        "memref.cast",
                                        "memref.subview",
                                        "memref.view",
                                        "memref.reinterpret_cast",
                                        "memref.transpose",
                                        "memref.expand_shape",
                                        "memref.collapse_shape",
                                        "func.constant",
                                        ORD_SPEC_ASSUMED,
                                        ORD_SPEC_ADDRESS,
                                        ORD_SPEC_FUNCTION,
                                        NULL};
    /* This one has no definition, so it may have any form. */
    if (ord_op_is(op, "ub.poison"))
        return op->next && !op->num_regions && !op->num_successors;
    return ord_op_is_among(op, "arith.") || (op->info && ord_name_is_listed(names, op->name->text));
}

unsigned ord_effects_of_calling(const ord_program_plan *p, const ord_op *function)
{
    const ord_routine *r = ord_routine_of(p, function);
    if (r)
        return r->effects;
    bool yields =
        function && !ord_function_has_body(function) && ord_op_peek_attr(function, ORD_SPEC_YIELDS);
    return yields ? ORD_YIELDS : ORD_DOES_ANYTHING;
}

/* The operand that it writes to, if that is all it does. */
static const ord_value *target_of(const ord_op *op)
{
    if (ord_op_is(op, "memref.store") || ord_op_is(op, "memref.copy"))
        return op->operands[1];
    return ord_op_is(op, "memref.dealloc") ? op->operands[0] : NULL;
}

static unsigned own_effects(ord_program_plan *p, const ord_routine *r, const ord_op *op,
                            bool is_for_caller)
{
    static const char *const harmless[] = {"func.func",
                                           "func.return",
                                           "memref.alloc",
                                           "memref.alloca_scope",
                                           "memref.alloca_scope.return",
                                           "memref.atomic_yield",
                                           "memref.prefetch",
                                           NULL};
    if (ord_op_is(op, "func.call") || ord_op_is(op, ORD_SPEC_CALL))
        return ord_effects_of_calling(p, ord_named_by(p, r, op, "callee"));
    if (ord_is_yield(op))
        return ORD_YIELDS | (ord_op_is(op, ORD_SPEC_YIELD) ? 0 : ORD_WRITES_MEMORY);
    if (ord_op_is(op, ORD_SPEC_READ))
        return ORD_READS_STREAM;
    if (target_of(op))
        return is_for_caller && ord_is_allocation(target_of(op)->op) ? 0 : ORD_WRITES_MEMORY;
    bool does_nothing = ord_is_removable(op) || ord_op_is_among(op, "cf.") ||
                        ord_op_is_among(op, "scf.") || ord_op_is_among(op, ORD_SPEC ".") ||
                        ord_name_is_listed(harmless, op->name->text);
    return does_nothing ? 0 : ORD_DOES_ANYTHING;
}

unsigned ord_effects_of(ord_program_plan *p, const ord_routine *r, const ord_op *op)
{
    unsigned effects = 0;
    ORD_EACH_NESTED (each, op)
        effects |= own_effects(p, r, each, op == r->op);
    return effects;
}
