/* What the frames of an MLIR tool's stack say of the fault. */
#ifndef ORD_HARNESS_TRIAGE_SITE_H
#define ORD_HARNESS_TRIAGE_SITE_H

#include "triage/stack.h"

/* The code to blame, for a signature. NULL if the stack has nothing to go by. */
const char *ord_crash_site(ord_arena *arena, const ord_stack *stack);
/* The same for a stack that was sampled, whose inner frames are chance. */
const char *ord_sampled_site(const ord_stack *stack);

/* "parser", "trait", "op verifier", "region verifier", "symbol uses", "verifier" if it is not known
 * which of those four, "printer", "pass", or NULL. */
const char *ord_stack_phase(const ord_stack *stack);
bool ord_phase_verifies(const char *phase);

#endif
