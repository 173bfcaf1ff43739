/* Drafting modules from examples, and mending the drafts in rounds. */
#include "examples/examples.h"
#include "examples/text.h"
#include "spelling/text.h"

enum {
    MOST_ROUNDS = 64,
    MOST_DRAFTS = 12, /* Like the rest, for each op. */
    MOST_QUERIES = 300,
    ENOUGH_MODULES = 4
};

typedef struct pursuit {
    const ord_schema_op *op;
    ord_words drafts;
    ORD_VEC(const ord_query *) stuck; /* Refused for what only a guess can mend. */
    size_t num_guessed;
    ord_map seen;
} pursuit;

typedef struct completer {
    ord_mender m;
    ord_arena *arena; /* Of the results. */
    ord_tool *tool;
    const ord_manner *manner;
    ord_death_fn *on_death;
    void *user;
    bool has_functions;
    pursuit *pursuits;
    ord_op_examples *results;
    size_t count;
    ord_map answers; /* By text, as one example often serves several ops. */
    ord_map printed;
} completer;

static void add_draft(completer *c, pursuit *p, const char *text)
{
    if (p->seen.count >= MOST_QUERIES)
        return;
    void **seen = ord_map_at(&p->seen, ord_span_of(text));
    if (!*seen)
        ORD_PUSH(c->m.arena, p->drafts, text);
    *seen = p;
}

#define ALL SIZE_MAX

/* The statement of that index, or ALL. What is not of a module's top level goes into a function. */
static void draft(completer *c, pursuit *p, const ord_snippet *snippet, size_t only)
{
    ord_arena *arena = c->m.arena;
    ord_buffer top = {.arena = arena}, loose = {.arena = arena};
    if (p->drafts.count >= MOST_DRAFTS)
        return;
    for (size_t i = 0; i < snippet->statements.count; i++) {
        const ord_statement *s = snippet->statements.items[i];
        const char *text = ord_statement_text(arena, snippet, s);
        if (!ord_is_alias(s) && (only == ALL ? s->parent != NULL : i != only))
            continue;
        bool is_top = ord_is_alias(s) || ord_statement_has_trait(s, "SymbolOpInterface") ||
                      ord_statement_has_trait(s, "SymbolTable");
        ord_buffer_format(is_top || !c->has_functions ? &top : &loose, "%s\n", text);
    }
    if (loose.count)
        ord_buffer_format(&top, ORD_EXAMPLE_FUNCTION "\n%sfunc.return\n}\n",
                          ord_buffer_text(&loose));
    add_draft(c, p, ord_with_values(arena, c->m.schema, ord_buffer_text(&top)));
}

static void draft_from(completer *c, pursuit *p, const ord_snippet *snippet, size_t most_alone)
{
    size_t count = 0;
    for (size_t i = 0; i < snippet->statements.count; i++)
        if (snippet->statements.items[i]->op == p->op && count++ < most_alone)
            draft(c, p, snippet, i);
    if (count)
        draft(c, p, snippet, ALL);
}

/* An op's own example may still call it by an old name, or by one without its dialect. */
static ord_snippet with_right_name(completer *c, const ord_schema_op *op,
                                   const ord_snippet *snippet)
{
    const ord_statement *chosen = NULL;
    for (size_t i = 0; i < snippet->statements.count; i++) {
        const ord_statement *s = snippet->statements.items[i];
        ord_span dialect = {op->name, strcspn(op->name, ".") + 1};
        if (s->op == op)
            return *snippet;
        if (!chosen && !s->op &&
            (ord_span_starts(s->name, ord_span_copy(c->m.arena, dialect).text) ||
             ord_span_is(s->name, op->name + ORD_MIN(dialect.length, strlen(op->name)))))
            chosen = s;
    }
    if (!chosen)
        return *snippet;
    size_t start = (size_t)(chosen->name.text - snippet->text);
    return ord_snippet_of(
        c->m.arena, c->m.schema,
        ord_spliced(c->m.arena, snippet->text, start, start + chosen->name.length, op->name));
}

static void draft_all(completer *c, pursuit *p)
{
    const ord_schema *schema = c->m.schema;
    for (size_t i = 0; i < p->op->examples.count; i++) {
        ord_snippet own =
            with_right_name(c, p->op, ord_example_snippet(&c->m, p->op->examples.items[i]));
        draft_from(c, p, &own, ENOUGH_MODULES);
    }
    for (size_t i = 0; i < schema->ops.count && p->drafts.count < MOST_DRAFTS; i++) {
        const ord_words *examples = &schema->ops.items[i]->examples;
        for (size_t j = 0; j < examples->count && schema->ops.items[i] != p->op; j++)
            if (strstr(examples->items[j], p->op->name))
                draft_from(c, p, ord_example_snippet(&c->m, examples->items[j]), 1);
    }
}

static void share_module(completer *c, ord_span printed)
{
    void **seen = ord_map_at(&c->printed, printed);
    if (*seen)
        return;
    *seen = c;
    ord_span kept = ord_span_copy(c->arena, printed);
    for (size_t i = 0; i < c->count; i++) {
        const char *name = c->pursuits[i].op->name, *at = kept.text;
        size_t length = strlen(name);
        while ((at = strstr(at, name)) &&
               (at == kept.text || at[-1] != '"' || !ord_text_starts(at + length, "\"(")))
            at++;
        if (at && c->results[i].modules.count < ENOUGH_MODULES)
            ORD_PUSH(c->arena, c->results[i].modules, kept);
    }
}

/* Returns false if there was nothing to ask. */
static bool ask_drafts(completer *c)
{
    ord_arena *arena = c->m.arena;
    ORD_VEC(ord_query) queries = {0};
    bool is_any = false;
    for (size_t i = 0; i < c->count; i++)
        for (size_t j = 0; j < c->pursuits[i].drafts.count; j++) {
            ord_span text = ord_span_of(c->pursuits[i].drafts.items[j]);
            void **answer = ord_map_at(&c->answers, text);
            if (!*answer)
                ORD_PUSH(arena, queries, (ord_query){text, .ask = ORD_ASK_GENERIC});
            *answer = *answer ? *answer : c;
            is_any = true;
        }
    ord_tool_ask(c->tool, c->manner, arena, queries.items, queries.count);
    c->tool->stray = NULL;
    for (size_t i = 0; i < queries.count; i++) {
        ord_query *query = &queries.items[i];
        *ord_map_at(&c->answers, query->text) = query;
        if (query->reply == ORD_ACCEPTED)
            share_module(c, query->printed);
        if (query->reply == ORD_DIED && c->on_death)
            c->on_death(c->user, query);
    }
    return is_any;
}

static bool mend(completer *c, pursuit *p, const ord_query *query, bool may_guess)
{
    ord_words mended = ord_mend_example(&c->m, p->op, query, may_guess);
    for (size_t i = 0; i < mended.count && p->drafts.count < MOST_DRAFTS; i++)
        add_draft(c, p, mended.items[i]);
    return mended.count;
}

static void mend_drafts(completer *c, pursuit *p, ord_op_examples *result)
{
    ord_words drafts = p->drafts;
    p->drafts = (ord_words){0};
    for (size_t i = 0; i < drafts.count && result->modules.count < ENOUGH_MODULES; i++) {
        const ord_query *query = ord_map_get(&c->answers, ord_span_of(drafts.items[i]));
        if (query->reply != ORD_REJECTED || mend(c, p, query, false))
            continue;
        ORD_PUSH(c->m.arena, p->stuck, query);
        if (!result->blocker.length)
            result->blocker = ord_span_copy(c->arena, query->error);
    }
    /* Guesses would crowd out the repairs, so they wait until there are none. */
    if (p->drafts.count || result->modules.count)
        return;
    while (p->num_guessed < p->stuck.count && p->drafts.count < MOST_DRAFTS - MOST_DRAFTS / 3)
        mend(c, p, p->stuck.items[p->num_guessed++], true);
}

ord_op_examples *ord_complete_examples(ord_arena *arena, const ord_schema *schema,
                                       ord_vocabulary vocabulary, const ord_schema_op *const *ops,
                                       size_t count, ord_tool *tool, const ord_manner *manner,
                                       ord_death_fn *on_death, void *user)
{
    ord_arena scratch = {.escape = arena->escape};
    tool = tool->bare ? tool->bare : tool;
    completer c = {{&scratch, schema, vocabulary, tool->facts.allows_unregistered,
                    .snippets = {&scratch, .copy_keys = true}},
                   arena,
                   tool,
                   manner,
                   on_death,
                   user,
                   .has_functions = !ord_lacks(&tool->facts, "func"),
                   .pursuits = ORD_NEW(&scratch, pursuit, count),
                   .results = ORD_NEW(arena, ord_op_examples, count),
                   .count = count,
                   .answers = {.arena = &scratch},
                   .printed = {.arena = &scratch}};
    for (size_t i = 0; i < count; i++) {
        c.pursuits[i] = (pursuit){ops[i], .seen = {.arena = &scratch}};
        c.results[i].blocker = ord_span_of("");
        if (tool->facts.prints_generic)
            draft_all(&c, &c.pursuits[i]);
    }
    for (size_t round = 0; round < MOST_ROUNDS && ord_goes_on(manner->watch) && ask_drafts(&c);
         round++)
        for (size_t i = 0; i < count; i++)
            mend_drafts(&c, &c.pursuits[i], &c.results[i]);
    ord_arena_release(&scratch);
    return c.results;
}
