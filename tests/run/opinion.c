/* For ci/run-opinion: runs each function of the module on stdin, and writes what it gave as cases
 * for MLIR to check. A case is a function that returns true if MLIR computes the same.
 *
 *     opinion TRIALS < module.mlir > cases.mlir */
#include "ir/walk.h"
#include "oracles/trial_inputs.h"
#include "output/values.h"
#include "system/fatal.h"
#include "system/files.h"
#include "text/print.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct writer {
    ord_arena *arena;
    const ord_op *function;
    const ord_form *forms;
    size_t num_cases, num_open;
} writer;

static void write_constant(const writer *w, char name, size_t i, const ord_form *form,
                           uint64_t bits)
{
    printf("  %%%c%zu = arith.constant ", name, i);
    if (form->numeric.fraction)
        printf("0x%0*" PRIX64, (int)form->numeric.width / 4, bits);
    else
        printf("%" PRId64, ord_bits_signed(bits, form->numeric.width));
    printf(" : %s\n", ord_term_show(w->arena, form->type));
}

/* Floats are compared as bits, except that any NaN will do for one. */
static void write_check(const writer *w, size_t i, const ord_form *form, ord_cell wanted)
{
    const char *type = ord_term_show(w->arena, form->type);
    unsigned width = form->numeric.width;
    write_constant(w, 'w', i, form, wanted.is_poison ? 0 : wanted.bits);
    if (wanted.is_poison)
        printf("  %%same%zu = arith.constant true\n", i);
    else if (ord_float_is_nan(form->numeric, wanted.bits))
        printf("  %%same%zu = arith.cmpf uno, %%r#%zu, %%r#%zu : %s\n", i, i, i, type);
    else if (!form->numeric.fraction)
        printf("  %%same%zu = arith.cmpi eq, %%r#%zu, %%w%zu : %s\n", i, i, i, type);
    else
        printf("  %%rb%zu = arith.bitcast %%r#%zu : %s to i%u\n"
               "  %%wb%zu = arith.bitcast %%w%zu : %s to i%u\n"
               "  %%same%zu = arith.cmpi eq, %%rb%zu, %%wb%zu : i%u\n",
               i, i, type, width, i, i, type, width, i, i, i, width);
    printf("  %%all%zu = arith.andi %%all%zu, %%same%zu : i1\n", i + 1, i, i);
}

static void write_case(writer *w, const ord_datum *arguments, ord_execution run)
{
    const char *name = ord_op_peek_attr(w->function, "sym_name")->text;
    const ord_term *type = ord_function_type(w->function);
    size_t count = ord_type_inputs(type).count;
    ord_buffer values = {.arena = w->arena};
    for (size_t i = 0; i < count + run.num_results; i++) {
        ord_buffer_put(&values, i == count ? " gives " : " ");
        if (i < count)
            ord_write_datum(&values, &w->forms[i], &arguments[i], 1);
        else
            ord_write_returned(&values, &run.results[i - count], 1);
    }
    printf("// case %zu %s%s\nfunc.func @case%zu() -> i1 {\n", w->num_cases, name,
           ord_buffer_text(&values), w->num_cases);
    for (size_t i = 0; i < count; i++)
        write_constant(w, 'a', i, &w->forms[i], arguments[i].numbers.items->bits);
    printf("  %%r:%zu = func.call @%s(", run.num_results, name);
    for (size_t i = 0; i < count; i++)
        printf("%s%%a%zu", i ? ", " : "", i);
    printf(") : %s\n  %%all0 = arith.constant true\n", ord_term_show(w->arena, type));
    for (size_t i = 0; i < run.num_results; i++)
        write_check(w, i, run.results[i].form, run.results[i].numbers.items[0]);
    printf("  return %%all%zu : i1\n}\n", run.num_results);
    w->num_cases++;
}

/* MLIR defines the remainder of the least integer by -1, and lowers it to code that traps. */
static void note_overflow(void *has_overflowed, ord_machine *machine, const ord_op *op)
{
    ord_numeric numeric;
    if (!ord_op_is(op, "arith.remsi") || !ord_numeric_of(op->operands[0]->type, &numeric))
        return;
    ord_cell a = ord_machine_cells(machine, op->operands[0]).items[0];
    ord_cell b = ord_machine_cells(machine, op->operands[1]).items[0];
    *(bool *)has_overflowed |= (a.is_poison || a.bits == ord_bits_top(numeric.width)) &&
                               b.bits == ord_bits_mask(numeric.width);
}

static void write_cases(writer *w, ord_machine *machine, size_t trials)
{
    ord_span name = ord_term_span(ord_op_peek_attr(w->function, "sym_name"));
    ord_terms inputs = ord_type_inputs(ord_function_type(w->function));
    ord_form *forms = ORD_NEW(w->arena, ord_form, inputs.count);
    ord_datum *arguments = ORD_NEW(w->arena, ord_datum, inputs.count);
    bool has_overflowed;
    ord_machine_options options = {100000, 1 << 20, .makes_no_choice = true,
                                   .after_op = note_overflow, .user = &has_overflowed};
    w->forms = forms;
    for (size_t trial = 1; trial <= trials; trial++) {
        for (size_t i = 0; i < inputs.count; i++) {
            forms[i] = ord_form_of(inputs.items[i], w->arena);
            ord_trial_input(w->arena, name, trial, i, &forms[i], &arguments[i]);
        }
        has_overflowed = false;
        ord_execution run = ord_machine_run(machine, w->function, arguments, &options);
        if (run.halt == ORD_UNSUPPORTED)
            ord_die("@%s: %s", name.text, run.message);
        bool is_defined = false;
        for (size_t i = 0; i < run.num_results && !has_overflowed; i++)
            is_defined |= !run.results[i].numbers.items->is_poison;
        if (is_defined)
            write_case(w, arguments, run);
        w->num_open += !is_defined;
    }
}

int main(int count, char **words)
{
    ord_arena arena = ord_fatal_arena();
    ord_context *context = ord_context_create();
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ord_span text;
    if (count != 2 || ord_read_file(&arena, "-", &text))
        ord_die("usage: opinion TRIALS < MODULE");
    if (ord_module_parse(context, (ord_source){text.text, text.length, 1}, report, &module) ||
        ord_module_verify(module, 0, report))
        ord_die("%s", ord_report_diagnostic(report, 0)->message);
    ord_machine *machine = ord_machine_create(module);
    writer w = {.arena = &arena};
    ORD_EACH_OP (op, module->root->regions[0]->first)
        if (ord_function_has_body(w.function = op))
            write_cases(&w, machine, strtoul(words[1], NULL, 10));
    printf("// open %zu\n", w.num_open);
    ord_machine_destroy(machine);
    ord_module_destroy(module);
    ord_report_destroy(report);
    ord_context_destroy(context);
    ord_arena_release(&arena);
    return 0;
}
