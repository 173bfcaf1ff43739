/* Building regions and blocks. */
#include "build/builder.h"

typedef struct call {
    ord_builder *b;
    const ord_op *op;
    const char *field;
    ord_region *region;
    ord_terms types;
    ord_block *block;
} call;

static void add_region(void *data)
{
    call *c = data;
    ord_builder_check_writable(c->b);
    ord_op *op = ord_builder_own_op(c->b, "op", c->op);
    const char *name = c->field ? c->field : "";
    const ord_field *field = ord_info_field(op->info, ORD_FIELD_REGION, name);
    ord_slice slice;
    if (!field || !ord_op_field_slice(op, field, &slice) ||
        (slice.count && field->arity != ORD_VARIADIC))
        ord_builder_refuse(c->b, ord_builder_field(c->b, name),
                           "a region field with room for one more", "none",
                           "read the regions that it has with ord_op_regions()");
    c->region = ord_region_create(op->module);
    ord_op_splice_regions(op, slice.start + slice.count, 0, &c->region, 1);
}

const ord_region *ord_build_region(ord_builder *builder, const ord_op *op, const char *field)
{
    call c = {.b = builder, .op = op, .field = field};
    return ord_builder_call(builder, "ord_build_region()", add_region, &c) ? c.region : NULL;
}

static void add_block(void *data)
{
    call *c = data;
    ord_builder *b = c->b;
    ord_builder_check_writable(b);
    const ord_op *owner = ord_builder_own_op(b, "region", c->region ? c->region->op : NULL);
    if (c->types.count && !c->types.items)
        ord_builder_refuse(b, "types", "a list", "NULL", "set .items, or make .count 0");
    ord_value **arguments = ORD_NEW(&b->scratch, ord_value *, c->types.count);
    for (size_t i = 0; i < c->types.count; i++)
        arguments[i] =
            ord_value_create(b->module, ord_builder_own_term(b, "types", c->types.items[i], true));
    c->block = ord_block_create(b->module);
    c->block->region = c->region;
    c->block->at = ord_builder_position(b, owner);
    ord_block_splice_arguments(c->block, 0, 0, arguments, c->types.count);
    ord_region_insert(c->region, NULL, c->block);
}

const ord_block *ord_build_block(ord_builder *builder, const ord_region *region, ord_terms types)
{
    call c = {.b = builder, .region = (ord_region *)region, .types = types};
    return ord_builder_call(builder, "ord_build_block()", add_block, &c) ? c.block : NULL;
}
