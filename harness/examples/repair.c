/* Mending an example by what the target says is missing from it: a value, a block, an alias, a
 * symbol, a parent or a terminator. Whatever else is at fault is cut out. */
#include "examples/text.h"
#include "spelling/text.h"
#include "text/lexer.h"

enum { MOST_CHOICES = 6 };

/* How a terminator that was added ends. */
#define ADDED "\"() {} : () -> ()"

typedef struct fault {
    ord_mender *m;
    ord_arena *arena;
    const ord_schema_op *op;
    ord_snippet snippet;
    const char *text, *error;
    size_t at;
    const ord_statement *statement; /* At fault; or NULL. */
    bool may_guess;
    ord_words mended;
} fault;

const ord_snippet *ord_example_snippet(ord_mender *m, const char *example)
{
    void **place = ord_map_at(&m->snippets, ORD_ADDRESS_KEY(example));
    if (!*place) {
        ord_snippet snippet =
            ord_snippet_of(m->arena, m->schema, ord_example_cleaned(m->arena, example));
        *place = ord_arena_copy(m->arena, &snippet, 1, sizeof snippet);
    }
    return *place;
}

static void offer(fault *f, const char *text)
{
    text = text ? ord_without_unused_values(f->arena, text) : NULL;
    if (text && f->mended.count < MOST_CHOICES && !ord_words_have(f->mended, text))
        ORD_PUSH(f->arena, f->mended, text);
}

static void offer_edit(fault *f, size_t start, size_t end, const char *piece)
{
    offer(f, ord_spliced(f->arena, f->text, start, end, piece));
}

/* What stands between the first quotes after `opening` in the error; or empty. */
static const char *quoted_after(const fault *f, const char *opening)
{
    const char *start = strstr(f->error, opening);
    start = start ? strchr(start, '\'') : NULL;
    return start ? ord_arena_text(f->arena, start + 1, strcspn(start + 1, "'")) : "";
}

static bool is_of_dialect(const char *name, const char *other)
{
    return strncmp(name, other, strcspn(other, ".") + 1) == 0;
}

/* ---- Values ---- */

static void define_value(fault *f)
{
    if (f->text[f->at] == '%')
        offer(f, ord_with_value(f->arena, &f->snippet, f->at, NULL));
}

static void retype_value(fault *f)
{
    if (f->text[f->at] == '%')
        offer(f, ord_with_retyped_use(f->arena, f->m->schema, &f->snippet, f->at,
                                      quoted_after(f, "prior uses")));
}

static void undefine_value(fault *f)
{
    if (f->text[f->at] == '%')
        offer(f, ord_without_value(f->arena, &f->snippet, f->at));
}

/* Examples reuse names. The other uses of this one then get a value of their own. */
static void rename_result(fault *f)
{
    size_t at = f->statement->start;
    if (f->text[at] == '%' && ord_past_name(f->text, at) < at + 24)
        offer_edit(f, at + 1, at + 1, "renamed_");
}

static void drop_results(fault *f)
{
    size_t end = (size_t)(f->statement->name.text - f->text);
    offer_edit(f, f->statement->start, end - (end && f->text[end - 1] == '"'), "");
}

static void name_result(fault *f)
{
    if (f->text[f->statement->start] != '%')
        offer_edit(f, f->statement->start, f->statement->start, "%named = ");
}

/* ---- Terminators and blocks ---- */

static bool lists(const ord_schema_op *op, const char *trait, const char *name)
{
    const ord_schema_trait *found = op ? ord_schema_trait_of(op, trait) : NULL;
    return found && ord_words_have(found->arguments, name);
}

static bool needs_nothing(const ord_schema_op *op)
{
    for (size_t i = 0; i < op->fields.count; i++)
        if (op->fields.items[i].arity == ORD_SINGLE)
            return false;
    return true;
}

/* Those that may end a block of `parent`, the likeliest first. */
static ord_words terminators_for(const fault *f, const ord_statement *parent)
{
    enum { MOST_TERMINATORS = 2 };
    const ord_schema *schema = f->m->schema;
    const char *name = ord_span_copy(f->arena, parent->name).text;
    ord_words found = {0};
    for (size_t pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < schema->ops.count && found.count < MOST_TERMINATORS; i++) {
            const ord_schema_op *op = schema->ops.items[i];
            if (!is_of_dialect(op->name, name) || !ord_schema_trait_of(op, "IsTerminator"))
                continue;
            bool is_named = lists(op, "HasParent", name) ||
                            lists(parent->op, "SingleBlockImplicitTerminator", op->name);
            if (needs_nothing(op) &&
                (pass ? !is_named && !ord_schema_trait_of(op, "HasParent") : is_named))
                ORD_PUSH(f->arena, found, op->name);
        }
    if (!found.count && ord_span_is(parent->name, "func.func"))
        ORD_PUSH(f->arena, found, "func.return");
    if (f->m->allows_unregistered)
        ORD_PUSH(f->arena, found, "ordeal.end");
    return found;
}

static void terminate_at(fault *f, const ord_statement *parent, size_t at, const char *label)
{
    ord_words names = terminators_for(f, parent);
    for (size_t i = 0; i < names.count; i++)
        offer_edit(f, at, at, ord_format(f->arena, "\n%s\"%s" ADDED "\n", label, names.items[i]));
}

static void terminate_after(fault *f)
{
    if (f->statement->parent)
        terminate_at(f, f->statement->parent, f->statement->end, "");
}

/* The error is at the op whose region lacks it, or else at the last op in that region. */
static void terminate_somewhere(fault *f)
{
    const ord_statement *s = f->statement;
    if (strstr(ord_statement_text(f->arena, &f->snippet, s), ADDED))
        return;
    if (s->body_start)
        terminate_at(f, s, s->body_end, "");
    else if (!s->next)
        terminate_after(f);
}

static void fill_empty_block(fault *f)
{
    const ord_statement *s = f->statement;
    for (size_t at = s->start; at < s->end; at++) {
        size_t end = f->text[at] == '{' ? ord_past_label(f->text, at + 1) : 0;
        if (f->text[at] == '^' && (!at || f->text[at - 1] != '('))
            end = ord_past_label(f->text, at);
        const char *next = f->text + end + strspn(f->text + end, " \n");
        if (end && (*next == '}' || *next == '^') && ord_statement_at(&f->snippet, at) &&
            (ord_statement_at(&f->snippet, at) == s ||
             ord_statement_at(&f->snippet, at)->parent == s)) {
            terminate_at(f, s, end, "");
            return;
        }
    }
}

static void cut_what_follows(fault *f)
{
    const ord_statement *last = f->statement;
    while (last->next && *last->next->name.text != '^')
        last = last->next;
    if (last != f->statement)
        offer_edit(f, f->statement->end, last->end, "");
}

/* The use "^a(%x, %y : T, U)" calls for "^a(%p0: T, %p1: U):". */
static void define_block(fault *f)
{
    const char *text = f->text;
    if (text[f->at] != '^' || !f->statement->parent)
        return;
    size_t open = ord_past_name(text, f->at);
    size_t close = text[open] == '(' ? ord_past_group(text, open) - 1 : open;
    ord_buffer label = {.arena = f->arena};
    ord_buffer_format(&label, "%.*s(", (int)(open - f->at), text + f->at);
    for (size_t at = open + strcspn(text + open, ":"), count = 0; at < close; count++) {
        size_t start = ++at;
        while (at < close && text[at] != ',')
            at = ord_past_group(text, at);
        ord_buffer_format(&label, "%s%%p%zu:%.*s", count ? ", " : "", strlen(text) + count,
                          (int)(at - start), text + start);
    }
    ord_buffer_put(&label, "):\n");
    terminate_at(f, f->statement->parent, f->statement->region_end, ord_buffer_text(&label));
}

/* ---- What other examples define ---- */

typedef void visit_fn(fault *f, const ord_snippet *snippet, const ord_statement *s,
                      const char *name);

/* The statements of those examples of a dialect that hold `word`. */
static void visit_examples(fault *f, const char *dialect, const char *word, visit_fn *visit,
                           const char *name)
{
    for (size_t i = 0; i < f->m->schema->ops.count; i++) {
        const ord_schema_op *op = f->m->schema->ops.items[i];
        for (size_t j = 0; j < op->examples.count && is_of_dialect(op->name, dialect); j++) {
            if (!strstr(op->examples.items[j], word))
                continue;
            const ord_snippet *snippet = ord_example_snippet(f->m, op->examples.items[j]);
            for (size_t k = 0; k < snippet->statements.count && f->mended.count < MOST_CHOICES; k++)
                visit(f, snippet, snippet->statements.items[k], name);
        }
    }
}

static void offer_first(fault *f, const char *line)
{
    offer(f, ord_format(f->arena, "%s\n%s", line, f->text));
}

static void borrow_alias(fault *f, const ord_snippet *snippet, const ord_statement *s,
                         const char *name)
{
    if (ord_span_is(s->name, name) && !f->mended.count)
        offer_first(f, ord_statement_text(f->arena, snippet, s));
}

static size_t rank_of(const char *shaped)
{
    size_t rank = 0;
    for (const char *at = strchr(shaped, '<'); at && (ord_is_digit(at[1]) || at[1] == '?'); rank++)
        at = strchr(at + 1, 'x');
    return rank;
}

/* For the alias in "tensor<4x4xf32, #a>": what the vocabulary has in a tensor of that rank. */
static void borrow_encoding(fault *f, const char *name, size_t at)
{
    while (at && f->text[at] != '<' && f->text[at] != '\n')
        at--;
    while (at && ord_is_word_part(f->text[at - 1]))
        at--;
    const char *user = f->text + at;
    for (size_t i = 0; i < f->m->vocabulary.count && f->mended.count < 3; i++) {
        const char *text = f->m->vocabulary.items[i].text, *held = strstr(text, ", #");
        if (held && strncmp(text, user, strcspn(user, "<") + 1) == 0 &&
            rank_of(text) == rank_of(user))
            offer_first(f,
                        ord_format(f->arena, "%s = %.*s", name, (int)strlen(held + 3), held + 2));
    }
}

static void define_alias(fault *f)
{
    const char *bare = quoted_after(f, "alias");
    const char *name = ord_format(f->arena, "#%s", bare);
    if (!strstr(f->text, name)) {
        offer_first(f, ord_format(f->arena, "!%s = f32", bare));
        return;
    }
    visit_examples(f, f->op->name, name, borrow_alias, name);
    borrow_encoding(f, name, (size_t)(strstr(f->text, name) - f->text));
    for (size_t i = 0, count = f->mended.count; !count && i < f->m->vocabulary.count; i++) {
        const ord_spelling *word = &f->m->vocabulary.items[i];
        bool is_first = !i || word[-1].cpp_class != word->cpp_class;
        if (is_first && !word->is_type && strchr(word->text, '{') &&
            is_of_dialect(word->text + 1, f->op->name))
            offer_first(f, ord_format(f->arena, "%s = %s", name, word->text));
    }
    if (!f->mended.count)
        offer_first(f, ord_format(f->arena, "%s = affine_map<(d0) -> (d0)>", name));
}

static void borrow_symbol(fault *f, const ord_snippet *snippet, const ord_statement *s,
                          const char *name)
{
    const char *text = ord_statement_text(f->arena, snippet, s), *old = strchr(text, '@');
    if (!old || !s->op || s->op == f->op || !ord_statement_has_trait(s, "SymbolOpInterface"))
        return;
    size_t start = (size_t)(old - text), at = f->statement->start;
    for (const ord_statement *outer = f->statement; outer; outer = outer->parent) {
        at = outer->start;
        if (outer->parent && ord_statement_has_trait(outer->parent, "SymbolTable"))
            break;
    }
    text = ord_spliced(f->arena, text, start, ord_past_word(text, start + 1), name);
    offer_edit(f, at, at, ord_format(f->arena, "%s\n", text));
}

static bool is_defined(const fault *f, const char *name)
{
    for (size_t i = 0; i < f->snippet.statements.count; i++) {
        const ord_statement *s = f->snippet.statements.items[i];
        const char *first = strchr(f->text + s->start, '@');
        if (first && ord_statement_has_trait(s, "SymbolOpInterface") &&
            ord_span_is((ord_span){first, ord_past_word(first, 1)}, name))
            return true;
    }
    return false;
}

static void define_symbol(fault *f)
{
    const char *text = ord_statement_text(f->arena, &f->snippet, f->statement);
    for (const char *at = text; (at = strchr(at, '@')) && !f->mended.count; at++) {
        const char *name = ord_arena_text(f->arena, at, ord_past_word(at, 1));
        const char *type = strstr(at, ": (");
        if (is_defined(f, name) || (!strstr(f->error, name + 1) && !strstr(f->error, "symbol")))
            continue;
        offer_first(f,
                    ord_format(f->arena, "func.func private %s%s", name, type ? type + 2 : "()"));
        visit_examples(f, f->op->name, "@", borrow_symbol, name);
    }
}

/* ---- Parents ---- */

/* A parent that belongs in a module takes the place of the function that was put around all. */
static void wrap(fault *f, const ord_schema_op *parent, const char *opening, const char *closing)
{
    const ord_statement *s = f->statement, *outer = s->parent;
    size_t start = s->start, end = s->end, inner = start;
    if (outer && ord_text_starts(f->text + outer->start, ORD_EXAMPLE_FUNCTION) &&
        (ord_schema_trait_of(parent, "IsIsolatedFromAbove") ||
         ord_schema_trait_of(parent, "SymbolOpInterface"))) {
        start = outer->start;
        end = outer->end;
        inner = outer->body_start;
    }
    const char *text = ord_spliced(f->arena, f->text, start, end,
                                   ord_format(f->arena, "%s\n%.*s\n%s", opening,
                                              (int)(s->end - inner), f->text + inner, closing));
    offer(f, ord_with_values(f->arena, f->m->schema, text));
}

static void borrow_parent(fault *f, const ord_snippet *snippet, const ord_statement *s,
                          const char *name)
{
    if (!s->op || !s->body_start || !ord_span_is(s->name, name) || f->mended.count >= 2)
        return;
    const char *start = s->name.text - (s->name.text > snippet->text && s->name.text[-1] == '"');
    const char *body = snippet->text + ord_past_label(snippet->text, s->body_start);
    wrap(f, s->op, ord_arena_text(f->arena, start, (size_t)(body - start)),
         ord_arena_text(f->arena, snippet->text + s->body_end, s->end - s->body_end));
}

static void wrap_in(fault *f, const ord_schema_op *parent)
{
    const char *rest = ord_schema_trait_of(parent, "FunctionOpInterface") ? " @parent()"
                       : ord_schema_trait_of(parent, "SymbolOpInterface") ? " @parent"
                                                                          : "";
    visit_examples(f, parent->name, parent->name, borrow_parent, parent->name);
    wrap(f, parent, ord_format(f->arena, "%s%s {", parent->name, rest), "}");
}

/* As "a loop wrapper" does LoopWrapperInterface. */
static bool describes(const fault *f, const ord_schema_op *op)
{
    ord_buffer letters = {.arena = f->arena};
    for (const char *c = f->error; *c; c++)
        if (*c != ' ')
            ord_buffer_char(&letters, *c);
    for (size_t i = 0; i < op->traits.count; i++) {
        const char *name = op->traits.items[i].name, *end = strstr(name, "Interface");
        if (end && end - name > 8 &&
            strcasestr(ord_buffer_text(&letters),
                       ord_arena_text(f->arena, name, (size_t)(end - name))))
            return true;
    }
    return strstr(f->error, "module") && ord_schema_trait_of(op, "SymbolTable");
}

static void give_parent(fault *f)
{
    const ord_schema *schema = f->m->schema;
    const ord_statement *s = f->statement;
    for (size_t at = 1, end; f->error[at - 1] && f->error[at]; at = ORD_MAX(end, at + 1)) {
        end = ord_past_word(f->error, at);
        const ord_schema_op *op = ord_schema_op_named(schema, (ord_span){f->error + at, end - at});
        if (op && op != s->op && ord_schema_has_field(op, ORD_FIELD_REGION, NULL) &&
            !(s->parent && s->parent->op == op))
            wrap_in(f, op);
    }
    bool is_named = f->mended.count;
    for (size_t i = 0; !is_named && s->op && i < schema->ops.count; i++) {
        const ord_schema_op *op = schema->ops.items[i];
        if (is_of_dialect(op->name, s->op->name) &&
            ord_schema_has_field(op, ORD_FIELD_REGION, NULL) && describes(f, op) &&
            !(s->parent && s->parent->op && describes(f, s->parent->op)))
            wrap_in(f, op);
    }
    if (!is_named && s->parent && !s->parent->parent && strstr(f->error, "module"))
        offer_edit(f, s->parent->start, s->parent->end,
                   ord_statement_text(f->arena, &f->snippet, s));
}

/* ---- The rest ---- */

static bool shows_op_outside(const fault *f, const ord_statement *cut)
{
    for (size_t i = 0; i < f->snippet.statements.count; i++) {
        const ord_statement *s = f->snippet.statements.items[i];
        if (s->op == f->op && (s->start < cut->start || s->start >= cut->end))
            return true;
    }
    return false;
}

static void cut_statement(fault *f)
{
    if (shows_op_outside(f, f->statement))
        offer_edit(f, f->statement->start, f->statement->end, "");
}

static void guess_syntax(fault *f)
{
    ord_words guesses = {0};
    if (f->may_guess)
        guesses = ord_guess_syntax(f->arena, f->text, f->statement, f->at, f->error);
    for (size_t i = 0; i < guesses.count; i++)
        offer(f, guesses.items[i]);
}

static size_t offset_of(const char *text, const ord_query *query)
{
    ord_span rest = ord_span_of(text);
    for (uint32_t line = 1; line < query->error_line; line++)
        ord_span_line(&rest);
    return (size_t)(rest.text - text) +
           ORD_MIN(rest.length, query->error_column ? query->error_column - 1 : 0);
}

ord_words ord_mend_example(ord_mender *m, const ord_schema_op *op, const ord_query *query,
                           bool may_guess)
{
    static const struct {
        const char *words;
        void (*mend)(fault *f);
    } remedies[] = {
        {"use of undeclared SSA value", define_value},
        {"expects different type than prior uses", retype_value},
        {"is already in use", undefine_value},
        {"redefinition of SSA value", undefine_value},
        {"definition of SSA value", rename_result},
        {"does not dominate", rename_result},
        {"cannot name an operation", drop_results},
        {"to be named", name_result},
        {"reference to an undefined block", define_block},
        {"undefined symbol alias", define_alias},
        {"block with no terminator", terminate_after},
        {"empty", fill_empty_block},
        {"must be the last operation", cut_what_follows},
        {"must terminate its parent block", cut_what_follows},
        {"terminator", terminate_somewhere},
        {"parent", give_parent},
        {"within", give_parent},
        {"must appear", give_parent},
        {"inside", give_parent},
        {"", define_symbol},
        {"", cut_statement},
        {"", guess_syntax},
    };
    const char *text = query->text.text;
    fault f = {m,
               m->arena,
               op,
               ord_snippet_of(m->arena, m->schema, text),
               text,
               ord_span_copy(m->arena, query->error).text,
               .at = offset_of(text, query),
               .may_guess = may_guess};
    f.statement = query->error_line ? ord_statement_at(&f.snippet, f.at) : NULL;
    for (size_t i = 0; f.statement && !f.mended.count && i < ORD_COUNT(remedies); i++)
        if (strstr(f.error, remedies[i].words))
            remedies[i].mend(&f);
    return f.mended;
}
