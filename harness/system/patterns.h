/* Lists of names as one string, for tables. */
#ifndef ORD_HARNESS_SYSTEM_PATTERNS_H
#define ORD_HARNESS_SYSTEM_PATTERNS_H

#include <stdbool.h>

/* Whether one of the patterns, which spaces separate, fits. A `*` may stand at either end. */
bool ord_name_matches(const char *name, const char *patterns);

#endif
