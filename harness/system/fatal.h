/* Exit codes, and giving up. */
#ifndef ORD_HARNESS_SYSTEM_FATAL_H
#define ORD_HARNESS_SYSTEM_FATAL_H

#include "support/buffer.h"

/* In rising order of badness, so that ORD_MAX() combines two. */
typedef enum ord_exit { ORD_EXIT_CLEAN, ORD_EXIT_FAULTS, ORD_EXIT_TROUBLE } ord_exit;

/* Both print "ordeal: " and a line to stderr. The second exits with ORD_EXIT_TROUBLE. */
void ord_complain(const char *format, ...) ORD_PRINTF(1, 2);
_Noreturn void ord_die(const char *format, ...) ORD_PRINTF(1, 2);

/* These die when memory runs out, as does everything that later allocates from them. */
ord_arena ord_fatal_arena(void);
ord_report *ord_fatal_report(void);

#endif
