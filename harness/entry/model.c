/* libFuzzer's entry point for the model that ORD_MODEL names. */
#include "models/model.h"

#ifndef ORD_MODEL
#define ORD_MODEL ord_model_lifecycle
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ORD_MODEL(data, size, &(ord_model_tally){0});
    return 0;
}
