/* libFuzzer's entry point. Linked with mutators/adaptors/libfuzzer.c it is the structured harness.
 * With ORD_RAW_TEXT it is the one for libFuzzer's own mutations, which would make any claim false.
 */
#include "entry/entry.h"

#ifndef ORD_RAW_TEXT
#define ORD_RAW_TEXT false
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ord_entry_run(data, size, ORD_RAW_TEXT);
    return 0;
}
