/* The inputs on which behaviour is compared. */
#ifndef ORD_HARNESS_ORACLES_TRIAL_INPUTS_H
#define ORD_HARNESS_ORACLES_TRIAL_INPUTS_H

#include "run/machine.h"

/* It depends on nothing else, so a reducer keeps it. False if the type takes none, or too much. */
bool ord_trial_input(ord_arena *arena, ord_span function, size_t trial, size_t position,
                     const ord_form *form, ord_datum *datum);

#endif
