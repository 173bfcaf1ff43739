/* Arithmetic for the formulas that count what the enumerators must make. */
#ifndef TESTS_PROOF_COUNT_H
#define TESTS_PROOF_COUNT_H

#include <stdint.h>

static inline uint64_t power(int base, int exponent)
{
    return exponent ? (uint64_t)base * power(base, exponent - 1) : 1;
}

#endif
