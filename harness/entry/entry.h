/* What every fuzzing engine's entry point does with an input. */
#ifndef ORD_HARNESS_ENTRY_ENTRY_H
#define ORD_HARNESS_ENTRY_ENTRY_H

#include "targets/slot.h"

/* An engine gives its entry point no handle, so this state is the process's. */
void ord_entry_open(void);

/* Puts the input before every oracle, and aborts on a finding so that the engine saves it.
 * Returns whether it was valid. */
bool ord_entry_run(const uint8_t *data, size_t size, bool ignores_claims);

#endif
