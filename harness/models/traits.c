/* Random graphs of traits. A check fails where its op has an attribute named after it. */
#include "models/model.h"
#include "oracles/oracles.h"
#include "report/codes.h"
#include "system/fatal.h"

enum { MOST_TRAITS = 7, MOST_LISTED = 3, OPS = 4 };

typedef struct graph {
    ord_tape tape;
    ord_arena arena;
    size_t count;
    /* The one past `count` is on no op. */
    ord_trait traits[MOST_TRAITS + 1];
    const ord_trait *lists[MOST_TRAITS][MOST_LISTED + 1], *declared[MOST_TRAITS + 2];
    bool needs[MOST_TRAITS + 1][MOST_TRAITS + 1];
    ord_op_def def;
} graph;

static const char *const labels[] = {"t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7", "own"};

static void run(ord_check *check, const ord_op *op, const char *when)
{
    const char *label = ord_check_data(check) ? ord_check_data(check) : "own";
    const char *flag = ord_check_say(check, "%s_%s", label, when);
    if (ord_op_find_attr(op, flag))
        ord_check_fail(check, op, flag, label, "a pass", "a failure");
}

static void before(ord_check *check, const ord_op *op)
{
    run(check, op, "before");
}

static void after(ord_check *check, const ord_op *op)
{
    run(check, op, "after");
}

static void whole(ord_check *check, const ord_op *op)
{
    run(check, op, "whole");
}

static void resume(ord_check *check, const ord_op *op, const ord_op *other, const void *data)
{
    (void)other;
    (void)data;
    run(check, op, "before");
}

/* Waits for the next op, and so for the end of the walk. */
static void before_later(ord_check *check, const ord_op *op)
{
    if (ord_op_next(op))
        ord_check_once_verified(check, ord_op_next(op), resume, NULL);
}

/* Waits for both neighbours, which wait for it in turn. */
static void before_both(ord_check *check, const ord_op *op)
{
    before_later(check, op);
    if (op->previous)
        ord_check_once_verified(check, op->previous, resume, NULL);
}

static void before_asking(ord_check *check, const ord_op *op)
{
    if (!ord_op_next(op) || ord_check_structure_of(check, ord_op_next(op)))
        run(check, op, "before");
}

static size_t draw(graph *g, size_t bound)
{
    return ord_tape_below(&g->tape, bound);
}

static void draw_checks(graph *g, ord_check_def checks[2], bool is_structural)
{
    static ord_check_fn *const befores[] = {NULL,         before,        before,     before,
                                            before_later, before_asking, before_both};
    ord_check_fn *first = is_structural ? before : befores[draw(g, ORD_COUNT(befores))];
    size_t at = draw(g, 2);
    if (first)
        checks[at] = (ord_check_def){ORD_BEFORE_NESTED, first};
    if (!draw(g, 2))
        checks[!at] = (ord_check_def){ORD_AFTER_NESTED, after};
}

static void draw_trait(graph *g, size_t at)
{
    ord_trait *trait = &g->traits[at];
    trait->structural = draw(g, 6) == 5;
    trait->whole_graph = draw(g, 6) == 5 ? whole : NULL;
    draw_checks(g, trait->checks, trait->structural);
    size_t listed = draw(g, MOST_LISTED + 2);
    trait->dependent_traits = listed ? g->lists[at] : NULL;
    for (size_t i = 0, count = 0; i + 1 < listed; i++) {
        /* Mostly an earlier one, or few graphs would register. */
        bool is_any = draw(g, 16) == 15;
        if (!is_any && !at)
            continue;
        size_t other = draw(g, is_any ? g->count + 1 : at);
        g->lists[at][count++] = &g->traits[other];
        g->needs[at][other] = true;
    }
}

static void draw_graph(graph *g)
{
    static const ord_field fields[] = {ORD_REGION("body", ORD_AT_MOST_ONE_BLOCK), {0}};
    g->count = draw(g, MOST_TRAITS + 1);
    for (size_t i = 0; i <= g->count; i++)
        g->traits[i] = (ord_trait){.name = labels[i], .data = labels[i]};
    for (size_t i = 0; i < g->count; i++) {
        draw_trait(g, i);
        g->declared[i] = &g->traits[i];
    }
    g->declared[g->count] = &ord_trait_isolated;
    g->def = (ord_op_def){.name = "t.op", .fields = fields, .traits = g->declared};
    draw_checks(g, g->def.checks, false);
}

/* ---- The model: docs/reference/verifier.md, rule by rule ---- */

static bool has_group(const ord_trait *trait, ord_group group)
{
    return trait->checks[0].group == group || trait->checks[1].group == group;
}

/* The step of its first check, or 0 if it has none. */
static int first_step(const ord_trait *trait)
{
    return has_group(trait, ORD_BEFORE_NESTED)  ? (trait->structural ? 1 : 2)
           : has_group(trait, ORD_AFTER_NESTED) ? 5
           : trait->whole_graph                 ? 7
                                                : 0;
}

static bool reaches(const graph *g, size_t from, size_t to, size_t steps)
{
    for (size_t via = 0; steps && via <= g->count; via++)
        if (g->needs[from][via] && (via == to || reaches(g, via, to, steps - 1)))
            return true;
    return false;
}

static bool may_depend(const graph *g, size_t at, size_t on)
{
    const ord_trait *trait = &g->traits[at], *needed = &g->traits[on];
    bool is_only_structural =
        needed->structural && !has_group(needed, ORD_AFTER_NESTED) && !needed->whole_graph;
    return on != at && on != g->count &&
           (!first_step(trait) || first_step(needed) <= first_step(trait)) &&
           (on < at || (is_only_structural && !trait->structural));
}

static bool should_register(const graph *g)
{
    for (size_t at = 0; at < g->count; at++)
        for (size_t on = 0; on <= g->count; on++)
            if (reaches(g, at, on, g->count) && !may_depend(g, at, on))
                return false;
    return true;
}

/* ---- Modules ---- */

static void write_op(graph *g, ord_buffer *text, size_t depth)
{
    static const char *const times[] = {"before", "after", "whole"};
    size_t shape = draw(g, 8);
    ord_buffer_put(text, shape == 7 ? "\"t.op\"()" : "\"t.op\"() ({\n");
    for (size_t count = shape < 7 && depth < 2 ? shape / 3 : 0; count; count--) {
        write_op(g, text, depth + 1);
        ord_buffer_put(text, count == 1 && shape != 3 ? "\"u.end\"() : () -> ()\n" : "");
    }
    ord_buffer_put(text, shape == 7 ? " {" : "}) {");
    size_t label = draw(g, ORD_COUNT(labels));
    for (size_t count = draw(g, 4), i = 0; i < count; i++)
        ord_buffer_format(text, "%s%s_%s", i ? ", " : "", labels[(label + i) % ORD_COUNT(labels)],
                          times[draw(g, ORD_COUNT(times))]);
    ord_buffer_put(text, "} : () -> ()\n");
}

static void judge_module(graph *g, const ord_context *context, const ord_order_rules *rules,
                         ord_model_tally *tally)
{
    ord_buffer text = {.arena = &g->arena};
    for (size_t count = 1 + draw(g, OPS); count; count--)
        write_op(g, &text, 0);
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ORD_MODEL_EXPECT(ord_module_parse(context, (ord_source){text.items, text.count, 1}, report,
                                      &module) == ORD_OK,
                     report, "a module does not parse");
    ord_trace trace = {.arena = &g->arena, .with_reads = true};
    ord_verdict verdict = {0};
    tally->verdicts++;
    tally->refused_modules += ord_module_verify_traced(module, 0, report, &trace) != ORD_OK;
    ORD_MODEL_EXPECT(ord_judge_order(&g->arena, rules, module, &trace, report, &verdict), report,
                     "%s, in:\n%s", verdict.detail, ord_buffer_text(&text));
    ord_module_destroy(module);
    ord_report_destroy(report);
}

void ord_model_traits(const uint8_t *data, size_t size, ord_model_tally *tally)
{
    enum { MOST_MODULES = 8 };
    graph g = {.tape = {data, size}, .arena = ord_fatal_arena()};
    draw_graph(&g);
    ord_context *context = ord_context_create();
    ord_report *report = ord_fatal_report();
    ORD_MODEL_EXPECT(context, NULL, "there is no context");
    bool is_taken = ord_context_register(context, &g.def, report) == ORD_OK;
    ORD_MODEL_EXPECT(should_register(&g) ? is_taken
                                         : ord_report_says(report, ORD_E_TRAIT_ORDER, "trait 't"),
                     report, "a graph of traits was %s", is_taken ? "registered" : "refused");
    ORD_MODEL_EXPECT(!ord_context_find(context, ord_span_of("t.op")) == !is_taken, NULL,
                     "a refused op is defined");
    ++*(is_taken ? &tally->loads : &tally->refused_loads);
    const ord_order_rules *rules = is_taken ? ord_order_rules_create(&g.arena, context) : NULL;
    for (int i = 0; rules && i < MOST_MODULES && (!i || g.tape.size); i++)
        judge_module(&g, context, rules, tally);
    ord_report_destroy(report);
    ord_context_destroy(context);
    ord_arena_release(&g.arena);
}
