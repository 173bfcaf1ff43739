/* The size of each universe, from a formula that makes no module. */
#include "proof/count.h"
#include "proof/universes.h"

/* How many lists there are of at most that length. */
static uint64_t lists(int letters, int length)
{
    return length ? power(letters, length) + lists(letters, length - 1) : 1;
}

uint64_t count_fields(const universe *u, bound most)
{
    (void)u;
    enum { ATTRIBUTES = 3 + 1 + 3 * 3, BODIES = 1 + 2 + 2, PLACES = 2 };
    return lists(2, most.edges + 1) * lists(2, most.edges) * lists(2, most.edges) *
           lists(BODIES, most.edges) * ATTRIBUTES * PLACES;
}

uint64_t count_branches(const universe *u, bound most)
{
    (void)u;
    uint64_t total = 0;
    for (int blocks = 1; blocks <= most.blocks; blocks++)
        total += power((int)lists(blocks, most.edges), blocks);
    return total;
}

uint64_t count_flows(const universe *u, bound most)
{
    (void)u;
    uint64_t total = 0;
    for (int blocks = 1; blocks <= most.blocks; blocks++)
        total += power(2, blocks * (blocks - 1));
    return total;
}

/* A power series in x, which counts ops, and y, which counts blocks. */
enum { TERMS = 6 };
typedef struct series {
    uint64_t of[TERMS][TERMS];
} series;

static const series one = {{{1}}}, x = {{{0}, {1}}}, y = {{{0, 1}}};

static series plus(series a, uint64_t factor, series b)
{
    for (int i = 0; i < TERMS; i++)
        for (int j = 0; j < TERMS; j++)
            a.of[i][j] += factor * b.of[i][j];
    return a;
}

static series times(series a, series b)
{
    series product = {0};
    for (int i = 0; i < TERMS; i++)
        for (int j = 0; j < TERMS; j++)
            for (int k = 0; k <= i; k++)
                for (int l = 0; l <= j; l++)
                    product.of[i][j] += a.of[k][l] * b.of[i - k][j - l];
    return product;
}

static series raised(series a, int exponent)
{
    return exponent ? times(a, raised(a, exponent - 1)) : one;
}

/* The ops of one block among b: F(b) = 1 / (1 - x sum(b^successors R^regions)), over the forms. */
static series block_among(const universe *u, int blocks, series region)
{
    series op = {0}, ops = one;
    for (const form *f = u->forms; f < u->forms + u->num_forms; f++)
        op = plus(op, power(blocks, f->successors), raised(region, f->regions));
    for (int i = 1; i < TERMS; i++)
        ops = plus(one, 1, times(times(x, op), ops));
    return ops;
}

/* A region is R = sum((y F(b))^b), and a module is F(1), times the ways to give operands. */
uint64_t count_trees(const universe *u, bound most)
{
    require(most.ops < TERMS && most.blocks < TERMS, "a smaller bound");
    series region = one;
    for (int depth = 0; depth < most.blocks; depth++) {
        series inner = region;
        region = one;
        for (int blocks = 1; blocks <= most.blocks; blocks++)
            region = plus(region, 1, raised(times(y, block_among(u, blocks, inner)), blocks));
    }
    series module = block_among(u, 1, region);
    uint64_t total = 0;
    for (int ops = 0; ops <= most.ops; ops++)
        for (int values = ops; values <= ops + most.blocks; values++)
            total += module.of[ops][values - ops] * (u->uses == NO_USE ? 1
                                                     : u->uses == ONE_USE_AN_OP
                                                         ? power(1 + values, ops)
                                                         : (uint64_t)(1 + ops * values));
    return total;
}
