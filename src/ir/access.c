/* The public accessors of ops, regions and blocks. Each tells the module's watcher, if it has
 * one, what was looked for or assumed. */
#include "ir/ir.h"
#include "registry/registry.h"

static void tell(const ord_module *module, ord_read read)
{
    module->on_read(module->on_read_data, &read);
}

static inline void look(const ord_op *op, const void *subject, ord_fact fact, const char *name)
{
    if (op->module->on_read)
        tell(op->module, (ord_read){.fact = fact, .op = op, .subject = subject, .name = name});
}

static inline bool assume(const ord_op *op, const void *subject, ord_fact fact, size_t index,
                          const char *name, bool found)
{
    if (op->module->on_read)
        tell(op->module, (ord_read){fact, true, found, op, subject, index, name});
    return found;
}

static ord_values range(ord_value *const *items, size_t count)
{
    return (ord_values){(const ord_value *const *)items, count};
}

const ord_op *ord_module_root(const ord_module *module)
{
    return module->root;
}

const char *ord_op_name(const ord_op *op)
{
    return op->name->text;
}

bool(ord_op_is)(const ord_op *op, const char *name)
{
    return op && strcmp(op->name->text, name) == 0;
}

const ord_op *ord_op_parent(const ord_op *op)
{
    return ord_op_owner(op);
}

const ord_op *ord_op_next(const ord_op *op)
{
    return op->next;
}

size_t ord_op_num_operands(const ord_op *op)
{
    look(op, op, ORD_FACT_OPERAND, NULL);
    return op->num_operands;
}

size_t ord_op_num_results(const ord_op *op)
{
    look(op, op, ORD_FACT_RESULT, NULL);
    return op->num_results;
}

size_t ord_op_num_regions(const ord_op *op)
{
    look(op, op, ORD_FACT_REGION, NULL);
    return op->num_regions;
}

size_t ord_op_num_successors(const ord_op *op)
{
    look(op, op, ORD_FACT_SUCCESSOR, NULL);
    return op->num_successors;
}

const ord_term *ord_op_peek_attr(const ord_op *op, const char *name)
{
    const ord_term *attr = op->properties ? ord_attr_lookup(op->properties, name) : NULL;
    return attr || !op->attributes ? attr : ord_attr_lookup(op->attributes, name);
}

const ord_term *ord_op_find_attr(const ord_op *op, const char *name)
{
    look(op, op, ORD_FACT_ATTRIBUTE, name);
    return ord_op_peek_attr(op, name);
}

const ord_term *ord_op_attr_dictionary(const ord_op *op)
{
    return op->attributes;
}

size_t ord_region_num_blocks(const ord_region *region)
{
    look(region->op, region, ORD_FACT_ENTRY_BLOCK, NULL);
    return region->num_blocks;
}

const ord_block *ord_region_first_block(const ord_region *region)
{
    look(region->op, region, ORD_FACT_ENTRY_BLOCK, NULL);
    return region->first;
}

const ord_block *ord_block_next(const ord_block *block)
{
    return block->next;
}

const ord_op *ord_block_first_op(const ord_block *block)
{
    return block->first;
}

bool ord_block_is_entry(const ord_block *block)
{
    return !block->previous;
}

size_t ord_block_num_arguments(const ord_block *block)
{
    look(block->region->op, block, ORD_FACT_BLOCK_ARGUMENT, NULL);
    return block->num_arguments;
}

const ord_term *ord_value_type(const ord_value *value)
{
    return value->type;
}

const ord_op *ord_value_definer(const ord_value *value)
{
    return value->op;
}

ord_values ord_op_all_operands(const ord_op *op)
{
    return range(op->operands, ord_op_num_operands(op));
}

ord_values ord_op_all_results(const ord_op *op)
{
    return range(op->results, ord_op_num_results(op));
}

ord_values ord_block_all_arguments(const ord_block *block)
{
    return range(block->arguments, ord_block_num_arguments(block));
}

const ord_value *ord_op_operand(const ord_op *op, size_t index)
{
    bool found = assume(op, op, ORD_FACT_OPERAND, index, NULL, index < op->num_operands);
    return found ? op->operands[index] : NULL;
}

const ord_value *ord_op_result(const ord_op *op, size_t index)
{
    bool found = assume(op, op, ORD_FACT_RESULT, index, NULL, index < op->num_results);
    return found ? op->results[index] : NULL;
}

const ord_region *ord_op_region(const ord_op *op, size_t index)
{
    bool found = assume(op, op, ORD_FACT_REGION, index, NULL, index < op->num_regions);
    return found ? op->regions[index] : NULL;
}

const ord_block *ord_op_successor(const ord_op *op, size_t index)
{
    bool found = assume(op, op, ORD_FACT_SUCCESSOR, index, NULL, index < op->num_successors);
    return found ? op->successors[index] : NULL;
}

const ord_term *ord_op_attr(const ord_op *op, const char *name)
{
    const ord_term *attr = ord_op_peek_attr(op, name);
    assume(op, op, ORD_FACT_ATTRIBUTE, 0, name, attr != NULL);
    return attr;
}

const ord_block *ord_region_entry(const ord_region *region)
{
    assume(region->op, region, ORD_FACT_ENTRY_BLOCK, region->index, NULL, region->first != NULL);
    return region->first;
}

const ord_value *ord_block_argument(const ord_block *block, size_t index)
{
    bool found = assume(block->region->op, block, ORD_FACT_BLOCK_ARGUMENT, index, NULL,
                        index < block->num_arguments);
    return found ? block->arguments[index] : NULL;
}

const ord_op *ord_block_terminator(const ord_block *block)
{
    assume(block->region->op, block, ORD_FACT_TERMINATOR, 0, NULL, block->last != NULL);
    return block->last;
}

static ord_slice assume_field(const ord_op *op, const ord_field *declared, const char *name)
{
    ord_slice slice = {0};
    bool found = declared && ord_op_field_slice(op, declared, &slice);
    return assume(op, op, ORD_FACT_FIELD, 0, name, found) ? slice : (ord_slice){0};
}

ord_values ord_op_values(const ord_op *op, const char *field)
{
    const ord_field *declared = op->info ? ord_info_value_field(op->info, field) : NULL;
    ord_slice slice = assume_field(op, declared, field);
    if (!declared || !slice.count)
        return range(NULL, 0);
    ord_value *const *all = declared->kind == ORD_FIELD_OPERAND ? op->operands : op->results;
    return range(all + slice.start, slice.count);
}

const ord_value *ord_op_value(const ord_op *op, const char *field)
{
    ord_values values = ord_op_values(op, field);
    return values.count ? values.items[0] : NULL;
}

ord_regions ord_op_regions(const ord_op *op, const char *field)
{
    ord_slice slice = assume_field(op, ord_info_field(op->info, ORD_FIELD_REGION, field), field);
    return (ord_regions){slice.count ? (const ord_region *const *)op->regions + slice.start : NULL,
                         slice.count};
}

ord_blocks ord_op_successors(const ord_op *op, const char *field)
{
    ord_slice slice = assume_field(op, ord_info_field(op->info, ORD_FIELD_SUCCESSOR, field), field);
    return (ord_blocks){slice.count ? (const ord_block *const *)op->successors + slice.start : NULL,
                        slice.count};
}

const ord_term *ord_op_type(const ord_op *op, const char *field)
{
    ord_values values = ord_op_values(op, field);
    if (values.count)
        return values.items[0]->type;
    assume(op, op, ORD_FACT_FIELD, 0, field, false);
    return NULL;
}
