/* The CPU time of a tree of processes that still run. */
#ifndef ORD_BENCH_BUGS_CLOCK_H
#define ORD_BENCH_BUGS_CLOCK_H

#include "system/process.h"

/* Of `runner`, of each process above it up to `top`, and of the children that these have reaped. */
double tree_seconds(pid_t runner, pid_t top);

#endif
