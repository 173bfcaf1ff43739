/* One run of a pass: its refusals, its substitution of values, and the checks after it. */
#include "passes/passes.h"

void ord_pass_report(ord_pass_run *run, const ord_op *op, const char *code, const char *subject,
                     const char *wanted, const char *actual)
{
    const char *name = ord_excerpt(&run->scratch, ord_term_span(op->name));
    ord_report_add(run->report, &run->report->entries, code, op->at,
                   ord_format(&run->scratch, "'%s' %s", name, subject), wanted, actual);
}

_Noreturn void ord_pass_refuse(ord_pass_run *run, const ord_op *op, const char *subject,
                               const char *wanted, const char *actual, const ord_op *cause)
{
    ord_pass_report(run, op, ORD_E_PASS_REFUSED, subject, wanted, actual);
    if (cause)
        ord_report_note(run->report, &run->report->entries, cause->at, "because of this");
    ord_arena_raise(&run->scratch, ORD_INVALID);
}

static ord_value *next_of(const ord_pass_run *run, const ord_value *value)
{
    return value->id < run->num_old_values ? run->forwards[value->id] : NULL;
}

ord_value *ord_forwarded(ord_pass_run *run, ord_value *value)
{
    ord_value *last = value;
    while (next_of(run, last))
        last = next_of(run, last);
    for (ord_value *next; (next = next_of(run, value)); value = next)
        run->forwards[value->id] = last;
    return last;
}

bool ord_forward(ord_pass_run *run, const ord_value *old, ord_value *with)
{
    with = ord_forwarded(run, with);
    if (with != old)
        run->forwards[old->id] = with;
    return with != old;
}

void ord_substitute(ord_pass_run *run)
{
    ORD_EACH_NESTED (op, run->module->root)
        for (size_t i = 0; i < op->num_operands; i++)
            op->operands[i] = ord_forwarded(run, op->operands[i]);
}

static void run_and_audit(void *data)
{
    ord_pass_run *run = data;
    run->num_old_values = run->module->num_values;
    run->forwards = ORD_NEW(&run->scratch, ord_value *, run->num_old_values);
    run->pass->run(run);
    ord_substitute(run);
    if (run->pass->audit)
        run->pass->audit(run);
}

/* The audit goes first: a use of a value that was taken out is nothing that text could say, and the
 * verifier is not made for it. */
ord_pass_outcome ord_pass_apply(const ord_pass *pass, ord_pass_options options, ord_module *module,
                                ord_report *report)
{
    ord_pass_run run = {.pass = pass, .options = options, .module = module, .report = report};
    run.scratch.downward = module->arena.downward;
    size_t before = ord_report_num_diagnostics(report);
    ord_status status =
        ord_try((ord_arena *[]){&run.scratch, &module->arena, &report->arena}, run_and_audit, &run);
    ord_arena_release(&run.scratch);
    if (status != ORD_OK)
        return status == ORD_NO_MEMORY ? ORD_PASS_NO_MEMORY : ORD_PASS_REFUSED;
    if (ord_report_num_diagnostics(report) > before)
        return ORD_PASS_BROKE_IT;
    status = ord_module_verify(module, 0, report);
    return status == ORD_OK          ? ORD_PASS_APPLIED
           : status == ORD_NO_MEMORY ? ORD_PASS_NO_MEMORY
                                     : ORD_PASS_BROKE_IT;
}
