/* Finding the ops that traits name, and the enums of parameters. */
#include "import/schema_links.h"
#include "schema/cpp_names.h"

#include <stdlib.h>

/* Ops that dialects name as parents without including their definitions. */
static const struct {
    const char *cpp_class, *name;
} well_known[] = {{"mlir::ModuleOp", "builtin.module"}, {"mlir::func::FuncOp", "func.func"}};

static const void *op_name(const void *ops_by_class, ord_span cpp_class)
{
    const ord_schema_op *op = ord_map_get(ops_by_class, cpp_class);
    for (size_t i = 0; !op && i < ORD_COUNT(well_known); i++)
        if (ord_span_is(cpp_class, well_known[i].cpp_class))
            return well_known[i].name;
    return op ? op->name : NULL;
}

static const void *enumeration(const void *enums_by_class, ord_span cpp_class)
{
    const ord_schema_enum *found = ord_map_get(enums_by_class, cpp_class);
    return found && ord_span_is(cpp_class, found->cpp_class) ? found : NULL;
}

static void link_op(const ord_schema *schema, ord_schema_op *op)
{
    ord_span scope = ord_cpp_scope_of(op->cpp_class);
    for (size_t i = 0; i < op->traits.count; i++) {
        ord_schema_trait *trait = &op->traits.items[i];
        for (size_t j = 0; trait->kind == ORD_NATIVE_TRAIT && j < trait->arguments.count; j++) {
            const char *name = ord_cpp_look_up(scope, ord_span_of(trait->arguments.items[j]),
                                               op_name, &schema->ops_by_class);
            if (name)
                trait->arguments.items[j] = name;
        }
    }
}

static int compare_ops(const void *a, const void *b)
{
    return strcmp((*(ord_schema_op *const *)a)->name, (*(ord_schema_op *const *)b)->name);
}

static int compare_dialects(const void *a, const void *b)
{
    return strcmp((*(ord_schema_dialect *const *)a)->name, (*(ord_schema_dialect *const *)b)->name);
}

void ord_schema_link(ord_schema *schema)
{
    for (size_t i = 0; i < schema->ops.count; i++)
        link_op(schema, schema->ops.items[i]);
    for (size_t i = 0; i < schema->terms.count; i++) {
        ord_schema_term *term = schema->terms.items[i];
        ord_span scope = ord_cpp_scope_of(term->cpp_class);
        for (size_t j = 0; j < term->parameters.count; j++) {
            ord_schema_parameter *parameter = &term->parameters.items[j];
            parameter->enumeration = ord_cpp_look_up(scope, ord_span_of(parameter->cpp_class),
                                                     enumeration, &schema->enums_by_class);
        }
    }
    if (schema->ops.count)
        qsort(schema->ops.items, schema->ops.count, sizeof *schema->ops.items, compare_ops);
    if (schema->dialects.count)
        qsort(schema->dialects.items, schema->dialects.count, sizeof *schema->dialects.items,
              compare_dialects);
}
