/* The generator makes every op, and each variant of a mutator breaks a generated op as it claims.
 */
#include "core/mutation.h"
#include "oracles/oracles.h"
#include "report/report.h"
#include "system/fatal.h"

#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

enum { PARENTS = 1200, MUTANTS_WANTED = 3 };

/* One variant of one mutator, on ops of one name. */
typedef struct row {
    const char *op, *key;
    const ord_mutator *mutator;
    size_t variant, made, last_parent;
} row;

typedef struct trial {
    ord_arena arena;
    ord_request request;
    size_t parent;
    ord_map by_key, ops;
    ORD_VEC(row *) rows;
} trial;

static void note_site(void *user, const ord_op *op, const ord_mutator *mutator)
{
    trial *t = user;
    *ord_map_at(&t->ops, ord_term_span(op->name)) = t;
    for (size_t variant = mutator->variants ? mutator->variants(op) : 0; variant; variant--) {
        char key[128];
        snprintf(key, sizeof key, "%s #%zu on %s", mutator->name, variant, op->name->text);
        void **entry = ord_map_at(&t->by_key, ord_span_of(key));
        if (!*entry) {
            row *added = *entry = ORD_NEW(&t->arena, row, 1);
            *added = (row){op->info->def->name, ord_format(&t->arena, "%s", key), mutator,
                           .variant = variant};
            ORD_PUSH(&t->arena, t->rows, added);
        }
        ((row *)*entry)->last_parent = t->parent;
    }
}

static void judge(trial *t, const ord_buffer *text)
{
    ord_source source = {text->items, text->count, 1};
    ord_report report = {0};
    ord_module *module;
    assert_int_equal(ord_module_parse(t->request.context, source, &report, &module), ORD_OK);
    ord_module_verify(module, 0, &report);
    ord_claim claim = ord_claim_read(&t->arena, source);
    ord_verdict verdict = {0};
    if (!ord_judge_claim(&t->arena, &claim, &report, &verdict))
        fail_msg("%s\n%.*s", verdict.detail, (int)text->count, text->items);
    ord_module_destroy(module);
    ord_arena_release(&report.arena);
}

static void try_rows(trial *t, ord_buffer *mutant)
{
    for (size_t i = 0; i < t->rows.count; i++) {
        row *r = t->rows.items[i];
        if (r->last_parent != t->parent || r->made == MUTANTS_WANTED)
            continue;
        ord_request request = t->request;
        request.op_name = r->op;
        request.mutator = r->mutator;
        request.variant = r->variant;
        if (ord_mutate(&request, mutant) == ORD_MUTANT_MADE) {
            judge(t, mutant);
            r->made++;
        }
    }
}

static void every_row_breaks_a_generated_op(void **state)
{
    (void)state;
    static const char *const dialects[] = {"func", "cf", "arith", "scf", "memref", "transform"};
    ord_context *context = ord_context_create();
    ord_dialect *careless = ord_dialect_create(ord_this_plugin.dialect); /* careless.c */
    ord_report report = {0};
    assert_int_equal(ord_dialect_load(careless, context, 0, &report), ORD_OK);
    ord_arena_release(&report.arena);
    ord_dialect_destroy(careless);
    trial t = {.arena = ord_fatal_arena()};
    t.by_key = t.ops = (ord_map){.arena = &t.arena, .copy_keys = true};
    ord_buffer parent = {.arena = &t.arena}, mutant = {.arena = &t.arena};
    for (; t.parent < PARENTS; t.parent++) {
        t.request = (ord_request){context, .random = ord_random_for(0, t.parent),
                                  .subject = {&dialects[t.parent % ORD_COUNT(dialects)], 1}};
        assert_int_equal(ord_generate(&t.request, &parent), ORD_MUTANT_MADE);
        judge(&t, &parent);
        t.request.parent = ord_buffer_span(&parent);
        t.request.subject.count = 0;
        ord_each_site(&t.request, note_site, &t);
        try_rows(&t, &mutant);
    }
    for (size_t i = 0; i < context->ops.count; i++) {
        const char *name = context->ops.items[i]->def->name;
        if (ord_subject_has((ord_subject){dialects, ORD_COUNT(dialects)}, name) &&
            !ord_map_get(&t.ops, ord_span_of(name)))
            fail_msg("no valid module has %s", name);
    }
    assert_true(t.rows.count);
    for (size_t i = 0; i < t.rows.count; i++)
        if (!t.rows.items[i]->made)
            fail_msg("no mutant came of %s", t.rows.items[i]->key);
    ord_arena_release(&t.arena);
    ord_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_row_breaks_a_generated_op)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
