/* The seven steps, in their order. */
#include "verify/verifier.h"

static void enter_op(ord_verifier *v, const ord_op *op)
{
    ord_op_state *state = ord_state_of(v, op);
    const ord_op *parent = ord_op_owner(op);
    state->is_reached = true;
    v->report->num_undefined_ops += !op->info;
    state->symbol_users_before = v->num_symbol_users += op->info && op->info->symbol_uses.count;
    if (parent) {
        ord_truth outer = ord_state_of(v, parent)->in_allocation_scope;
        state->in_allocation_scope = ord_op_flagged(parent, ORD_IS_ALLOCATION_SCOPE) ? ORD_YES
                                     : !parent->info && outer == ORD_NO              ? ORD_UNKNOWN
                                                                                     : outer;
    }
    if (state->held)
        ord_report_append(v->report, state->held);
    ord_run_step(v, op, ORD_STEP_STRUCTURE, &v->report->entries);
    ord_run_step(v, op, ORD_STEP_TRAITS, &v->report->entries);
    ord_run_step(v, op, ORD_STEP_VERIFIER, &v->report->entries);
}

static void leave_op(ord_verifier *v, const ord_op *op)
{
    ord_run_step(v, op, ORD_STEP_REGION_TRAITS, &v->report->entries);
    ord_run_step(v, op, ORD_STEP_REGION_VERIFIER, &v->report->entries);
    if (!ord_op_flagged(op, ORD_IS_ISOLATED))
        return;
    ord_run_check(v, op, NULL, "dominance", ORD_STEP_WHOLE_GRAPH, ord_verify_dominance);
    ord_run_step(v, op, ORD_STEP_WHOLE_GRAPH, &v->report->entries);
}

static void visit(ord_verifier *v, const ord_walk *walk)
{
    switch (walk->event) {
    case ORD_ENTER_OP:
        enter_op(v, walk->op);
        break;
    case ORD_ENTER_REGION:
        v->regions[walk->region->id] =
            (ord_region_state){.first = ++v->num_regions_entered, .depth = v->depth++};
        break;
    case ORD_LEAVE_BLOCK:
        v->blocks[walk->block->id].outcome =
            ord_run_check(v, walk->op, walk->block, "block", ORD_STEP_NESTED, ord_verify_block);
        break;
    case ORD_LEAVE_REGION:
        v->regions[walk->region->id].last = v->num_regions_entered;
        v->depth--;
        break;
    case ORD_LEAVE_OP:
        leave_op(v, walk->op);
        break;
    default:
        break;
    }
}

static void verify(void *data)
{
    ord_verifier *v = data;
    v->ops = ORD_NEW(&v->scratch, ord_op_state, v->module->num_ops);
    v->regions = ORD_NEW(&v->scratch, ord_region_state, v->module->num_regions);
    v->blocks = ORD_NEW(&v->scratch, ord_block_state, v->module->num_blocks);
    ORD_WALK (walk, v->module->root)
        visit(v, &walk);
    ord_finish_waiting(v);
}

static void trace_read(void *data, const ord_read *read)
{
    const ord_verifier *v = data;
    ord_event event = {.kind = ORD_EVENT_READ, .read = *read};
    if (read->name)
        event.read.name = ord_arena_text(v->trace->arena, read->name, strlen(read->name));
    ord_trace_add(v, event);
}

ord_status ord_module_verify_traced(const ord_module *module, unsigned flags, ord_report *report,
                                    ord_trace *trace)
{
    ord_verifier v = {.module = module, .flags = flags, .report = report, .trace = trace};
    v.scratch.downward = module->arena.downward;
    ord_room room;
    ord_arena_lend(&v.scratch, &room);
    size_t before = ord_report_num_diagnostics(report);
    ord_module *watched = trace && trace->with_reads ? (ord_module *)module : NULL;
    if (watched) {
        watched->on_read = trace_read;
        watched->on_read_data = &v;
    }
    ord_status status = ord_try(
        (ord_arena *[]){&v.scratch, &report->arena, trace ? trace->arena : NULL}, verify, &v);
    if (watched) {
        watched->on_read = NULL;
        watched->on_read_data = NULL;
    }
    ord_arena_release(&v.scratch);
    return status == ORD_OK && ord_report_num_diagnostics(report) > before ? ORD_INVALID : status;
}

ord_status ord_module_verify(const ord_module *module, unsigned flags, ord_report *report)
{
    return ord_module_verify_traced(module, flags, report, NULL);
}
