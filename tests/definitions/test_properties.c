/* Properties of random dialects, and seeded runs of the models that libFuzzer drives. */
#include "verify/fixture.h"

#include "core/mutate.h"
#include "definitions/draft.h"
#include "models/model.h"
#include "system/fatal.h"

static const char *const subject[] = {"d"};

static ord_context *context_with(ord_dialect *dialect)
{
    ord_context *made = ord_context_create();
    assert_int_equal(ord_dialect_load(dialect, made, 0, report), ORD_OK);
    ord_dialect_destroy(dialect);
    return made;
}

static bool accepts(const ord_context *in, ord_span text)
{
    ord_module *module;
    ord_report_clear(report);
    ord_module_parse(in, (ord_source){text.text, text.length, 1}, report, &module);
    bool is_valid = module && ord_module_verify(module, 0, report) == ORD_OK;
    ord_module_destroy(module);
    return is_valid;
}

static bool has_reported(const char *code)
{
    for (size_t i = 0; i < ord_report_num_diagnostics(report); i++)
        if (strcmp(ord_report_diagnostic(report, i)->code, code) == 0)
            return true;
    return false;
}

typedef void judge_fn(const ord_context *made_in, const ord_context *other, ord_arena *arena,
                      ord_span text);

static size_t valid, invalid;

/* Generated modules, which must be valid, and mutants of each. */
static void judge_modules(const ord_context *in, const ord_context *other, ord_arena *arena,
                          uint64_t seed, judge_fn *judge)
{
    ord_buffer parent = {.arena = arena}, mutant = {.arena = arena};
    for (uint64_t i = 0; i < 40; i++) {
        ord_request request = {in, .random = ord_random_for(seed, i), .subject = {subject, 1}};
        if (i % 10 == 0 && ord_generate(&request, &parent) != ORD_MUTANT_MADE)
            return;
        request.parent = ord_buffer_span(&parent);
        if (i % 10 == 0 && !accepts(in, request.parent))
            fail_msg("a generated module is invalid:\n%s", ord_buffer_text(&parent));
        if (ord_mutate(&request, &mutant) != ORD_MUTANT_MADE)
            continue;
        ++*(accepts(in, ord_buffer_span(&mutant)) ? &valid : &invalid);
        judge(in, other, arena, ord_buffer_span(&mutant));
    }
}

typedef ord_context *twin_fn(const ord_context *first, ord_draft *twin);

static void judge_dialects(ord_draft_style style, twin_fn *make_twin, judge_fn *judge)
{
    valid = invalid = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        ord_arena arena = ord_fatal_arena();
        ord_random random = ord_random_for(seed, 0), again = random;
        ord_context *first =
            context_with(ord_dialect_create(&ord_draft_dialect(&arena, &random, "d", style)->def));
        ord_context *twin =
            make_twin ? make_twin(first, ord_draft_dialect(&arena, &again, "d", style)) : NULL;
        judge_modules(first, twin, &arena, seed, judge);
        ord_context_destroy(twin);
        ord_context_destroy(first);
        ord_arena_release(&arena);
    }
    assert_true(valid > 300 && invalid > 800);
}

static void holds_claim(const ord_context *in, const ord_context *other, ord_arena *arena,
                        ord_span text)
{
    (void)other;
    ord_claim claim = ord_claim_read(arena, (ord_source){text.text, text.length, 1});
    bool holds = accepts(in, text) || claim.kind != ORD_CLAIM_VALID;
    for (size_t i = 0; i < claim.faults.count; i++)
        holds &= has_reported(claim.faults.items[i].code);
    if (!holds)
        fail_msg("the claim does not hold:\n%.*s", (int)text.length, text.text);
}

static void gets_one_verdict(const ord_context *in, const ord_context *other, ord_arena *arena,
                             ord_span text)
{
    (void)arena;
    if (accepts(in, text) != accepts(other, text))
        fail_msg("the verdicts differ on:\n%.*s", (int)text.length, text.text);
}

TEST(generated_ops_verify_and_each_fault_gives_its_diagnostic)
{
    judge_dialects(ORD_DRAFT_PLAIN, NULL, holds_claim);
    judge_dialects(ORD_DRAFT_RICH, NULL, holds_claim);
}

static ord_context *through_irdl(const ord_context *first, ord_draft *twin)
{
    ord_buffer text = {.arena = twin->arena};
    ord_module *module;
    ord_dialect *dialect;
    assert_int_equal(ord_context_print_irdl(first, ORD_NAMES("d"), ord_buffer_write, &text),
                     ORD_OK);
    assert_null(strstr(ord_buffer_text(&text), "not expressed"));
    assert_int_equal(
        ord_module_parse(context, (ord_source){text.items, text.count, 1}, report, &module),
        ORD_OK);
    assert_int_equal(ord_dialect_from_irdl(module, NULL, report, &dialect), ORD_OK);
    ord_module_destroy(module);
    return context_with(dialect);
}

TEST(a_dialect_printed_as_irdl_accepts_the_same_ops)
{
    judge_dialects(ORD_DRAFT_PLAIN, through_irdl, gets_one_verdict);
}

static size_t swaps;

/* The first alternative that matches decides what is bound, so the order does count where one that
 * binds may match the same as another. In a draft, `is` names only builtin terms. */
static bool may_overlap(const ord_constraint *const *options)
{
    for (const ord_constraint *const *binds = options; *binds; binds++) {
        if (!(*binds)->variable && !(*binds)->parameters)
            continue;
        const char *base = (*binds)->base;
        for (const ord_constraint *const *other = options; *other; other++)
            if (*other != *binds &&
                ((*other)->is ? !(*binds)->parameters : strcmp((*other)->base, base) == 0))
                return true;
    }
    return false;
}

/* A draft's lists are in its arena. */
static ord_context *with_choices_rotated(const ord_context *first, ord_draft *twin)
{
    (void)first;
    for (size_t i = 0; i < twin->def.num_ops; i++)
        for (const ord_field *field = twin->ops[i].fields; field && field->name; field++) {
            const ord_constraint **options =
                field->constraint ? (const ord_constraint **)field->constraint->any_of : NULL;
            if (!options || may_overlap(options))
                continue;
            for (size_t k = 0; options[k + 1]; k++, swaps++) {
                const ord_constraint *front = options[k];
                options[k] = options[k + 1];
                options[k + 1] = front;
            }
        }
    return context_with(ord_dialect_create(&twin->def));
}

TEST(the_order_of_disjoint_alternatives_changes_no_verdict)
{
    judge_dialects(ORD_DRAFT_PLAIN, with_choices_rotated, gets_one_verdict);
    assert_true(swaps > 30);
}

TEST(each_fault_of_a_definition_is_refused_with_its_field_and_fix)
{
    for (size_t i = 0; i < 8 * ord_num_draft_mutators(); i++) {
        const ord_draft_mutator *mutator = ord_draft_mutator_at(i / 8);
        ord_arena arena = ord_fatal_arena();
        ord_random random = ord_random_for(i, 0);
        ord_draft *draft =
            ord_draft_dialect(&arena, &random, "d", i % 2 ? ORD_DRAFT_PLAIN : ORD_DRAFT_RICH);
        ord_break_draft(draft, mutator);
        ord_dialect *dialect = ord_dialect_create(&draft->def);
        ord_report_clear(report);
        assert_int_equal(ord_dialect_load(dialect, context, 0, report), ORD_INVALID);
        const char *message = ord_report_diagnostic(report, 0)->message;
        if (!ord_report_says(report, mutator->code, mutator->words) || !strstr(message, "; "))
            fail_msg("%s gave: %s", mutator->name, message);
        ord_dialect_destroy(dialect);
        ord_arena_release(&arena);
    }
}

static ord_model_tally run_model(void (*model)(const uint8_t *, size_t, ord_model_tally *),
                                 uint64_t runs)
{
    ord_model_tally tally = {0};
    for (uint64_t seed = 0; seed < runs; seed++) {
        uint8_t tape[600];
        ord_random random = ord_random_for(seed, 1);
        for (size_t i = 0; i < sizeof tape; i++)
            tape[i] = (uint8_t)ord_random_below(&random, 256);
        model(tape, sizeof tape, &tally);
    }
    return tally;
}

TEST(any_sequence_of_calls_matches_the_model)
{
    ord_model_tally t = run_model(ord_model_lifecycle, 100);
    assert_true(t.loads > 50 && t.refused_loads > 20 && t.reloads > 20 && t.attachments > 20);
    assert_true(t.builds > 20 && t.verdicts > 20 && t.refused_modules > 0);
}

TEST(any_pattern_matches_as_the_model_does)
{
    ord_model_tally t = run_model(ord_model_patterns, 300);
    assert_true(t.loads > 100 && t.refused_loads > 10);
    assert_true(t.refused_modules > 100 && t.verdicts > t.refused_modules);
}

TEST(any_effects_are_judged_and_any_script_leaves_valid_ir)
{
    ord_model_tally t = run_model(ord_model_transforms, 150);
    assert_true(t.refused_modules > 50 && t.verdicts > t.refused_modules && t.rewrites > 10);
}

TEST(any_graph_of_traits_keeps_the_order)
{
    ord_model_tally t = run_model(ord_model_traits, 500);
    assert_true(t.loads > 100 && t.refused_loads > 50);
    assert_true(t.refused_modules > 100 && t.verdicts > t.refused_modules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(generated_ops_verify_and_each_fault_gives_its_diagnostic),
        CASE(a_dialect_printed_as_irdl_accepts_the_same_ops),
        CASE(the_order_of_disjoint_alternatives_changes_no_verdict),
        CASE(each_fault_of_a_definition_is_refused_with_its_field_and_fix),
        CASE(any_sequence_of_calls_matches_the_model),
        CASE(any_pattern_matches_as_the_model_does),
        CASE(any_effects_are_judged_and_any_script_leaves_valid_ir),
        CASE(any_graph_of_traits_keeps_the_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
