/* Adding ops at a place. */
#include "passes/emit.h"
#include "registry/registry.h"

ord_place ord_place_before(ord_op *op)
{
    return (ord_place){op->block, op, op};
}

ord_place ord_place_at_top(ord_block *block, const ord_op *model)
{
    return (ord_place){block, block->first, model};
}

ord_place ord_place_for_use(ord_op *user, const ord_value *value)
{
    ord_op *parent = ord_op_owner(user);
    bool is_outside =
        ord_value_block(value) != user->block && ord_info_trait(parent->info, "restricts-children");
    return ord_place_before(is_outside ? parent : user);
}

ord_op *ord_emit(ord_place place, const char *name, ord_operands operands)
{
    ord_module *module = ord_place_module(place);
    ord_op *op = ord_op_create(module, ord_span_of(name));
    ord_op_splice_operands(op, 0, 0, operands.items, operands.count);
    ord_block_insert(place.block, place.before, op);
    if (place.model) {
        op->at = place.model->at;
        op->location = place.model->location;
    }
    return op;
}

ord_value *ord_emit_value(ord_place place, const char *name, ord_operands operands,
                          const ord_term *type)
{
    ord_value *result = ord_value_create(ord_place_module(place), type);
    ord_op_splice_results(ord_emit(place, name, operands), 0, 0, &result, 1);
    return result;
}

ord_value *ord_emit_binary(ord_place place, const char *name, ord_value *left, ord_value *right)
{
    return ord_emit_value(place, name, ORD_USING(left, right), left->type);
}

ord_value *ord_emit_binary_with(ord_place place, const char *name, ord_value *left, int64_t right)
{
    ord_value *constant = ord_emit_integer(place, left->type, right);
    return ord_emit_binary(place, name, left, constant);
}

static const ord_term *make_splat(ord_module *module, const ord_term *type, int64_t value)
{
    ord_buffer text = {.arena = &module->arena};
    ord_buffer_signed(&text, ord_type_wrap(ord_type_element(type), value));
    return ORD_TERM(module, .kind = ORD_ATTR_DENSE, .children = ORD_TERMS(type),
                    .ints = ORD_INTS(true), .text = ord_buffer_span(&text));
}

ord_value *ord_emit_integer(ord_place place, const ord_term *type, int64_t value)
{
    ord_value *result = ord_emit_value(place, "arith.constant", ORD_NOTHING, type);
    ord_op_set_attr(result->op, "value",
                    (ord_type_is_shaped(type) ? make_splat : ord_make_integer)(result->op->module,
                                                                               type, value));
    return result;
}

ord_value *ord_emit_index(ord_place place, int64_t value)
{
    return ord_emit_integer(place, ord_make_index_type(ord_place_module(place)), value);
}

ord_value *ord_emit_relation(ord_place place, ord_relation how, ord_value *left, ord_value *right)
{
    const ord_term *i1 = ord_make_integer_type(ord_place_module(place), 1, ORD_SIGNLESS);
    ord_value *result = ord_emit_value(place, "arith.cmpi", ORD_USING(left, right), i1);
    ord_op_set_int(result->op, "predicate", how);
    return result;
}

ord_value *ord_emit_comparison(ord_place place, ord_relation how, ord_value *left, int64_t right)
{
    ord_value *constant = ord_emit_integer(place, left->type, right);
    return ord_emit_relation(place, how, left, constant);
}

ord_op *ord_emit_jump(ord_place place, ord_block *target, ord_operands values)
{
    ord_op *jump = ord_emit(place, "cf.br", values);
    ord_op_splice_successors(jump, 0, 0, &target, 1);
    return jump;
}

ord_place ord_emit_region(ord_op *op, ord_terms arguments)
{
    ord_block *block = ord_add_block(ord_add_region(op));
    block->at = op->at;
    for (size_t i = 0; i < arguments.count; i++)
        ord_add_argument(block, arguments.items[i]);
    return (ord_place){block, NULL, op};
}

ord_place ord_emit_if(ord_place place, ord_value *condition)
{
    ord_op *op = ord_emit(place, "scf.if", ORD_USING(condition));
    ord_place then = ord_emit_region(op, (ord_terms){0});
    ord_add_region(op);
    return ord_place_before(ord_emit(then, "scf.yield", ORD_NOTHING));
}

void ord_op_set_int(ord_op *op, const char *attribute, int64_t value)
{
    const ord_term *type = ord_make_integer_type(op->module, 64, ORD_SIGNLESS);
    ord_op_set_attr(op, attribute, ord_make_integer(op->module, type, value));
}
