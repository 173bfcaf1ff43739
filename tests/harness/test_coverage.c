/* Coverage of ops: what is counted, across processes, and how it is written. */
#include "campaign/campaign.h"
#include "report/page_parts.h"

#include <setjmp.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

static void cover(ord_coverage *coverage, const char *op, ord_depth depth, const char *diagnostic,
                  bool is_new)
{
    ord_cover(coverage, (ord_attempt){op, depth, ord_span_of(diagnostic), .is_blocker = is_new,
                                      .is_new = is_new});
}

static void run_job(ord_coverage *coverage)
{
    cover(coverage, "a.fine", ORD_STOPPED_LATE, "wants 3 legs", true);
    cover(coverage, "a.fine", ORD_NOT_STOPPED, "", false);
    cover(coverage, "a.late", ORD_STOPPED_LATE, "first", true);
    cover(coverage, "a.late", ORD_STOPPED_LATE, "second", true);
    cover(coverage, "a.late", ORD_STOPPED_LATE, "first", false);
    cover(coverage, "a.late", ORD_STOPPED_EARLY, "shallow", true);
    cover(coverage, "b.early", ORD_STOPPED_EARLY, "<b>|`x`\x1b\nnext line", true);
    cover(coverage, "other.op", ORD_NOT_STOPPED, "", false);
}

static void has(ord_span text, const char *part)
{
    if (!ord_span_find(text, part))
        fail_msg("no %s in %.*s", part, (int)text.length, text.text);
}

static void jobs_add_up(void **state)
{
    (void)state;
    ord_arena arena = ord_fatal_arena();
    const char *ops[] = {"b.untried", "a.fine", "a.late", "b.early", "gone.op"}, *gone = "gone";
    ord_tool tool = {.facts.lacked = {&gone, 1}};
    ord_campaign c = {.coverage = ord_coverage_create(ORD_COUNT(ops)), .sandbox.tool = &tool};
    ORD_PUSH(&arena, c.findings, (ord_finding){.op = "a.late"});
    for (size_t i = 0; i < ORD_COUNT(ops); i++)
        ord_coverage_expect(c.coverage, ops[i]);
    pid_t job = fork();
    if (!job) {
        run_job(c.coverage);
        _exit(0);
    }
    assert_int_equal(waitpid(job, NULL, 0), job);
    assert_int_equal(ord_depth_reached(c.coverage, "a.late"), ORD_STOPPED_LATE);
    assert_int_equal(ord_depth_reached(c.coverage, "never.met"), ORD_UNPARSED);
    run_job(c.coverage);

    ord_account account = ord_take_account(&c, &arena);
    assert_string_equal(ord_describe_account(&account),
                        "of 4 ops in 2 dialects, 3 were tried, 2 (50.0%) got past their generated "
                        "checks, and 1 (25.0%) were accepted. Not counted, as the target lacks "
                        "them: gone (1 op)");
    ord_span page = ord_account_as_markdown(&account);
    has(page, "| `a` | 2 | 2 | 2 (100.0%) | 1 (50.0%) | 4 | 1 |\n");
    has(page, "| `a.late` | 8 | 6 | 0 | 3 | 1 |\n");
    has(page, "| `a.late` | a hand-written check | `second` |\n");
    has(page, "| `b.early` | a generated check | `` <b>\\|`x`? `` |\n");
    has(page, "| `b.untried` | not tried |  |\n");
    has(page, "| `other.op` | 2 | 2 | 2 | 0 | 0 |\n");
    ord_buffer html = {.arena = &arena};
    ord_put_coverage(&html, &(ord_folder){&arena, .account = account});
    has(ord_buffer_span(&html), "<td>&#60;b&#62;|`x`?</td>");

    json_t *json = ord_account_as_json(&account);
    json_t *wanted =
        json_pack("{sb ss ss ss si si si si si}", "blocked_by_death", false, "op", "a.late",
                  "furthest", "hand-written-check", "blocked_by", "second", "tried", 8,
                  "past_generated_checks", 6, "accepted", 0, "diagnostics", 3, "findings", 1);
    assert_true(json_equal(json_array_get(json_object_get(json, "ops"), 1), wanted));
    json_decref(wanted);
    json_decref(json);
    ord_arena_release(&arena);
}

static void a_death_is_not_put_down_to_a_check(void **state)
{
    (void)state;
    ord_arena arena = ord_fatal_arena();
    ord_campaign c = {.coverage = ord_coverage_create(2), .sandbox.tool = &(ord_tool){0}};
    const char *ops[] = {"a.deadly", "a.picky"};
    for (size_t i = 0; i < ORD_COUNT(ops); i++) {
        ord_cover(c.coverage, (ord_attempt){ops[i], ORD_STOPPED_ELSEWHERE, ord_span_of("signal 11"),
                                            .is_death = true});
        cover(c.coverage, ops[i], ORD_STOPPED_EARLY, "shallow", true);
    }
    cover(c.coverage, "a.picky", ORD_STOPPED_EARLY, "shallow", false);
    ord_account account = ord_take_account(&c, &arena);
    ord_span page = ord_account_as_markdown(&account);
    has(page, "| `a.deadly` | a crash or a hang | `signal 11` |\n");
    has(page, "| `a.picky` | a generated check | `shallow` |\n");
    ord_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(jobs_add_up),
                                       cmocka_unit_test(a_death_is_not_put_down_to_a_check)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
