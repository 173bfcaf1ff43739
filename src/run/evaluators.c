/* Giving the built-in ops their evaluators. */
#include "run/evaluators.h"
#include "registry/registry.h"

static const ord_evaluator_row *const tables[] = {
    ord_flow_evaluators,  ord_scf_evaluators,       ord_arith_evaluators, ord_integer_evaluators,
    ord_float_evaluators, ord_memref_evaluators,    ord_view_evaluators,  ord_buf_evaluators,
    ord_spec_evaluators,  ord_condition_evaluators, ord_world_evaluators};

static void attach_all(void *data)
{
    ord_context *context = data;
    context->loose_evaluators = (ord_map){.arena = &context->arena};
    for (size_t i = 0; i < ORD_COUNT(tables); i++)
        for (const ord_evaluator_row *row = tables[i]; row->op; row++) {
            ord_op_info *info = ord_map_get(&context->by_name, ord_span_of(row->op));
            if (info)
                info->evaluator = row->evaluator;
            else
                *ord_map_at(&context->loose_evaluators, ord_span_of(row->op)) =
                    (void *)&row->evaluator;
        }
}

bool ord_attach_builtin_evaluators(ord_context *context)
{
    return ord_try((ord_arena *[]){&context->arena, NULL, NULL}, attach_all, context) == ORD_OK;
}

const ord_evaluator *ord_op_evaluator(const ord_op *op)
{
    if (op->info && op->info->evaluator.evaluate)
        return &op->info->evaluator;
    return ord_map_get(&op->module->context->loose_evaluators, ord_term_span(op->name));
}
