/* Turning a definition into a registered op, or refusing it. */
#ifndef ORD_REGISTRY_DEFINITION_H
#define ORD_REGISTRY_DEFINITION_H

#include "registry/registry.h"
#include "report/report.h"

typedef struct ord_definer {
    ord_context *context;
    const ord_op_def *def;
    ord_report *report;
    ord_op_info *info;
} ord_definer;

/* Reports the fault and its fix, and unwinds. */
_Noreturn void ord_refuse(ord_definer *d, const char *code, const char *subject, const char *wanted,
                          const char *actual, const char *fix);
const char *ord_definer_say(ord_definer *d, const char *format, ...) ORD_PRINTF(2, 3);

void ord_define_fields(ord_definer *d);
void ord_define_plan(ord_definer *d);

#endif
