/* Editing a term as a tree of tokens. This reaches what has no structure of its own here: the
 * bodies of dialect types and attributes, and the literals of elements. */
#include "explore/terms.h"
#include "report/report.h"
#include "text/lexer.h"
#include "text/print.h"

#include <inttypes.h>

enum { LONGEST = 4096 };

typedef ORD_VEC(ord_token) token_list;

static bool is_one_of(ord_token token, const char *punctuation)
{
    return token.kind < ORD_TOKEN_END && strchr(punctuation, token.kind);
}

/* The end of the list item that starts at `first`: tokens up to a comma, with their brackets. */
static size_t end_of_item(const token_list *tokens, size_t first)
{
    size_t end = first;
    for (size_t depth = 0; end < tokens->count; end++) {
        ord_token token = tokens->items[end];
        if (!depth && is_one_of(token, ",>])}"))
            break;
        depth += is_one_of(token, "<[({");
        depth -= is_one_of(token, ">])}");
    }
    return end;
}

static const char *text_of(ord_mutation *m, const token_list *tokens, size_t first, size_t end)
{
    const char *start = tokens->items[first].span.text;
    ord_span last = tokens->items[end - 1].span;
    return ord_arena_text(m->e.scratch, start, (size_t)(last.text + last.length - start));
}

static const char *other_token(ord_mutation *m, const token_list *tokens, ord_token token)
{
    static const char *const words[] = {"i1", "i64", "f32", "index", "none", "true", "d0", "s0"};
    if (token.kind == ORD_TOKEN_INTEGER)
        return ord_format(m->e.scratch, "%" PRId64,
                          ord_random_boundary(&m->e, (int64_t)ord_magnitude_of(token.span).low));
    if (token.kind == ORD_TOKEN_FLOAT)
        return ord_one_in(m->e.random, 2) ? "0.0" : "1.0e+300";
    if (token.kind == ORD_TOKEN_STRING)
        return "\"\"";
    size_t other = ord_below(m, tokens->count);
    return tokens->items[other].kind == token.kind ? text_of(m, tokens, other, other + 1)
                                                   : ORD_PICK(m->e.random, words);
}

static const char *edit_text(ord_mutation *m, const char *text, const token_list *tokens)
{
    /* The first token says what kind of term it is, and stays. */
    size_t first = 1 + ord_below(m, tokens->count - 1), end = first + 1;
    const char *replacement = NULL;
    if (is_one_of(tokens->items[first], ",<[({")) {
        end = end_of_item(tokens, ++first);
        if (end == first)
            return NULL;
        const char *item = text_of(m, tokens, first, end);
        bool repeats = ord_one_in(m->e.random, 2);
        replacement = repeats ? ord_format(m->e.scratch, "%s, %s", item, item) : "";
        if (!repeats && end < tokens->count && tokens->items[end].kind == ',')
            end++;
        else if (!repeats && tokens->items[first - 1].kind == ',')
            first--;
    } else if (tokens->items[first].kind > ORD_TOKEN_BAD) {
        replacement = other_token(m, tokens, tokens->items[first]);
    } else {
        return NULL;
    }
    ord_span last = tokens->items[end - 1].span;
    return ord_format(m->e.scratch, "%.*s%s%s", (int)(tokens->items[first].span.text - text), text,
                      replacement, last.text + last.length);
}

typedef struct transplant {
    ord_mutation *m;
    const ord_op *holder;
    const ord_term *term;
} transplant;

static void copy_term(void *data)
{
    transplant *t = data;
    t->term = ord_op_clone(t->m->e.module, t->holder, t->m->e.scratch)->properties;
}

/* Reads the text as the properties of an op, in a module of its own. */
static const ord_term *read_back(ord_mutation *m, const char *text)
{
    ord_span wrapped = ord_span_of(ord_format(m->e.scratch, "\"a.b\"() <%s> : () -> ()", text));
    ord_report ignored = {0};
    ord_module *module;
    ord_module_parse(m->request->context, (ord_source){wrapped.text, wrapped.length, 1}, &ignored,
                     &module);
    ord_arena_release(&ignored.arena);
    if (!module)
        return NULL;
    transplant t = {m, ord_op_following(module->root, module->root), NULL};
    ord_status status =
        ord_try((ord_arena *[]){m->e.scratch, &m->e.module->arena, NULL}, copy_term, &t);
    ord_module_destroy(module);
    if (status != ORD_OK)
        ord_arena_raise(m->e.scratch, status);
    return t.term;
}

const ord_term *ord_edit_tokens(ord_mutation *m, const ord_term *term)
{
    enum { TRIES = 6 };
    ord_buffer printed = {.arena = m->e.scratch};
    ord_term_print(&printed, term, NULL, LONGEST);
    const char *text = ord_buffer_text(&printed);
    token_list tokens = {0};
    for (ord_lexer lexer = ord_lexer_start((ord_source){text, strlen(text), 1});
         lexer.token.kind != ORD_TOKEN_END; ord_lexer_next(&lexer))
        ORD_PUSH(m->e.scratch, tokens, lexer.token);
    for (int i = 0; i < TRIES && tokens.count > 1 && printed.count < LONGEST; i++) {
        const char *edited = edit_text(m, text, &tokens);
        const ord_term *other = edited ? read_back(m, edited) : NULL;
        if (other && other != term && ord_term_is_type(other) == ord_term_is_type(term))
            return other;
    }
    return NULL;
}
