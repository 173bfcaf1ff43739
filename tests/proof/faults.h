/* Showing that the comparison can fail. */
#ifndef TESTS_PROOF_FAULTS_H
#define TESTS_PROOF_FAULTS_H

#include <stdbool.h>

/* Prints each fault, and what caught it. */
bool catches_faults(void);

#endif
