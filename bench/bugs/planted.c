/* What the edits of bugs.cmake use. */
#include "bugs/planted.h"
#include "verify/verifier.h"

uint64_t planted_bugs, *planted_reached = &(uint64_t){0};

static int compare_addresses(const void *a, const void *b)
{
    uintptr_t left = *(const uintptr_t *)a, right = *(const uintptr_t *)b;
    return (left > right) - (left < right);
}

const void *planted_sort(ord_check *check, const void *rows, size_t count, size_t width)
{
    void *copy = ord_arena_copy(&check->verifier->scratch, rows, count, width * sizeof(void *));
    qsort(copy, count, width * sizeof(void *), compare_addresses);
    return copy;
}

const ord_op *const *planted_ops(ord_check *check, const ord_block *block)
{
    ORD_VEC(const ord_op *) ops = {0};
    ORD_EACH_OP (op, block)
        ORD_PUSH(&check->verifier->scratch, ops, op);
    ORD_PUSH(&check->verifier->scratch, ops, NULL);
    qsort(ops.items, ops.count - 1, sizeof *ops.items, compare_addresses);
    return ops.items;
}

const ord_op *planted_next(ord_check *check, const ord_op *op)
{
    const ord_op *const *ops = planted_ops(check, op->block);
    while (*ops != op)
        ops++;
    return ops[1];
}

int64_t *planted_unset(ord_check *check, size_t count)
{
    int64_t *words = ord_check_ints(check, count);
    for (size_t i = 0; i < count; i++)
        words[i] = (int64_t)(intptr_t)(words + count);
    return words;
}

bool planted_has_failed(const ord_check *check)
{
    return check->failed;
}
