/* What the process can learn about its own memory. */
#ifndef ORD_HARNESS_SYSTEM_SANITIZER_H
#define ORD_HARNESS_SYSTEM_SANITIZER_H

#include <stdbool.h>
#include <stddef.h>

bool ord_is_sanitized(void);
size_t ord_heap_bytes(void); /* Exact under ASan, and otherwise 0. */
size_t ord_peak_megabytes(void);

#endif
