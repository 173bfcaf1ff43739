/* libFuzzer's custom mutator and crossover. Its interface has no handle, so the state is static. */
#include "adaptors/adaptor.h"

#include <stdlib.h>

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most_bytes, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t most_bytes,
                                 unsigned seed);

static size_t mutate(ord_request request, unsigned seed, uint8_t *out, size_t most_bytes)
{
    static ord_adaptor *adaptor;
    if (!adaptor && !(adaptor = ord_adaptor_create()))
        abort();
    request.random = ord_random_for(seed, request.parent.length);
    ord_span mutant = ord_adaptor_mutate(adaptor, request, most_bytes);
    memcpy(out, mutant.text, mutant.length);
    return mutant.length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most_bytes, unsigned seed)
{
    return mutate((ord_request){.parent = {(const char *)data, size}}, seed, data, most_bytes);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t most_bytes, unsigned seed)
{
    /* libFuzzer gives crossover half of all runs, so most of them go to the other mutators. */
    ord_request request = {.parent = {(const char *)first, first_size},
                           .donor = {(const char *)second, second_size},
                           .mutator = seed % 8 ? NULL : ord_mutator_named("splice")};
    return mutate(request, seed, out, most_bytes);
}
