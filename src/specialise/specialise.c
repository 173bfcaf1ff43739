/* The stages, for each function in turn, callees first. */
#include "specialise/specialise.h"
#include "specialise/cleanup.h"
#include "specialise/folder.h"

typedef struct job {
    ord_program_plan *p;
    ord_routine *r;
    ord_arena arena;
} job;

/* Of its own, or through a function that it may call. */
static bool has_assumptions(const ord_routine *r)
{
    for (size_t i = 0; i < r->named.count; i++)
        if (r->named.items[i]->is_rewritten)
            return true;
    return r->condition != NULL;
}

static void rewrite(void *data)
{
    job *j = data;
    ord_stage last = j->p->run->options.last_stage;
    ord_ids since = ord_module_ids(j->p->run->module);
    ord_region *body = ord_fold_routine(j->p, j->r, &j->arena);
    if (!j->r->can_fail && !has_assumptions(j->r))
        return;
    j->r->is_rewritten = true;
    ord_tidy(body, since, &j->arena);
    if (last <= ORD_STAGE_DSE)
        ord_remove_dead_stores(body, since, &j->arena);
    if (last == ORD_STAGE_DIE) {
        ord_remove_dead_ops(body, since, &j->arena);
        ord_tidy(body, since, &j->arena);
    }
    ord_install_body(j->p, j->r, body);
}

static void specialise(ord_program_plan *p, ord_routine *r)
{
    job j = {p, r, {.downward = p->arena->downward}};
    r->source = ord_prepare_source(p, r);
    ord_status status =
        ord_try((ord_arena *[]){&j.arena, p->arena, &p->run->module->arena}, rewrite, &j);
    ord_arena_release(&j.arena);
    if (status != ORD_OK)
        ord_arena_raise(p->arena, status);
}

static bool may_gain(const ord_program_plan *p, const ord_routine *r)
{
    return has_assumptions(r) || (r->effects & ORD_YIELDS && !p->run->options.omits_checks);
}

void ord_specialise(ord_pass_run *run)
{
    ord_program_plan p;
    ord_plan_program(&p, run);
    for (size_t i = 0; i < p.order.count; i++) {
        ord_routine *r = p.order.items[i];
        r->effects = ord_effects_of(&p, r, r->op);
    }
    for (size_t i = 0; i < p.order.count; i++) {
        ord_routine *r = p.order.items[i];
        if (r->is_assumed && !r->obstacle)
            r->source = ord_prepare_source(&p, r);
    }
    for (size_t i = 0; i < p.order.count; i++) {
        ord_routine *r = p.order.items[i];
        if (!r->is_assumed && !r->obstacle && may_gain(&p, r))
            specialise(&p, r);
    }
    for (size_t i = 0; i < p.order.count; i++)
        if (p.order.items[i]->flagged_name)
            ord_add_flag(&p, p.order.items[i]);
}

void ord_specialise_audit(ord_pass_run *run)
{
    ORD_EACH_NESTED (op, run->module->root)
        for (size_t i = 0; i < op->num_operands; i++) {
            const ord_value *value = op->operands[i];
            const ord_block *home = ord_value_block(value);
            if (home && (value->op || (value->index < home->num_arguments &&
                                       home->arguments[value->index] == value)))
                continue;
            ord_pass_report(run, op, ORD_E_DELETED_VALUE,
                            ord_format(&run->scratch, "operand #%zu", i),
                            "a value that is computed", "one that the pass has deleted");
        }
}
