/* The pass `specialise`. docs/reference/specialisation.md says what it does, and how. */
#ifndef ORD_SPECIALISE_SPECIALISE_H
#define ORD_SPECIALISE_SPECIALISE_H

#include "passes/passes.h"

void ord_specialise(ord_pass_run *run);
/* Invariant 12: reports each use of a value that is no longer computed. */
void ord_specialise_audit(ord_pass_run *run);

#endif
