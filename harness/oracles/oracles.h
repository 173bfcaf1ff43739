/* The oracles that judge a verifier's answers. Each returns whether it was satisfied, and puts
 * its finding in the verdict if not. crash, hang and memory are judged from outside the process:
 * see targets/sandbox.h. */
#ifndef ORD_HARNESS_ORACLES_ORACLES_H
#define ORD_HARNESS_ORACLES_ORACLES_H

#include "core/claim.h"
#include "oracles/verdict.h"
#include "verify/trace.h"

/* missed and false-alarm. */
bool ord_judge_claim(ord_arena *scratch, const ord_claim *claim, const ord_report *report,
                     ord_verdict *verdict);

/* missed: under ORD_VERIFY_STRICT, a valid module must be refused at each op with no definition. */
bool ord_judge_strict(const ord_module *module, ord_verdict *verdict);

/* nondeterminism: two reports on one text must be the same to the byte. */
bool ord_judge_repeat(ord_arena *scratch, const ord_report *first, const ord_report *second,
                      ord_verdict *verdict);

/* round-trip: what was printed and read back must be the same module, with the same diagnostics.
 * `reread` is NULL if it did not parse. */
bool ord_judge_round_trip(ord_arena *scratch, const ord_module *module, const ord_report *report,
                          const ord_module *reread, const ord_report *reread_report,
                          ord_verdict *verdict);

/* order. It knows the definitions and the specification, and none of the verifier's logic. */
typedef struct ord_order_rules ord_order_rules;
const ord_order_rules *ord_order_rules_create(ord_arena *arena, const ord_context *context);
bool ord_judge_order(ord_arena *scratch, const ord_order_rules *rules, const ord_module *module,
                     const ord_trace *trace, const ord_report *report, ord_verdict *verdict);

/* "CODE at 'op'": what a diagnostic is, without its particulars. */
const char *ord_diagnostic_signature(ord_arena *scratch, const ord_diagnostic *diagnostic);

/* A trait's check is one piece of code for all its ops, and any other is the op's own. */
bool ord_is_own_check(const char *name);

#endif
