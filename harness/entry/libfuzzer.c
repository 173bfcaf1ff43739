/* libFuzzer's entry point. Linked with mutators/adaptors/libfuzzer.c it is the structured harness.
 * With ORD_RAW_TEXT it is the one for libFuzzer's own mutations, which would make any claim false.
 */
#include "adaptors/adaptor.h"
#include "entry/entry.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
#ifdef ORD_RAW_TEXT
    ord_entry_run(data, size, true);
#else
    if (ord_entry_run(data, size, false))
        ord_libfuzzer_offer((ord_span){(const char *)data, size});
#endif
    return 0;
}
