/* The library's side of a race, through its public calls. */
#include "speed/runner.h"

#include <ordeal/dialect.h>

static ord_context *context;
static ord_report *report;

void ord_runner_start(void)
{
    context = ord_context_create();
    report = ord_report_create();
}

bool ord_runner_accepts(ord_span text)
{
    ord_module *module;
    ord_status status =
        ord_module_parse(context, (ord_source){text.text, text.length, 1}, report, &module);
    if (module)
        status = ord_module_verify(module, 0, report);
    ord_module_destroy(module);
    ord_report_clear(report);
    return status == ORD_OK;
}
