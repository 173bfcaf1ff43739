/* What the edits of bugs.cmake use. */
#ifndef ORD_BENCH_BUGS_PLANTED_H
#define ORD_BENCH_BUGS_PLANTED_H

#include <ordeal/define.h>

#include <stdlib.h>
#include <string.h>

/* Bit N is for line N of bugs.txt: the bugs that are on, and those whose code has run. */
extern uint64_t planted_bugs, *planted_reached;

static inline bool planted_is_on(unsigned bug)
{
    *planted_reached |= UINT64_C(1) << bug;
    return planted_bugs >> bug & 1;
}

/* A copy of `count` rows of `width` pointers, in the order of their first pointers. */
const void *planted_sort(ord_check *check, const void *rows, size_t count, size_t width);
/* The block's ops by address, and then NULL. */
const ord_op *const *planted_ops(ord_check *check, const ord_block *block);
const ord_op *planted_next(ord_check *check, const ord_op *op);

/* Stands for memory that was not cleared. Each word holds an address nearby, as stale ones do. */
int64_t *planted_unset(ord_check *check, size_t count);

bool planted_has_failed(const ord_check *check);

char *strdup(const char *text); // NOLINT(readability-redundant-declaration): C11 lacks it.

#endif
