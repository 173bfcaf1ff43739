/* What the headers promise of threads: two at once get the same bytes as one alone. The part `tsan`
 * of ci/bench runs this under TSan. */
#include "passes/passes.h"
#include "support/map.h"
#include "text/split.h"
#include "verify/fixture.h"

#include <ordeal/build.h>
#include <ordeal/dialect.h>
#include <ordeal/pattern.h>
#include <ordeal/run.h>

#include <glob.h>
#include <pthread.h>

static ord_arena arena;
static ORD_VEC(ord_source) sources;

/* cmocka's assertions are for the main thread, so a job only sums up what it sees. */
typedef struct job {
    void (*work)(struct job *j);
    const ord_context *context;
    const ord_graph *graph;
    pthread_barrier_t *start;
    ord_report *report;
    uint64_t digest, diagnostics, passes, matches, result, loads;
} job;

static void digest(void *user, const char *bytes, size_t length)
{
    job *j = user;
    j->digest = ord_hash(bytes, length, j->digest);
}

static void digest_report(job *j)
{
    const ord_diagnostic *d;
    for (size_t i = 0; (d = ord_report_diagnostic(j->report, i)); i++, j->diagnostics++)
        digest(j, d->message, strlen(d->message));
    const ord_skip *skip;
    for (size_t i = 0; (skip = ord_report_skip(j->report, i)); i++)
        digest(j, skip->cause_check, strlen(skip->cause_check));
    ord_report_clear(j->report);
}

static void apply(job *j, const ord_pass *pass, ord_source source)
{
    ord_module *module;
    if (ord_module_parse(j->context, source, j->report, &module) == ORD_OK &&
        ord_pass_apply(pass, ORD_USUAL_PASS_OPTIONS, module, j->report) == ORD_PASS_APPLIED)
        j->passes += ord_module_print(module, digest, j) == ORD_OK;
    ord_module_destroy(module);
}

static void check_source(job *j, ord_source source)
{
    ord_module *module;
    bool is_valid = ord_module_parse(j->context, source, j->report, &module) == ORD_OK &&
                    ord_module_verify(module, 0, j->report) == ORD_OK;
    if (module)
        ord_module_print(module, digest, j);
    ord_module_destroy(module);
    for (size_t i = 0; is_valid && ord_pass_at(i); i++)
        if (ord_span_find((ord_span){source.text, source.length}, ord_pass_at(i)->dialect))
            apply(j, ord_pass_at(i), source);
    digest_report(j);
}

static void build_and_run(job *j)
{
    static const char function[] = "\"func.func\"() <{sym_name = \"f\", function_type = () -> i32}>"
                                   " ({^entry:}) : () -> ()";
    ord_module *module;
    if (ord_module_parse(j->context, (ord_source){function, sizeof function - 1, 1}, j->report,
                         &module) != ORD_OK)
        return;
    const ord_block *body = ord_region_entry(ord_op_region(ord_module_root(module), 0));
    ord_builder *b = ord_builder_create(module, j->report);
    ord_builder_at_end(b, ord_region_entry(ord_op_region(ord_block_first_op(body), 0)));
    const ord_term *value = ord_build_term(b, "42 : i32"), *type = ord_build_term(b, "i32");
    const ord_op *constant = ord_build(
        b, "arith.constant",
        ORD_ARGS(ORD_ARG_TERM(value, .name = "value"), ORD_ARG_TERM(type, .name = "result")));
    if (constant)
        ord_build(b, "func.return", ORD_ARGS(ORD_ARG_VALUES(ord_op_all_results(constant))));
    ord_builder_destroy(b);
    ord_cell cell = {0};
    ord_invocation call = {"f", .results = &(ord_cells){&cell, 1}, .num_results = 1};
    if (ord_module_verify(module, 0, j->report) == ORD_OK)
        ord_module_run(module, call, j->report);
    j->result = cell.bits;
    ord_module_destroy(module);
}

static void use_context(job *j)
{
    build_and_run(j);
    for (size_t i = 0; i < sources.count; i++)
        check_source(j, sources.items[i]);
}

static const ord_op_def own_ops[] = {
    {.name = "own.op", .fields = ORD_FIELDS(ORD_RESULT("result", ORD_IS("f32")))}};

static void use_own_context(job *j)
{
    static const ord_dialect_def def = {"own", ORD_OPS(own_ops)};
    static const char text[] = "\"own.op\"() : () -> i32";
    ord_context *mine = ord_context_create();
    ord_dialect *dialect = ord_dialect_create(&def);
    for (int i = 0; i < 2; i++)
        j->loads += ord_dialect_load(dialect, mine, ORD_RELOAD, j->report) == ORD_OK;
    j->context = mine;
    check_source(j, (ord_source){text, sizeof text - 1, 1});
    ord_context_print_irdl(mine, ORD_NAMES("own", "arith"), digest, j);
    use_context(j);
    ord_dialect_destroy(dialect);
    ord_context_destroy(mine);
}

static const ord_pattern *const pattern =
    ORD_ALL(ORD_BIND(0), ORD_AT_INPUT(0, ORD_ALL(ORD_BIND(1), ORD_OUTPUTS(2))));

static void match_everywhere(job *j)
{
    ord_match *match = ord_match_create();
    for (size_t i = 0; i < ord_graph_num_nodes(j->graph); i++)
        if (ord_pattern_match(pattern, ord_graph_node(j->graph, i), match) == ORD_YES)
            j->matches++;
        else
            ord_match_print(match, digest, j);
    ord_match_destroy(match);
}

static void *run_job(void *data)
{
    job *j = data;
    if (j->start)
        pthread_barrier_wait(j->start);
    j->report = ord_report_create();
    j->work(j);
    ord_report_destroy(j->report);
    return NULL;
}

/* The threads go first, so that they are the ones to meet whatever is set up on first use. */
static job in_two_threads_and_alone(job alone)
{
    pthread_barrier_t start;
    pthread_t threads[2];
    job jobs[2] = {alone, alone};
    assert_int_equal(pthread_barrier_init(&start, NULL, 2), 0);
    for (int i = 0; i < 2; i++) {
        jobs[i].start = &start;
        assert_int_equal(pthread_create(&threads[i], NULL, run_job, &jobs[i]), 0);
    }
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    pthread_barrier_destroy(&start);
    run_job(&alone);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(jobs[i].digest, alone.digest);
        assert_int_equal(jobs[i].matches, alone.matches);
        assert_int_equal(jobs[i].result, alone.result);
    }
    return alone;
}

static void assert_was_busy(job done)
{
    assert_int_equal(done.result, 42);
    assert_true(done.diagnostics > 300);
    assert_true(done.passes > 30);
}

TEST(each_thread_has_its_own_context)
{
    job done = in_two_threads_and_alone((job){.work = use_own_context});
    assert_int_equal(done.loads, 2);
    assert_was_busy(done);
}

TEST(threads_share_a_context)
{
    assert_was_busy(in_two_threads_and_alone((job){.work = use_context, .context = context}));
}

TEST(threads_share_a_graph_and_a_pattern)
{
    static const char text[] = "%0 = \"u.a\"() : () -> i1\n"
                               "%1 = \"u.b\"(%0) : (i1) -> i1\n"
                               "\"u.c\"(%1, %0) : (i1, i1) -> ()";
    ord_module *module;
    assert_int_equal(
        ord_module_parse(context, (ord_source){text, sizeof text - 1, 1}, report, &module), ORD_OK);
    ord_graph *graph = ord_graph_create(ord_module_root(module));
    job done = in_two_threads_and_alone((job){.work = match_everywhere, .graph = graph});
    assert_int_equal(done.matches, 1);
    ord_graph_destroy(graph);
    ord_module_destroy(module);
}

static void read_sources(const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    ord_buffer text = {.arena = &arena};
    char bytes[4096];
    for (size_t length; (length = fread(bytes, 1, sizeof bytes, file));)
        ord_buffer_add(&text, bytes, length);
    fclose(file);
    ord_splitter splitter = {.rest = ord_buffer_span(&text)};
    for (ord_source source; ord_split_next(&splitter, &source);)
        ORD_PUSH(&arena, sources, source);
}

int main(void)
{
    glob_t found;
    if (glob("{corpus/seeds,corpus/regressions,tests/*}/*.mlir", GLOB_BRACE, NULL, &found) != 0)
        return 1;
    for (size_t i = 0; i < found.gl_pathc; i++)
        read_sources(found.gl_pathv[i]);
    globfree(&found);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_thread_has_its_own_context),
        CASE(threads_share_a_context),
        CASE(threads_share_a_graph_and_a_pattern),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    ord_arena_release(&arena);
    return failed;
}
