/* Random patterns, as the invariant of a user's op, on random graphs. */
#include "models/model.h"
#include "report/codes.h"
#include "system/fatal.h"

#include <ordeal/pattern.h>

enum { NODES = 6, MOST_INPUTS = 40, MOST_PARTS = 3, NONE = NODES };

typedef struct sample {
    ord_tape tape;
    ord_arena arena;
    bool is_faulty; /* The pattern is, and must be refused. */
    unsigned bound;
    struct {
        size_t class, num_inputs, inputs[MOST_INPUTS];
    } nodes[NODES];
    size_t slots[ORD_PATTERN_SLOTS];
} sample;

static const char *const classes[][2] = {{"u.a"}, {"u.b"}};
static const ord_node_family families[] = {{.name = "an a", .ops = classes[0]},
                                           {.name = "a b", .ops = classes[1]}};

static size_t draw(sample *s, size_t bound)
{
    return ord_tape_below(&s->tape, bound);
}

/* ---- Patterns ---- */

static const ord_pattern *chain_of(sample *s, ord_pattern_kind kind, size_t length)
{
    ord_pattern *pattern = ORD_NEW(&s->arena, ord_pattern, 1);
    const ord_pattern **parts = ORD_NEW(&s->arena, const ord_pattern *, 2);
    parts[0] = length ? chain_of(s, kind, length - 1) : NULL;
    *pattern = (ord_pattern){.kind = length ? kind : ORD_PATTERN_ANY, .parts = parts};
    return pattern;
}

static const ord_pattern *draw_faulty(sample *s)
{
    static const ord_node_family nameless = {.ops = classes[0]};
    static const ord_pattern *const no_parts[] = {NULL};
    static const ord_pattern faulty[] = {{.kind = ORD_PATTERN_BIND, .index = ORD_PATTERN_SLOTS},
                                         {.kind = ORD_PATTERN_SAME, .index = ORD_PATTERN_SLOTS - 1},
                                         {.kind = ORD_PATTERN_CLASS, .family = &nameless},
                                         {.kind = ORD_PATTERN_AT_INPUT},
                                         {.kind = ORD_PATTERN_ALL, .parts = no_parts}};
    size_t at = draw(s, ORD_COUNT(faulty) + 2);
    s->is_faulty = true;
    return at < ORD_COUNT(faulty) ? &faulty[at]
           : at % 2               ? chain_of(s, ORD_PATTERN_AT_INPUT, ORD_MAX_PATTERN_DEPTH + 1)
                                  : chain_of(s, ORD_PATTERN_ALL, 200);
}

static const ord_pattern *draw_pattern(sample *s, size_t depth)
{
    if (draw(s, 32) == 31)
        return draw_faulty(s);
    ord_pattern *p = ORD_NEW(&s->arena, ord_pattern, 1);
    p->kind =
        depth ? (ord_pattern_kind)draw(s, depth < 4 ? ORD_PATTERN_ALL + 1 : ORD_PATTERN_AT_INPUT)
              : ORD_PATTERN_ALL;
    p->index = draw(s, 2);
    p->least = draw(s, 3);
    p->most = draw(s, 4) ? p->least + draw(s, 3) : SIZE_MAX;
    p->family = p->kind == ORD_PATTERN_CLASS || draw(s, 2) ? &families[draw(s, 2)] : NULL;
    if (p->kind == ORD_PATTERN_SAME && !(s->bound >> p->index & 1))
        p->kind = ORD_PATTERN_BIND;
    s->bound |= (unsigned)(p->kind == ORD_PATTERN_BIND) << p->index;
    size_t count =
        p->kind == ORD_PATTERN_ALL ? 1 + draw(s, MOST_PARTS) : p->kind > ORD_PATTERN_OUTPUTS;
    const ord_pattern **parts = ORD_NEW(&s->arena, const ord_pattern *, count + 1);
    for (size_t i = 0; i < count; i++)
        parts[i] = draw_pattern(s, depth + 1);
    p->parts = parts;
    return p;
}

/* ---- The model: <ordeal/pattern.h>, on arrays ---- */

static bool is_in(const sample *s, size_t node, const ord_node_family *family)
{
    return !family || family == &families[s->nodes[node].class];
}

static bool holds(sample *s, const ord_pattern *p, size_t node);

static bool holds_at_input(sample *s, const ord_pattern *p, size_t node, size_t index)
{
    return index < s->nodes[node].num_inputs && s->nodes[node].inputs[index] != NONE &&
           holds(s, p->parts[0], s->nodes[node].inputs[index]);
}

static bool holds_of_outputs(sample *s, const ord_pattern *p, size_t node)
{
    size_t count = 0, last = NONE;
    for (size_t user = 0; user < NODES; user++)
        for (size_t i = 0; i < s->nodes[user].num_inputs; i++)
            if (s->nodes[user].inputs[i] == node && is_in(s, user, p->family)) {
                count++;
                last = user;
            }
    return p->kind == ORD_PATTERN_OUTPUTS ? p->least <= count && count <= p->most
                                          : count == 1 && holds(s, p->parts[0], last);
}

static bool holds(sample *s, const ord_pattern *p, size_t node)
{
    size_t num_inputs = s->nodes[node].num_inputs, at = 0;
    switch (p->kind) {
    case ORD_PATTERN_ANY:
        return true;
    case ORD_PATTERN_BIND:
        s->slots[p->index] = node;
        return true;
    case ORD_PATTERN_SAME:
        return s->slots[p->index] == node;
    case ORD_PATTERN_CLASS:
        return is_in(s, node, p->family);
    case ORD_PATTERN_INPUTS:
        return p->least <= num_inputs && num_inputs <= p->most;
    case ORD_PATTERN_AT_INPUT:
        return holds_at_input(s, p, node, p->index);
    case ORD_PATTERN_AT_SOME_INPUT:
        for (at = p->index; at < num_inputs && !holds_at_input(s, p, node, at);)
            at++;
        return at < num_inputs;
    case ORD_PATTERN_ALL:
        while (p->parts[at] && holds(s, p->parts[at], node))
            at++;
        return !p->parts[at];
    default:
        return holds_of_outputs(s, p, node);
    }
}

/* ---- Graphs ---- */

/* Node N is on line N + 3. An input that is no node is the block's argument. */
static ord_source draw_graph(sample *s)
{
    ord_buffer text = {.arena = &s->arena};
    ord_buffer_format(&text, "\"t.graph\"() ({\n^entry(%%%d: i1):\n", NONE);
    for (size_t node = 0; node < NODES; node++) {
        size_t count = s->nodes[node].num_inputs = draw(s, 16) == 15 ? MOST_INPUTS : draw(s, 4);
        s->nodes[node].class = draw(s, 2);
        ord_buffer_format(&text, "%%%zu = \"%s\"(", node, classes[s->nodes[node].class][0]);
        for (size_t i = 0; i < count; i++) {
            s->nodes[node].inputs[i] = i < 4 ? draw(s, NODES + 1) : s->nodes[node].inputs[0];
            ord_buffer_format(&text, "%s%%%zu", i ? ", " : "", s->nodes[node].inputs[i]);
        }
        ord_buffer_put(&text, ") : (");
        for (size_t i = 0; i < count; i++)
            ord_buffer_put(&text, i ? ", i1" : "i1");
        ord_buffer_put(&text, ") -> i1\n");
    }
    ord_buffer_put(&text, "}) : () -> ()\n");
    return (ord_source){ord_buffer_text(&text), text.count, 1};
}

static void count_bytes(void *user, const char *bytes, size_t length)
{
    (void)bytes;
    *(size_t *)user += length;
}

static void judge_graph(sample *s, const ord_context *context, const ord_pattern *pattern,
                        ord_model_tally *tally)
{
    ord_source source = draw_graph(s);
    ord_report *report = ord_fatal_report();
    ord_module *module;
    ORD_MODEL_EXPECT(ord_module_parse(context, source, report, &module) == ORD_OK, report,
                     "a graph does not parse");
    tally->verdicts++;
    tally->refused_modules += ord_module_verify(module, 0, report) != ORD_OK;
    ord_graph *graph = ord_graph_create(module->root->regions[0]->first->first);
    ord_match *match = ord_match_create();
    ORD_MODEL_EXPECT(graph && match && !ord_graph_node(graph, NODES), NULL, "there is no graph");
    size_t failures = 0;
    for (size_t node = 0; node < NODES; node++) {
        bool is_due = !holds(s, pattern, node);
        const ord_diagnostic *next = ord_report_diagnostic(report, failures);
        bool is_reported = next && next->at.line == node + 3;
        bool fails = ord_pattern_match(pattern, ord_graph_node(graph, node), match) != ORD_YES;
        size_t printed = 0;
        ord_match_print(match, count_bytes, &printed);
        ORD_MODEL_EXPECT(is_reported == is_due && fails == is_due && !printed == !is_due, report,
                         "the pattern should %s at node %zu of:\n%s", is_due ? "fail" : "hold",
                         node, source.text);
        failures += is_due;
    }
    ORD_MODEL_EXPECT(failures == ord_report_num_diagnostics(report), report, "more is reported");
    ord_match_destroy(match);
    ord_graph_destroy(graph);
    ord_module_destroy(module);
    ord_report_destroy(report);
}

void ord_model_patterns(const uint8_t *data, size_t size, ord_model_tally *tally)
{
    enum { MOST_GRAPHS = 4 };
    sample s = {.tape = {data, size}, .arena = ord_fatal_arena()};
    const ord_invariant rows[] = {{.name = "drawn", .pattern = draw_pattern(&s, 0)}};
    const ord_op_def def = {.name = "t.graph",
                            .fields = ORD_FIELDS(ORD_REGION("body", ORD_ONE_BLOCK)),
                            .traits = ORD_TRAITS(&ord_trait_isolated, &ord_trait_graph_regions,
                                                 ORD_TRAIT_INVARIANTS(rows))};
    ord_context *context = ord_context_create();
    ord_report *report = ord_fatal_report();
    ORD_MODEL_EXPECT(context, NULL, "there is no context");
    bool is_taken = ord_context_register(context, &def, report) == ORD_OK;
    ORD_MODEL_EXPECT(s.is_faulty ? ord_report_says(report, ORD_E_BAD_DEFINITION, "a pattern")
                                 : is_taken,
                     report, "a pattern was %s", is_taken ? "registered" : "refused");
    ++*(is_taken ? &tally->loads : &tally->refused_loads);
    for (int i = 0; is_taken && i < MOST_GRAPHS && (!i || s.tape.size); i++)
        judge_graph(&s, context, rows[0].pattern, tally);
    ord_report_destroy(report);
    ord_context_destroy(context);
    ord_arena_release(&s.arena);
}
