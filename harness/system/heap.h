/* Tuning the C library's heap. The worker, which links none of the harness, uses this too. */
#ifndef ORD_HARNESS_SYSTEM_HEAP_H
#define ORD_HARNESS_SYSTEM_HEAP_H

#include <malloc.h>

/* For a process that frees all that a run took, and then takes as much again. Each page that went
 * back to the kernel in between would cost a fault. */
static inline void ord_keep_freed_memory(void)
{
#ifdef M_TRIM_THRESHOLD
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
#endif
}

#endif
