/* The lines of -XX:+PrintIdeal, among whatever else a VM writes:
 *
 *     24  Return  === 5 6 7 8 9 returns 23  [[ 0 ]] spec
 */
#include "ideal/ideal.h"
#include "import/draft.h"
#include "text/lexer.h"

typedef struct log_reader {
    ord_importer importer;
    ord_span text;
    ord_draft draft;
    ORD_VEC(ord_draft_edge) edges; /* Of the line at hand. */
    /* The method that a line of -XX:+PrintCompilation named last: so far, before this graph, and
     * before the one before. Each points into its own line. */
    ord_span compiled, announced, announced_before;
    ord_span frame; /* The outermost method that this graph's nodes name. */
} log_reader;

static void skip(ord_span *rest, size_t count)
{
    *rest = ord_span_from(*rest, rest->text + count);
}

static bool is_one_of(ord_span rest, const char *characters)
{
    return rest.length && *rest.text && strchr(characters, *rest.text);
}

/* With the no-break spaces of a web page, and the colours of a terminal. */
static void skip_blanks(ord_span *rest)
{
    for (;;) {
        if (is_one_of(*rest, " \t\r")) {
            skip(rest, 1);
        } else if (ord_span_starts(*rest, "\xC2\xA0")) {
            skip(rest, 2);
        } else if (ord_span_starts(*rest, "\033[")) {
            for (skip(rest, 2); is_one_of(*rest, "0123456789;");)
                skip(rest, 1);
            skip(rest, is_one_of(*rest, "m"));
        } else {
            return;
        }
    }
}

static bool take(ord_span *rest, const char *word)
{
    if (!ord_span_starts(*rest, word))
        return false;
    skip(rest, strlen(word));
    skip_blanks(rest);
    return true;
}

static bool take_id(ord_span *rest, int64_t *id)
{
    bool is_old = is_one_of(*rest, "o");
    ord_span digits = ord_span_from(*rest, rest->text + is_old);
    if (!is_one_of(digits, "0123456789") || !ord_take_number(&digits, id))
        return false;
    *id += is_old ? ORD_OLD_NODES : 0;
    *rest = digits;
    skip_blanks(rest);
    return true;
}

/* Takes off what unified logging puts first, such as "[0.1s][info]". */
static void skip_decorations(ord_span *rest)
{
    skip_blanks(rest);
    for (const char *end; is_one_of(*rest, "[") && (end = memchr(rest->text, ']', rest->length));) {
        *rest = ord_span_from(*rest, end + 1);
        skip_blanks(rest);
    }
}

/* Up to the "===". A debugger's dump has a distance before the number, and may mark it with '>'. */
static bool take_head(ord_span *rest, ord_draft_node *node, const char **start)
{
    *start = NULL;
    skip_decorations(rest);
    for (const char *at = rest->text; take_id(rest, &node->id); at = rest->text)
        *start = at;
    take(rest, ">");
    ord_span name = {rest->text, 0};
    while (name.length < rest->length &&
           (ord_is_word_start(name.text[name.length]) || ord_is_digit(name.text[name.length])))
        name.length++;
    skip(rest, name.length);
    skip_blanks(rest);
    node->class_name = name;
    return *start && name.length && name.length <= ORD_LONGEST_CLASS && take(rest, "===");
}

/* Returns false unless the inputs end where the outputs begin. */
static bool take_inputs(log_reader *r, ord_span *rest, ord_draft_node *node, const char *line)
{
    bool is_precedence = false;
    r->edges.count = 0;
    while (!take(rest, "[[")) {
        ord_draft_edge edge = {.to = node->id,
                               .index = node->num_edges,
                               .at = {node->at.line, (uint32_t)(rest->text - line) + 1}};
        if (take_id(rest, &edge.from)) {
            ORD_PUSH(&r->importer.arena, r->edges, edge);
            node->num_edges++;
            node->num_precedence += is_precedence;
        } else if (take(rest, "_")) {
            node->num_edges += !is_precedence;
        } else if (take(rest, "|")) {
            is_precedence = true;
        } else if (!take(rest, "returns") && !take(rest, "exception") && !take(rest, "(") &&
                   !take(rest, ")")) {
            return false;
        }
    }
    return true;
}

bool ord_is_print_ideal(ord_span text)
{
    for (const char *mark; (mark = ord_span_find(text, "==="));) {
        while (mark > text.text && mark[-1] != '\n')
            mark--;
        text = ord_span_from(text, mark);
        ord_span line = ord_span_line(&text);
        if (take_head(&line, &(ord_draft_node){0}, &mark))
            return true;
    }
    return false;
}

/* The word that ends at `end`, if it is a method's name. */
static ord_span method_before(ord_span text, const char *end)
{
    const char *start = end;
    while (start > text.text && start[-1] != ' ' && start[-1] != '\t')
        start--;
    ord_span word = {start, (size_t)(end - start)};
    return ord_span_find(word, "::") ? word : (ord_span){0};
}

/* Of "!jvms: Inner::f @ bci:2 (line 21) Outer::g @ bci:17 (line 17)", the last. */
static ord_span outermost_frame(ord_span spec)
{
    const char *last = NULL;
    for (ord_span rest = spec; ord_span_find(rest, " @ bci:"); rest = ord_span_from(rest, last + 1))
        last = ord_span_find(rest, " @ bci:");
    return last ? method_before(spec, last) : (ord_span){0};
}

/* Other compiler threads write their lines in between, so the nodes' own word comes first. */
static void end_graph(log_reader *r, bool ends_with_root)
{
    ord_draft *draft = &r->draft;
    if (draft->nodes.count) {
        ord_span method = r->frame.length ? r->frame : r->announced;
        bool is_compiled_anew =
            r->announced.text != r->announced_before.text && ord_span_equal(r->announced, method);
        if (!draft->group || is_compiled_anew || !ord_span_equal(method, draft->method)) {
            draft->group++;
            draft->is_after_igvn = false;
        }
        draft->method = method;
        draft->lacks_only_top = ends_with_root;
        draft->is_after_igvn |= ends_with_root && !draft->phase.length;
        ord_draft_deliver(&r->importer, draft);
    }
    draft->phase = r->frame = (ord_span){0};
}

static void begin_graph(log_reader *r, ord_position at)
{
    r->draft.at = r->draft.phase.text ? r->draft.at : at;
    r->announced_before = r->announced;
    r->announced = r->compiled;
}

/* Older JDKs print only the optimised graph, with no heading, Root last, and no line for top. */
static bool has_every_input(const ord_draft *draft)
{
    enum { TOP = 1 };
    for (size_t i = 0; i < draft->edges.count; i++) {
        int64_t input = draft->edges.items[i]->from;
        if (input != TOP && !ord_draft_find(draft, input))
            return false;
    }
    return true;
}

static void read_node(log_reader *r, ord_span rest, ord_draft_node node, const char *line)
{
    ord_draft *draft = &r->draft;
    const char *close = take_inputs(r, &rest, &node, line) ? ord_span_find(rest, "]]") : NULL;
    if (!close) {
        ord_importer_warn(&r->importer, node.at,
                          "the line of this node is cut short or garbled, and is left out");
        ord_arena_release(&r->importer.scratch);
        return;
    }
    rest = ord_span_from(rest, close + 2);
    skip_blanks(&rest);
    node.spec = ord_span_trim(rest);
    node.idx = node.id % ORD_OLD_NODES;
    if (ord_draft_find(draft, node.id))
        end_graph(r, false);
    if (!draft->nodes.count)
        begin_graph(r, node.at);
    if (!r->frame.length)
        r->frame = outermost_frame(node.spec);
    ord_draft_add_node(draft, node);
    for (size_t i = 0; i < r->edges.count; i++)
        ord_draft_add_edge(draft, r->edges.items[i]);
    if (!node.id && draft->nodes.count > 1 && ord_span_is(node.class_name, "Root") &&
        has_every_input(draft))
        end_graph(r, true);
}

/* "8211   85    b        Test::test (4 bytes)", or with "@ 12" after the name for OSR. */
static void read_other(log_reader *r, ord_span line)
{
    const char *colons = ord_span_find(line, " bytes)") ? ord_span_find(line, "::") : NULL;
    const char *end = colons ? ord_span_find(ord_span_from(line, colons), " ") : NULL;
    if (end && is_one_of(line, "0123456789") && !ord_span_find(line, "made not entrant"))
        r->compiled = method_before(line, end);
}

/* The tags of -XX:+LogCompilation, and the heading of a debugger's dump. */
static bool is_boundary(ord_span line)
{
    return take(&line, "<ideal ") || take(&line, "</ideal>") ||
           (take(&line, "dist ") && ord_span_find(line, "dump"));
}

static void read_lines(void *data)
{
    log_reader *r = data;
    ord_draft_clear(&r->importer, &r->draft);
    ord_span text = r->text;
    for (uint32_t number = 1; text.length; number++) {
        ord_span line = ord_span_line(&text), rest = line;
        ord_draft_node node = {0};
        const char *start;
        if (take_head(&rest, &node, &start)) {
            node.at = (ord_position){number, (uint32_t)(start - line.text) + 1};
            read_node(r, rest, node, line.text);
            continue;
        }
        skip_decorations(&line);
        if (take(&line, "AFTER:")) {
            end_graph(r, false);
            r->draft.phase = ord_span_trim(line);
            r->draft.at = (ord_position){number, 1};
        } else if (r->draft.nodes.count && is_boundary(line)) {
            end_graph(r, false);
        } else {
            read_other(r, line);
        }
    }
    end_graph(r, false);
}

ord_status ord_import_print_ideal(const ord_import *import, ord_span text)
{
    log_reader r = {{import, .bytes_read = text.length}, .text = text};
    ord_status status = ord_importer_try(&r.importer, read_lines, &r);
    ord_arena_release(&r.draft.arena);
    ord_arena_release(&r.importer.scratch);
    ord_arena_release(&r.importer.arena);
    return status;
}
