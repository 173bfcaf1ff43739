/* libFuzzer's custom mutator and crossover. Its interface has no handle, so the state is static. */
#include "adaptors/adaptor.h"

#include <stdlib.h>

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most_bytes, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t most_bytes,
                                 unsigned seed);

/* Valid inputs, each ended by a zero. To parse one during its run would count as its coverage. */
static char offered[1 << 20];
static size_t bytes_offered;

void ord_libfuzzer_offer(ord_span valid)
{
    if (!valid.length || valid.length >= sizeof offered - bytes_offered)
        return;
    memcpy(offered + bytes_offered, valid.text, valid.length);
    bytes_offered += valid.length;
    offered[bytes_offered++] = '\0';
}

static size_t mutate(ord_request request, unsigned seed, uint8_t *out, size_t most_bytes)
{
    static ord_adaptor *adaptor;
    if (!adaptor && !(adaptor = ord_adaptor_create(NULL)))
        abort();
    for (size_t at = 0; at < bytes_offered; at += strlen(offered + at) + 1)
        ord_adaptor_offer(adaptor, ord_span_of(offered + at));
    bytes_offered = 0;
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
