/* Stopping a run, and saying why. */
#include "report/report.h"
#include "run/state.h"
#include "text/print.h"

enum { MOST_CALLERS = 8 };

_Noreturn void ord_machine_stop(ord_machine *m, ord_halt halt, const char *code,
                                const char *subject, const char *wanted, const char *actual)
{
    ord_running *now = &m->now;
    now->subject =
        ORD_SAY(m, "'%s' %s", ord_excerpt(&m->scratch, ord_term_span(now->run.op->name)), subject);
    now->wanted = ORD_SAY(m, "%s", wanted);
    now->actual = ORD_SAY(m, "%s", actual);
    now->run.message = ORD_SAY(m, "%s: wanted %s, got %s", now->subject, wanted, actual);
    now->code = code;
    now->run.halt = halt;
    ord_arena_raise(&m->scratch, ORD_INVALID);
}

void ord_machine_trap(ord_machine *machine, const char *subject, const char *wanted,
                      const char *actual)
{
    ord_machine_stop(machine, ORD_TRAPPED, ORD_E_UNDEFINED_BEHAVIOUR, subject, wanted, actual);
}

_Noreturn void ord_machine_trap_poison(ord_machine *m, const char *subject, ord_cell poison)
{
    if (poison.bits - 1 < m->module->num_ops && m->plans[poison.bits - 1])
        m->now.poisoner = m->plans[poison.bits - 1]->op;
    ord_machine_trap(m, subject, "a value", "poison");
}

_Noreturn void ord_machine_refuse(ord_machine *m, const char *subject, const char *wanted,
                                  const char *actual)
{
    ord_machine_stop(m, ORD_UNSUPPORTED, ORD_E_UNSUPPORTED, subject, wanted, actual);
}

_Noreturn void ord_machine_refuse_type(ord_machine *m, const ord_term *type)
{
    ord_machine_refuse(m, "type", "one that the interpreter can hold",
                       ord_term_show(&m->scratch, type));
}

void ord_machine_spend(ord_machine *machine, uint64_t fuel)
{
    ord_running *now = &machine->now;
    if (fuel > now->options.fuel - now->run.fuel_used)
        ord_machine_stop(machine, ORD_OUT_OF_FUEL, ORD_E_OUT_OF_FUEL, "fuel",
                         ORD_SAY(machine, "an end within %" PRIu64 " units", now->options.fuel),
                         "a run that needs more");
    now->run.fuel_used += fuel;
}

typedef struct reporting {
    const ord_running *now;
    ord_report *report;
} reporting;

static void add_diagnostic(void *data)
{
    const ord_running *now = ((reporting *)data)->now;
    ord_report *report = ((reporting *)data)->report;
    ord_report_add(report, &report->entries, now->code, now->run.op->at, now->subject, now->wanted,
                   now->actual);
    if (now->poisoner)
        ord_report_note(report, &report->entries, now->poisoner->at, "the poison comes from here");
    size_t shown = 0;
    for (const ord_visit *v = now->top; v && v->outer && shown < MOST_CALLERS; v = v->outer)
        if (v->is_call) {
            ord_report_note(report, &report->entries, v->outer->at->at, "called from here");
            shown++;
        }
}

ord_status ord_machine_report(const ord_machine *machine, ord_report *report)
{
    const ord_running *now = &machine->now;
    if (now->run.halt == ORD_RETURNED)
        return ORD_OK;
    if (!now->code || ord_try((ord_arena *[]){&report->arena, NULL, NULL}, add_diagnostic,
                              &(reporting){now, report}) != ORD_OK)
        return ORD_NO_MEMORY;
    return now->run.halt == ORD_TRAPPED ? ORD_INVALID : ORD_PAST_LIMIT;
}
