/* Functions as numbers, which memory can hold. */
#include "spec/spec.h"
#include "support/map.h"

/* The top bits keep it from small numbers, which are thus never an address. */
uint64_t ord_function_address(ord_span name)
{
    return ord_hash(name.text, name.length, 0) >> 2 | UINT64_C(1) << 62;
}
