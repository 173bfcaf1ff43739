/* Dominance on random control-flow graphs, against its definition. */
#include "verify/fixture.h"

enum { MOST_BLOCKS = 20, MOST_EDGES = 3, NUM_GRAPHS = 400 };

typedef struct graph {
    unsigned num_blocks, num_edges[MOST_BLOCKS], edges[MOST_BLOCKS][MOST_EDGES];
} graph;

static unsigned draw(uint64_t *seed, unsigned bound)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)(*seed >> 33) % bound;
}

/* Half of the edges go to the next block, which makes for deep trees. None goes to the entry. */
static graph random_graph(uint64_t *seed)
{
    graph g = {.num_blocks = 2 + draw(seed, MOST_BLOCKS - 1)};
    for (unsigned from = 0; from < g.num_blocks; from++) {
        g.num_edges[from] = draw(seed, 12) ? 1 + draw(seed, MOST_EDGES) : 0;
        for (unsigned i = 0; i < g.num_edges[from]; i++)
            g.edges[from][i] = 1 + (draw(seed, 2) ? from : draw(seed, 1000)) % (g.num_blocks - 1);
    }
    return g;
}

/* A block dominates those that cannot be reached without it. */
static uint32_t reachable_without(const graph *g, unsigned removed)
{
    uint32_t reached = removed != 0;
    for (unsigned round = 0; round < g->num_blocks; round++)
        for (unsigned from = 0; from < g->num_blocks; from++)
            for (unsigned i = 0; reached >> from & 1 && i < g->num_edges[from]; i++)
                reached |= (uint32_t)(g->edges[from][i] != removed) << g->edges[from][i];
    return reached;
}

/* Each block defines a value, and then uses that of every block, one a line. */
static void write_function(const graph *g, char *text)
{
    text += sprintf(text, "\"func.func\"() <{function_type = () -> (), sym_name = \"f\"}> ({\n");
    for (unsigned block = 0; block < g->num_blocks; block++) {
        text += sprintf(text, "^b%u: %%v%u = \"t.define\"() : () -> i8\n", block, block);
        for (unsigned used = 0; used < g->num_blocks; used++)
            text += sprintf(text, "\"t.use\"(%%v%u) : (i8) -> ()\n", used);
        text += sprintf(text, "\"t.branch\"()");
        for (unsigned i = 0; i < g->num_edges[block]; i++)
            text += sprintf(text, "%c^b%u", i ? ',' : '[', g->edges[block][i]);
        text += sprintf(text, "%s : () -> ()\n", g->num_edges[block] ? "]" : "");
    }
    sprintf(text, "}) : () -> ()\n");
}

static size_t check_graph(const graph *g)
{
    static char text[MOST_BLOCKS * (MOST_BLOCKS + 4) * 40];
    write_function(g, text);
    verify(text);
    uint32_t escapes[MOST_BLOCKS];
    for (unsigned block = 0; block < g->num_blocks; block++)
        escapes[block] = reachable_without(g, block);
    size_t count = 0;
    for (unsigned block = 0; block < g->num_blocks; block++)
        for (unsigned used = 0; used < g->num_blocks; used++) {
            if (!(escapes[used] >> block & 1))
                continue;
            const ord_diagnostic *diagnostic = ord_report_diagnostic(report, count++);
            assert_non_null(diagnostic);
            assert_string_equal(diagnostic->code, "not-dominated");
            assert_int_equal(diagnostic->at.line, 3 + block * (g->num_blocks + 2) + used);
        }
    assert_int_equal(ord_report_num_diagnostics(report), count);
    return count;
}

TEST(exactly_the_uses_that_a_path_reaches_undefined_are_reported)
{
    uint64_t seed = 1;
    size_t total = 0;
    for (int i = 0; i < NUM_GRAPHS; i++) {
        graph g = random_graph(&seed);
        total += check_graph(&g);
    }
    assert_true(total / NUM_GRAPHS >= 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(exactly_the_uses_that_a_path_reaches_undefined_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
