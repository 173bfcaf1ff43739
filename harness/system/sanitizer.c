/* The sanitizers' default options, and memory figures. */
#include "system/sanitizer.h"
#include "support/asan.h"

#include <sys/resource.h>

#ifdef ORD_ASAN
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers' runtime fixes these names.
size_t __sanitizer_get_current_allocated_bytes(void);
const char *__asan_default_options(void);
const char *__ubsan_default_options(void);

/* Status 1 means findings, so a report needs another. The default quarantine of 256 MB would
 * count against the memory cap. */
const char *__asan_default_options(void)
{
    return "exitcode=70:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:"
           "quarantine_size_mb=32:malloc_context_size=8";
}

const char *__ubsan_default_options(void)
{
    return "exitcode=70:print_stacktrace=1";
}
// NOLINTEND(bugprone-reserved-identifier)

size_t ord_heap_bytes(void)
{
    return __sanitizer_get_current_allocated_bytes();
}

bool ord_is_sanitized(void)
{
    return true;
}
#else
size_t ord_heap_bytes(void)
{
    return 0;
}

bool ord_is_sanitized(void)
{
    return false;
}
#endif

size_t ord_peak_megabytes(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (size_t)usage.ru_maxrss >> 10 : 0;
}
