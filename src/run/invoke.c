/* ord_module_run(): a call whose arguments and results are all cells. */
#include "report/report.h"
#include "run/machine.h"
#include "text/print.h"

typedef struct invoking {
    const ord_module *module;
    ord_invocation call;
    ord_report *report;
    ord_arena arena;
    ord_machine *machine;
    const ord_op *function;
    ord_status status;
} invoking;

_Noreturn static void refuse(invoking *v, const char *subject, const char *wanted,
                             const char *actual)
{
    ord_report_add(v->report, &v->report->entries, ORD_E_BAD_CALL,
                   v->function ? v->function->at : (ord_position){0}, subject, wanted, actual);
    ord_arena_raise(&v->arena, ORD_INVALID);
}

static void expect_count(invoking *v, const char *subject, size_t wanted, size_t actual)
{
    if (wanted != actual)
        refuse(v, subject, ord_format(&v->arena, "%zu", wanted),
               ord_format(&v->arena, "%zu", actual));
}

static ord_datum take_argument(invoking *v, const ord_form *form, size_t index)
{
    ord_datum datum = {.numbers = v->call.arguments[index]};
    const char *subject = ord_format(&v->arena, "cells of argument #%zu", index);
    if (form->kind == ORD_FORM_NUMBERS)
        expect_count(v, subject, form->lanes, datum.numbers.count);
    if (!ord_form_is_memory(form))
        return datum;
    datum.bytes = ord_bytes_of(&v->arena, form->numeric, datum.numbers);
    if (!ord_form_fit(form, datum.bytes.size, datum.extents))
        refuse(v, subject,
               ord_format(&v->arena, "the storage of %s", ord_term_show(&v->arena, form->type)),
               ord_format(&v->arena, "%zu", datum.numbers.count));
    return datum;
}

static void write_back(const ord_form *form, const ord_store *store, ord_cells cells)
{
    size_t each = ord_numeric_bytes(form->numeric);
    for (size_t i = 0; ord_form_is_memory(form) && i < cells.count; i++)
        cells.items[i] = store ? ord_bytes_get(store->bytes, i * each, form->numeric)
                               : (ord_cell){.is_poison = true};
}

static void invoke(void *data)
{
    invoking *v = data;
    const ord_invocation *call = &v->call;
    const char *entry = call->entry ? call->entry : "main";
    v->function = ord_find_top_symbol(v->module, "func.func", ord_span_of(entry));
    if (!v->function)
        refuse(v, "entry", "the name of a function", ord_excerpt(&v->arena, ord_span_of(entry)));
    const ord_term *type = ord_function_type(v->function);
    ord_terms inputs = ord_type_inputs(type);
    expect_count(v, "argument count", inputs.count, call->num_arguments);
    expect_count(v, "result count", ord_type_results(type).count, call->num_results);
    ord_form *forms = ORD_NEW(&v->arena, ord_form, inputs.count);
    ord_datum *arguments = ORD_NEW(&v->arena, ord_datum, inputs.count);
    for (size_t i = 0; i < inputs.count; i++) {
        forms[i] = ord_form_of(inputs.items[i], &v->arena);
        arguments[i] = take_argument(v, &forms[i], i);
    }

    ord_machine_options options = {.fuel = call->fuel ? call->fuel : ORD_DEFAULT_FUEL,
                                   .memory = call->memory ? call->memory : ORD_DEFAULT_MEMORY};
    ord_execution run = ord_machine_run(v->machine, v->function, arguments, &options);
    if ((v->status = ord_machine_report(v->machine, v->report)) != ORD_OK)
        return;
    for (size_t i = 0; i < run.num_results; i++) {
        ord_cells numbers = run.results[i].numbers;
        expect_count(v, ord_format(&v->arena, "cells of result #%zu", i), numbers.count,
                     call->results[i].count);
        for (size_t k = 0; k < numbers.count; k++)
            call->results[i].items[k] = numbers.items[k];
    }
    for (size_t i = 0; i < inputs.count; i++)
        write_back(&forms[i], ord_machine_argument(v->machine, i), call->arguments[i]);
}

ord_status ord_module_run(const ord_module *module, ord_invocation call, ord_report *report)
{
    invoking v = {module, call, report, .machine = ord_machine_create(module)};
    ord_status status = v.machine
                            ? ord_try((ord_arena *[]){&v.arena, &report->arena, NULL}, invoke, &v)
                            : ORD_NO_MEMORY;
    ord_machine_destroy(v.machine);
    ord_arena_release(&v.arena);
    return status == ORD_OK ? v.status : status;
}
