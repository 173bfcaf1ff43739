/* Random numbers of a type, as bits. */
#ifndef ORD_MUTATORS_CORE_NUMBERS_H
#define ORD_MUTATORS_CORE_NUMBERS_H

#include "core/random.h"
#include "run/numbers.h"

/* A small integer, or a float of moderate size. */
uint64_t ord_tame_number(ord_random *random, ord_numeric numeric);
/* At or beside an edge of the type or of a narrower one; now and then any bits at all. */
uint64_t ord_boundary_number(ord_random *random, ord_numeric numeric);

#endif
