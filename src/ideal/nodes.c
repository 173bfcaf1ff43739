/* Reading and making the ops of an ideal graph. */
#include "ideal/ideal.h"
#include "registry/registry.h"

const char *ord_ideal_class(const ord_op *op)
{
    bool is_node = op->info && op->info == op->module->context->open_class;
    return is_node ? op->name->text + strlen(ORD_IDEAL ".") : NULL;
}

bool ord_ideal_flag(const ord_op *op, const char *name)
{
    const ord_term *attr = ord_op_peek_attr(op, name);
    return attr && (attr->kind == ORD_ATTR_UNIT || ord_attr_int(attr));
}

int64_t ord_ideal_number(const ord_op *op, const char *name, int64_t otherwise)
{
    const ord_term *attr = ord_op_peek_attr(op, name);
    return attr && attr->kind == ORD_ATTR_INTEGER ? ord_attr_int(attr) : otherwise;
}

ord_span ord_ideal_text(const ord_op *op, const char *name)
{
    const ord_term *attr = ord_op_peek_attr(op, name);
    return attr && attr->kind == ORD_ATTR_STRING ? ord_term_span(attr) : (ord_span){0};
}

const ord_op *ord_ideal_sole_graph(const ord_module *module)
{
    const ord_op *root = module->root;
    const ord_block *body = root->num_regions ? root->regions[0]->first : NULL;
    return body && body->first == body->last && ord_op_is(body->first, ORD_IDEAL_GRAPH)
               ? body->first
               : NULL;
}

ord_op *ord_ideal_add_graph(ord_block *block)
{
    ord_module *module = block->region->module;
    ord_op *graph = ord_op_create(module, ord_span_of(ORD_IDEAL_GRAPH));
    ord_region *body = ord_region_create(module);
    ord_region_insert(body, NULL, ord_block_create(module));
    ord_op_splice_regions(graph, 0, 0, &body, 1);
    ord_block_insert(block, NULL, graph);
    return graph;
}

ord_op *ord_ideal_add_node(ord_op *graph, ord_op *before, ord_span class_name)
{
    ord_module *module = graph->module;
    ord_block *block = graph->regions[0]->first;
    char name[sizeof ORD_IDEAL + ORD_LONGEST_CLASS] = ORD_IDEAL ".";
    size_t length = ORD_MIN(class_name.length, ORD_LONGEST_CLASS);
    memcpy(name + sizeof ORD_IDEAL, class_name.text, length);
    ord_op *op = ord_op_create(module, (ord_span){name, sizeof ORD_IDEAL + length});
    const ord_term *type = ORD_TERM(module, .kind = ORD_TYPE_DIALECT, .children = ORD_TERMS(NULL),
                                    .text = ord_span_of("ideal.node"));
    ord_op_splice_results(op, 0, 0, &(ord_value *){ord_value_create(module, type)}, 1);
    ord_block_insert(block, before, op);
    return op;
}

const ord_term *ord_ideal_make_number(ord_module *module, int64_t value)
{
    size_t width = value >= INT32_MIN && value <= INT32_MAX ? 32 : 64;
    return ord_make_integer(module, ord_make_integer_type(module, width, ORD_SIGNLESS), value);
}

void ord_ideal_set_number(ord_op *op, const char *name, int64_t value)
{
    ord_op_set_attr(op, name, ord_ideal_make_number(op->module, value));
}

void ord_ideal_set_flag(ord_op *op, const char *name)
{
    ord_op_set_attr(op, name, ORD_TERM(op->module, .kind = ORD_ATTR_UNIT));
}
