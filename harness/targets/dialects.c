/* Making the harness's contexts. */
#include "targets/dialects.h"
#include "system/fatal.h"

ord_context *ord_harness_context(bool mirrored)
{
    ord_report *report = ord_fatal_report();
    ord_context *context = ord_context_create_with(ord_extra_dialects(), mirrored, report);
    const ord_diagnostic *fault = ord_report_diagnostic(report, 0);
    if (!context)
        ord_die("%s", fault ? fault->message : "out of memory");
    ord_report_destroy(report);
    return context;
}
