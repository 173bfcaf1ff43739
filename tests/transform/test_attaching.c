/* Attaching interfaces by name: who sees them, and when their models begin and end. */
#include "builder/fixture.h"

#include <ordeal/dialect.h>
#include <ordeal/transform.h>

/* The user data of one model. */
typedef struct life {
    unsigned begun, ended, calls;
} life;

static void construct(void *user)
{
    ((life *)user)->begun++;
}

static void destruct(void *user)
{
    life *own = user;
    assert_true(own->ended++ < own->begun);
}

static void note_call(void *user)
{
    life *own = user;
    assert_true(own->ended < own->begun);
    own->calls++;
}

static void no_effects(const ord_op *op, ord_effects *effects, void *user)
{
    (void)op;
    (void)effects;
    note_call(user);
}

static ord_applied succeed(const ord_op *op, ord_builder *rewriter, ord_transform *t, void *user)
{
    (void)op;
    (void)rewriter;
    (void)t;
    note_call(user);
    return ORD_APPLIED;
}

static ord_status attach_effects(ord_context *where, const char *op, life *own)
{
    return ord_context_attach_effects(
        where, op, &(ord_effects_model){construct, destruct, no_effects, own}, report);
}

static ord_status attach_transform(ord_context *where, const char *op, life *own)
{
    return ord_context_attach_transform(
        where, op,
        &(ord_transform_model){construct, destruct, succeed, ord_repeats_are_refused, own}, report);
}

static const ord_op_def ops[] = {{.name = "t.op"}};
static const ord_dialect_def dialect_def = {.name = "t", ORD_OPS(ops)};

static const char script[] =
    "\"transform.named_sequence\"() <{sym_name = \"__transform_main\",\n"
    "    function_type = (!transform.any_op) -> ()}> ({ ^entry(%root: !transform.any_op):\n"
    "  \"t.op\"() {id = \"op\"} : () -> ()\n"
    "  \"transform.yield\"() : () -> ()\n"
    "}) : () -> ()";

static ord_status apply(ord_module *both)
{
    ord_report_clear(report);
    return ord_script_apply((ord_script){.module = both}, both, report);
}

static bool has_effects(const ord_module *where)
{
    return ord_op_effects(find_op(where, "op"), NULL, NULL);
}

TEST(attach_names_a_defined_op)
{
    life own = {0};
    assert_int_equal(attach_effects(context, "t.op", &own), ORD_INVALID);
    assert_report("bad-call", "'t.op'", "load its dialect before you attach");
    assert_int_equal(attach_transform(context, "t.op", &own), ORD_INVALID);
    assert_report("bad-call", "'t.op'", "load its dialect before you attach");
    assert_int_equal(attach_effects(context, NULL, &own), ORD_INVALID);
    assert_report("bad-call", "an op that is defined", "load its dialect");
    assert_int_equal(own.begun, 0);
}

TEST(attach_supplies_every_method)
{
    life own = {0};
    define(&ops[0]);
    ord_effects_model effects = {construct, destruct, NULL, &own};
    assert_int_equal(ord_context_attach_effects(context, "t.op", &effects, report), ORD_INVALID);
    assert_report("bad-definition", "'t.op'", "set .get_effects");
    ord_transform_model model = {construct, destruct, NULL, ord_repeats_are_refused, &own};
    assert_int_equal(ord_context_attach_transform(context, "t.op", &model, report), ORD_INVALID);
    assert_report("bad-definition", "'t.op'", "set .apply");
    model = (ord_transform_model){construct, destruct, succeed, NULL, &own};
    assert_int_equal(ord_context_attach_transform(context, "t.op", &model, report), ORD_INVALID);
    assert_report("bad-definition", "'t.op'", "set .allows_repeated_handles");
    ord_op_def def = {.name = "t.other", .transform = &model};
    assert_int_equal(ord_context_register(context, &def, report), ORD_INVALID);
    assert_report("bad-definition", "'t.other'", "set .allows_repeated_handles");
    assert_int_equal(ord_context_attach_transform(context, "t.op", NULL, report), ORD_INVALID);
    assert_report("bad-call", "NULL", "pass one");
    assert_int_equal(own.begun, 0);
}

TEST(an_interface_shows_on_ops_that_were_made_before_it)
{
    static life own;
    define(&ops[0]);
    open_module(script);
    assert_false(has_effects(module));
    assert_int_equal(apply(module), ORD_INVALID);
    assert_report("missing-interface", "'t.op'", "attach one");

    assert_int_equal(attach_transform(context, "t.op", &own), ORD_OK);
    assert_int_equal(ord_module_verify(module, 0, report), ORD_INVALID);
    assert_report("missing-interface", "'t.op'", "memory effects");

    assert_int_equal(attach_effects(context, "t.op", &own), ORD_OK);
    assert_true(has_effects(module));
    assert_int_equal(apply(module), ORD_OK);
}

TEST(an_interface_is_invisible_in_another_context)
{
    static life own;
    ord_context *other = ord_context_create();
    const char *source = "%0 = \"arith.constant\"() {id = \"op\", value = 1} : () -> i64";
    ord_module *elsewhere = parse_in(other, source);
    open_module(source);
    assert_int_equal(attach_effects(context, "arith.constant", &own), ORD_OK);
    assert_true(has_effects(module));
    assert_false(has_effects(elsewhere));
    assert_int_equal(own.calls, 1);
    ord_module_destroy(elsewhere);
    ord_context_destroy(other);
}

TEST(a_model_ends_with_the_last_module_of_its_context)
{
    life own = {0};
    ord_context *other = ord_context_create();
    ord_context_register(other, &ops[0], report);
    attach_effects(other, "t.op", &own);
    ord_module *last = parse_in(other, script);
    ord_context_destroy(other);
    assert_true(has_effects(last));
    ord_module_destroy(last);
    assert_int_equal(own.ended, 1);
}

TEST(a_model_in_a_definition_begins_at_each_load_that_succeeds)
{
    life own = {0};
    ord_effects_model effects = {construct, destruct, no_effects, &own};
    const ord_op_def twice[] = {{.name = "t.op", .effects = &effects}, {.name = "t.op"}};
    ord_dialect_def good = {.name = "t", .ops = twice, .num_ops = 1},
                    bad = {.name = "t", ORD_OPS(twice)};
    ord_dialect *dialects[] = {ord_dialect_create(&good), ord_dialect_create(&bad)};
    ord_context *other = ord_context_create();
    assert_int_equal(ord_dialect_load(dialects[0], other, 0, report), ORD_OK);
    assert_int_equal(ord_dialect_load(dialects[0], other, 0, report), ORD_OK);
    assert_int_equal(ord_dialect_load(dialects[1], other, ORD_RELOAD, report), ORD_INVALID);
    assert_true(own.begun == 1 && own.ended == 0);
    assert_int_equal(ord_dialect_load(dialects[0], other, ORD_RELOAD, report), ORD_OK);
    assert_true(own.begun == 2 && own.ended == 1);
    ord_context_destroy(other);
    assert_int_equal(own.ended, 2);
    ord_dialect_destroy(dialects[0]);
    ord_dialect_destroy(dialects[1]);
}

enum { ATTACH_EFFECTS, ATTACH_TRANSFORM, RELOAD, NUM_STEPS, LENGTH = 4 };

/* After each step it uses a module from before the steps, and a new one. */
static void run_steps(unsigned steps)
{
    life lives[LENGTH] = {0};
    const life *current[] = {NULL, NULL};
    ord_context *where = ord_context_create();
    ord_dialect *dialect = ord_dialect_create(&dialect_def);
    assert_int_equal(ord_dialect_load(dialect, where, 0, report), ORD_OK);
    ord_module *old = parse_in(where, script);
    bool was_reloaded = false;
    for (size_t i = 0; i < LENGTH; i++, steps /= NUM_STEPS) {
        unsigned step = steps % NUM_STEPS;
        if (step == RELOAD) {
            assert_int_equal(ord_dialect_load(dialect, where, ORD_RELOAD, report), ORD_OK);
            current[0] = current[1] = NULL;
            was_reloaded = true;
        } else {
            assert_int_equal((step ? attach_transform : attach_effects)(where, "t.op", &lives[i]),
                             ORD_OK);
            current[step] = &lives[i];
        }
        for (const life *own = lives; own <= &lives[i]; own++)
            assert_int_equal(own->begun - own->ended, own == current[0] || own == current[1]);
        ord_module *fresh = parse_in(where, script);
        assert_int_equal(has_effects(fresh), current[ATTACH_EFFECTS] != NULL);
        assert_int_equal(has_effects(old), current[ATTACH_EFFECTS] && !was_reloaded);
        assert_int_equal(apply(fresh), current[0] && current[1] ? ORD_OK : ORD_INVALID);
        ord_module_destroy(fresh);
    }
    ord_module_destroy(old);
    ord_dialect_destroy(dialect);
    ord_context_destroy(where);
    for (size_t i = 0; i < LENGTH; i++)
        assert_true(lives[i].begun <= 1 && lives[i].ended == lives[i].begun);
}

TEST(construct_and_destruct_pair_up_over_any_sequence_of_steps)
{
    for (unsigned steps = 0; steps < NUM_STEPS * NUM_STEPS * NUM_STEPS * NUM_STEPS; steps++)
        run_steps(steps);
}

static void copy_effects(const ord_op *op, ord_effects *effects, void *user)
{
    ord_effects_add(effects, (ord_effect){.kind = ORD_EFFECT_READ, .value = ord_op_operand(op, 0)});
    ord_effects_add(effects, (ord_effect){.kind = ORD_EFFECT_WRITE,
                                          .resource = user,
                                          .symbol = ord_op_attr(op, "into")});
}

static void list_effect(void *list, const ord_effect *effect)
{
    static const char *const kinds[] = {"", "allocate", "free", "read", "write"};
    add_word(list, "%s:%s:%s", kinds[effect->kind], effect->resource ? effect->resource : "memory",
             effect->value    ? ord_op_name(ord_value_definer(effect->value))
             : effect->symbol ? ord_term_text(effect->symbol)
                              : "");
}

static void assert_effects(const char *id, const char *wanted)
{
    char list[LIST_SIZE] = "";
    assert_true(ord_op_effects(op_at(id), list_effect, list));
    assert_string_equal(list, wanted);
}

TEST(an_ordinary_op_tells_its_effects_in_their_order)
{
    static char disk[] = "disk";
    ord_op_def save = {.name = "t.save", .fields = ORD_FIELDS(ORD_OPERAND("from", NULL))};
    define(&save);
    ord_effects_model model = {.get_effects = copy_effects, .user = disk};
    assert_int_equal(ord_context_attach_effects(context, "t.save", &model, report), ORD_OK);
    model = (ord_effects_model){0};
    open_module("%0 = \"u.buffer\"() {id = \"buffer\"} : () -> memref<f32>\n"
                "\"t.save\"(%0) {id = \"save\", into = @log} : (memref<f32>) -> ()");
    assert_valid();
    assert_effects("save", "read:memory:u.buffer write:disk:log");
    assert_false(ord_op_effects(op_at("buffer"), list_effect, NULL));
    assert_false(ord_op_effects(NULL, list_effect, NULL));
}

static void stock_effects(const ord_op *op, ord_effects *effects, void *user)
{
    (void)user;
    ord_effects_only_reads_handles(effects, ord_op_all_operands(op));
    ord_effects_consumes_handles(effects, ord_op_all_operands(op));
    ord_effects_produces_handles(effects, ord_op_all_results(op));
    ord_effects_only_reads_payload(effects);
    ord_effects_modifies_payload(effects);
}

TEST(the_stock_declarations_give_the_effects_of_mlir)
{
    ord_effects_model model = {.get_effects = stock_effects};
    assert_int_equal(ord_context_attach_effects(context, "arith.negf", &model, report), ORD_OK);
    open_module(
        "%0 = \"u.in\"() : () -> f32\n%1 = \"arith.negf\"(%0) {id = \"op\"} : (f32) -> f32");
    assert_effects("op", "read:transform.mapping:u.in "
                         "read:transform.mapping:u.in free:transform.mapping:u.in "
                         "allocate:transform.mapping:arith.negf write:transform.mapping:arith.negf "
                         "read:transform.payload_ir: "
                         "read:transform.payload_ir: write:transform.payload_ir:");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MODULE_CASE(attach_names_a_defined_op),
        MODULE_CASE(attach_supplies_every_method),
        MODULE_CASE(an_interface_shows_on_ops_that_were_made_before_it),
        MODULE_CASE(an_interface_is_invisible_in_another_context),
        MODULE_CASE(a_model_ends_with_the_last_module_of_its_context),
        MODULE_CASE(a_model_in_a_definition_begins_at_each_load_that_succeeds),
        MODULE_CASE(construct_and_destruct_pair_up_over_any_sequence_of_steps),
        MODULE_CASE(an_ordinary_op_tells_its_effects_in_their_order),
        MODULE_CASE(the_stock_declarations_give_the_effects_of_mlir),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
