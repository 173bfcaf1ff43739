/* One side of a race. */
#ifndef ORD_BENCH_SPEED_RUNNER_H
#define ORD_BENCH_SPEED_RUNNER_H

#include "support/buffer.h"

void ord_runner_start(void);
/* Parses and verifies, and prints nothing. */
bool ord_runner_accepts(ord_span text);

#endif
