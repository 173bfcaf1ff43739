/* Whatever is done to a text, the parser stays inside it, and either explains a refusal or gives
 * a module whose printed form is a fixed point. */
#include "support/map.h"
#include "system/fatal.h"
#include "system/files.h"
#include "text/lexer.h"
#include "text/print.h"
#include "text/split.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct fixture {
    ord_arena arena;
    ord_context *context;
    ord_report *report;
    ORD_VEC(ord_span) modules;
    size_t accepted, refused;
} fixture;

static int set_up(void **state)
{
    fixture *f = *state = calloc(1, sizeof *f);
    assert_non_null(f);
    *f = (fixture){ord_fatal_arena(), .context = ord_context_create(), ord_fatal_report()};
    ord_splitter splitter = {0};
    assert_null(ord_read_file(&f->arena, "tests/text/spellings.mlir", &splitter.rest));
    for (ord_source module; ord_split_next(&splitter, &module);)
        if (module.length)
            ORD_PUSH(&f->arena, f->modules, (ord_span){module.text, module.length});
    return 0;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    ord_report_destroy(f->report);
    ord_context_destroy(f->context);
    ord_arena_release(&f->arena);
    free(f);
    return 0;
}

/* NULL if it is refused. The copy has no byte to spare, so that ASan sees any read past its end. */
static const char *reprint(fixture *f, ord_arena *arena, ord_span text)
{
    char *exact = malloc(text.length);
    assert_non_null(exact);
    memcpy(exact, text.text, text.length);
    ord_module *module;
    ord_report_clear(f->report);
    ord_status status =
        ord_module_parse(f->context, (ord_source){exact, text.length, 1}, f->report, &module);
    free(exact);
    assert_int_equal(status == ORD_OK, ord_report_num_diagnostics(f->report) == 0);
    if (!module)
        return NULL;
    ord_buffer printed = {.arena = arena};
    ord_module_append(&printed, module);
    ord_module_destroy(module);
    return ord_buffer_text(&printed);
}

static void check(fixture *f, ord_span text)
{
    ord_arena arena = ord_fatal_arena();
    const char *once = reprint(f, &arena, text);
    if (once) {
        const char *twice = reprint(f, &arena, ord_span_of(once));
        if (!twice)
            fail_msg("%s\n%s", once, ord_report_diagnostic(f->report, 0)->message);
        assert_string_equal(once, twice);
    }
    ++*(once ? &f->accepted : &f->refused);
    ord_arena_release(&arena);
}

static void cut_anywhere(void **state)
{
    fixture *f = *state;
    for (size_t i = 0; i < f->modules.count; i++)
        for (size_t length = 1; length <= f->modules.items[i].length; length++)
            check(f, (ord_span){f->modules.items[i].text, length});
    assert_true(f->accepted >= f->modules.count && f->refused > 1000);
}

static ord_span token_at(ord_span text, uint64_t draw)
{
    ord_lexer lexer = ord_lexer_start((ord_source){text.text, text.length, 1});
    while (lexer.cursor <= text.text + draw % text.length)
        ord_lexer_next(&lexer);
    return lexer.token.span;
}

static void replace_tokens(void **state)
{
    enum { TRIALS = 20000 };
    fixture *f = *state;
    ord_buffer edited = {.arena = &f->arena};
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        uint64_t draws[4];
        for (size_t i = 0; i < ORD_COUNT(draws); i++)
            draws[i] = ord_hash(&trial, sizeof trial, i);
        ord_span text = f->modules.items[draws[0] % f->modules.count];
        ord_span old = token_at(text, draws[1]);
        ord_span other = token_at(f->modules.items[draws[2] % f->modules.count], draws[3]);
        size_t start = (size_t)(old.text - text.text), end = start + old.length;
        edited.count = 0;
        ord_buffer_add(&edited, text.text, start);
        ord_buffer_add(&edited, other.text, other.length);
        ord_buffer_add(&edited, text.text + end, text.length - end);
        check(f, ord_buffer_span(&edited));
    }
    assert_true(f->accepted > TRIALS / 50 && f->refused > TRIALS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(cut_anywhere, set_up, tear_down),
        cmocka_unit_test_setup_teardown(replace_tokens, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
