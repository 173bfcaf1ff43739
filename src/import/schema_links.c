/* Finding the ops that traits name, and the enums of parameters. */
#include "import/schema_links.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_CLASS = 512, DEEPEST_NAMESPACE = 16 };

/* Ops that dialects name as parents without including their definitions. */
static const struct {
    const char *cpp_class, *name;
} well_known[] = {{"mlir::ModuleOp", "builtin.module"}, {"mlir::func::FuncOp", "func.func"}};

static const void *op_name(const ord_schema *schema, const char *cpp_class)
{
    const ord_schema_op *op = ord_map_get(&schema->ops_by_class, ord_span_of(cpp_class));
    for (size_t i = 0; !op && i < ORD_COUNT(well_known); i++)
        if (strcmp(cpp_class, well_known[i].cpp_class) == 0)
            return well_known[i].name;
    return op ? op->name : NULL;
}

static const void *enumeration(const ord_schema *schema, const char *cpp_class)
{
    const ord_schema_enum *found = ord_map_get(&schema->enums_by_class, ord_span_of(cpp_class));
    return found && strcmp(found->cpp_class, cpp_class) == 0 ? found : NULL;
}

/* As C++ does from within the class `user`, in a file that is `using namespace mlir`. */
static const void *look_up(const ord_schema *schema, const char *user, const char *name,
                           const void *(*find)(const ord_schema *, const char *))
{
    if (ord_text_starts(name, "::"))
        return find(schema, name + 2);
    char whole[LONGEST_CLASS];
    const void *found = NULL;
    int tries = 0;
    for (size_t end = strlen(user); end > 1 && !found && tries < DEEPEST_NAMESPACE; end--)
        if (user[end - 1] == ':' && user[end - 2] == ':' && end < sizeof whole) {
            snprintf(whole, sizeof whole, "%.*s%s", (int)end, user, name);
            found = find(schema, whole);
            tries++;
        }
    snprintf(whole, sizeof whole, "mlir::%s", name);
    found = found ? found : find(schema, name);
    return found ? found : find(schema, whole);
}

static void link_op(const ord_schema *schema, ord_schema_op *op)
{
    for (size_t i = 0; i < op->traits.count; i++) {
        ord_schema_trait *trait = &op->traits.items[i];
        for (size_t j = 0; trait->kind == ORD_NATIVE_TRAIT && j < trait->arguments.count; j++) {
            const char *name = look_up(schema, op->cpp_class, trait->arguments.items[j], op_name);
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
        for (size_t j = 0; j < term->parameters.count; j++) {
            ord_schema_parameter *parameter = &term->parameters.items[j];
            parameter->enumeration =
                look_up(schema, term->cpp_class, parameter->cpp_class, enumeration);
        }
    }
    if (schema->ops.count)
        qsort(schema->ops.items, schema->ops.count, sizeof *schema->ops.items, compare_ops);
    if (schema->dialects.count)
        qsort(schema->dialects.items, schema->dialects.count, sizeof *schema->dialects.items,
              compare_dialects);
}
