/* `// expected-error` comments, for `verify --verify-diagnostics`. */
#ifndef ORD_HARNESS_INPUT_EXPECTATIONS_H
#define ORD_HARNESS_INPUT_EXPECTATIONS_H

#include "report/report.h"

#define ORD_E_EXPECTATION "expectation"

/* Leaves in the report only what is amiss: each diagnostic that no comment expected, and one with
 * the code "expectation" for each comment that is malformed or that nothing met. */
void ord_match_expectations(ord_source source, ord_report *report);

#endif
