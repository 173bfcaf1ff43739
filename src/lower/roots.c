/* Which storage a value stands for, and what an op does with it. */
#include "lower/lower.h"

static bool is_storage(const ord_value *value)
{
    return ord_type_is_buffer(value->type) || ord_type_is_pointer(value->type);
}

static void mark(bool *is_seen, ord_value *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        is_seen[values[i]->id] = true;
}

static void need_earlier_operands(ord_pass_run *run, const bool *is_seen, const ord_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const ord_value *value = op->operands[i];
        if (!is_seen[value->id] &&
            (is_storage(value) || ord_span_starts(ord_term_span(op->name), ORD_BUF ".")))
            ord_pass_refuse(run, op, ord_format(&run->scratch, "operand #%zu", i),
                            "a definition earlier in the text", "a later one", value->op);
    }
}

void ord_need_program_order(ord_pass_run *run)
{
    bool *is_seen = ORD_BY_VALUE(run, bool);
    ORD_WALK (walk, run->module->root) {
        if (walk.event == ORD_ENTER_OP)
            need_earlier_operands(run, is_seen, walk.op);
        else if (walk.event == ORD_ENTER_BLOCK)
            mark(is_seen, walk.block->arguments, walk.block->num_arguments);
        else if (walk.event == ORD_LEAVE_OP)
            mark(is_seen, walk.op->results, walk.op->num_results);
    }
}

ord_value *ord_root_of(const ord_root_map *map, const ord_value *value)
{
    return value->id < map->count ? map->roots[value->id] : NULL;
}

/* The verifier has refused an alias of a buffer that has no entry yet. */
static ord_value *root_of_view(const ord_root_map *map, const ord_op *decl)
{
    ord_value *pointer = decl->operands[0];
    return ord_op_is(pointer->op, "buf.data") ? ord_root_of(map, pointer->op->operands[0])
                                              : pointer;
}

ord_root_map ord_root_map_build(ord_arena *arena, const ord_module *module)
{
    ord_root_map map = {ORD_NEW(arena, ord_value *, module->num_values), module->num_values};
    ORD_WALK (walk, module->root) {
        for (size_t i = 0; walk.event == ORD_ENTER_BLOCK && i < walk.block->num_arguments; i++) {
            ord_value *argument = walk.block->arguments[i];
            if (ord_type_is_buffer(argument->type) && ord_is_parameter(argument))
                map.roots[argument->id] = argument;
        }
        if (walk.event != ORD_ENTER_OP)
            continue;
        if (ord_op_is(walk.op, "buf.alloc"))
            map.roots[walk.op->results[0]->id] = walk.op->results[0];
        else if (ord_op_is(walk.op, "buf.decl"))
            map.roots[walk.op->results[0]->id] = root_of_view(&map, walk.op);
        else if (ord_op_is(walk.op, "buf.data"))
            map.roots[walk.op->results[0]->id] = ord_root_of(&map, walk.op->operands[0]);
    }
    return map;
}

/* Memory holds only numbers, so a callee can keep a pointer only by returning it. */
static bool returns_only_numbers(const ord_op *call)
{
    for (size_t i = 0; i < call->num_results; i++) {
        const ord_term *type = call->results[i]->type;
        if (ord_type_is_memref(type) || ord_type_element(type)->kind > ORD_TYPE_FLOAT)
            return false;
    }
    return true;
}

ord_use ord_use_of(const ord_op *op, size_t operand)
{
    ord_buf_access access;
    if (!is_storage(op->operands[operand]))
        return ORD_USE_NONE;
    if (ord_buf_access_of(op, &access))
        return ORD_USE_ACCESS;
    if (ord_op_is(op, "buf.dim"))
        return ORD_USE_DIM;
    if (ord_op_is(op, "buf.data") || ord_op_is(op, "buf.decl"))
        return ORD_USE_ALIAS;
    return ord_op_is(op, "func.call") && returns_only_numbers(op) ? ORD_USE_LENT : ORD_USE_ESCAPES;
}
