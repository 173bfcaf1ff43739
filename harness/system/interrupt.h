/* Ctrl-C, SIGTERM and SIGHUP as a request to end in good order. A second Ctrl-C ends at once. */
#ifndef ORD_HARNESS_SYSTEM_INTERRUPT_H
#define ORD_HARNESS_SYSTEM_INTERRUPT_H

#include <stdbool.h>

void ord_catch_interrupts(void);
bool ord_is_interrupted(void);

#endif
