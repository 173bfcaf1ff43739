/* What the models share. */
#include "models/model.h"

#include <stdio.h>
#include <stdlib.h>

const ord_context *ord_model_context(void)
{
    static ord_context *context;
    context = context ? context : ord_context_create();
    ORD_MODEL_EXPECT(context, NULL, "there is no context");
    return context;
}

size_t ord_tape_below(ord_tape *tape, size_t bound)
{
    if (!tape->size)
        return 0;
    tape->size--;
    return *tape->data++ % bound;
}

ord_random ord_tape_random(ord_tape *tape)
{
    uint64_t seed = 0;
    for (int i = 0; i < 3; i++)
        seed = seed << 8 | ord_tape_below(tape, 256);
    return ord_random_for(seed, 0);
}

_Noreturn void ord_model_differs(const ord_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("the library differs from its model: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    for (size_t i = 0; report && i < ord_report_num_diagnostics(report); i++)
        fprintf(stderr, "\n  %s", ord_report_diagnostic(report, i)->message);
    fputc('\n', stderr);
    abort();
}

bool ord_report_says(const ord_report *report, const char *code, const char *words)
{
    const ord_diagnostic *only = ord_report_diagnostic(report, 0);
    return ord_report_num_diagnostics(report) == 1 && strcmp(only->code, code) == 0 &&
           strstr(only->message, words);
}
