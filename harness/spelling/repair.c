/* Mending a refused spelling with what the target's parser says that it expected, and where. From
 * a bare mnemonic this builds a spelling from left to right, a token a round. */
#include "spelling/spelling.h"
#include "text/lexer.h"

enum { MOST_FOLLOWED = 3, MOST_NEIGHBOURS = 12, VARIATIONS = 4 };

typedef struct repair {
    ord_speller *s;
    const ord_guess *guess;
    size_t start, end; /* What a piece takes the place of. */
} repair;

static bool says(const repair *r, const char *word)
{
    return ord_span_find(r->guess->error, word);
}

static void put(const repair *r, const char *piece)
{
    const char *text = r->guess->text;
    bool is_apart = r->start && ord_is_word_part(text[r->start - 1]) && ord_is_word_part(*piece);
    piece = ord_format(r->s->arena, "%s%s", is_apart ? " " : "", piece);
    ord_guess *made =
        ord_propose(r->s, r->guess->kin, ord_spliced(r->s->arena, text, r->start, r->end, piece));
    if (made) {
        made->edit_start = r->start + is_apart;
        made->edit_end = r->start + strlen(piece);
    }
}

static void put_neighbours(const repair *r, bool is_type, const char *prefix)
{
    for (size_t i = 0; i < MOST_NEIGHBOURS; i++) {
        const char *text = ord_draw_neighbour(r->s, r->guess->kin, is_type);
        if (text)
            put(r, ord_format(r->s->arena, "%s%s", prefix, text));
    }
}

static void put_types(const repair *r, const char *prefix)
{
    static const char *const types[] = {"i32", "f32", "i8", "vector<4xf32>", "memref<4xf32>"};
    for (size_t i = 0; i < ORD_COUNT(types); i++)
        put(r, ord_format(r->s->arena, "%s%s", prefix, types[i]));
    put_neighbours(r, true, prefix);
}

static void put_keywords(const repair *r)
{
    const ord_schema *schema = r->s->schema;
    put(r, "a");
    /* A term may hold one of its own dialect by its mnemonic alone. */
    for (size_t i = 0; i < r->s->kins.count; i++) {
        const ord_kin *other = r->s->kins.items[i], *kin = r->guess->kin;
        if (other->dialect == kin->dialect && other->is_type && kin->is_type && other->kept.count)
            put(r, other->mnemonic);
    }
    for (size_t i = 0; i < schema->enums.count; i++)
        if (ord_enum_belongs(schema->enums.items[i], r->guess->kin->dialect))
            put(r, schema->enums.items[i]->cases.items[0].spelling);
}

/* "expected 'x'", or "expected ',' or ')'". */
static bool put_quoted(const repair *r)
{
    const char *error = r->guess->error.text, *open = strpbrk(error, "'`"), *close;
    bool is_any = false;
    for (; open && (close = strpbrk(open + 1, "'`")); open = strpbrk(close + 1, "'`")) {
        const char *token = ord_arena_text(r->s->arena, open + 1, (size_t)(close - open - 1));
        put(r, token);
        /* What stood there may be of no use after it. */
        put(&(repair){r->s, r->guess, r->start, strlen(r->guess->text)}, token);
        is_any = true;
    }
    return is_any;
}

/* "one of: a, b", "one of [a, b] for ..." or "one of a, b or c". */
static void put_choices(repair r, const char *list)
{
    const ord_guess *guess = r.guess;
    /* A verifier points at the term, not at the part. */
    if (guess->edit_end &&
        (r.start < ord_past_word(guess->text, 1) || !ord_is_word_part(guess->text[r.start])))
        r = (repair){r.s, guess, guess->edit_start, guess->edit_end};
    else
        r.end = ord_past_piece(guess->text, r.start);
    for (size_t at = 0, end; list[at] && list[at] != ']'; at = ORD_MAX(end, at + 1)) {
        end = ord_past_word(list, at);
        if (end > at)
            put(&r, ord_format(r.s->arena, guess->text[r.start] == '"' ? "\"%.*s\"" : "%.*s",
                               (int)(end - at), list + at));
    }
}

static bool put_expected(const repair *r)
{
    size_t before = r->s->waiting.count;
    bool wants_number = says(r, "integer") || says(r, "number") || says(r, "dimension");
    if (wants_number) {
        put(r, "4");
        put(r, "1");
    }
    if (says(r, "float"))
        put(r, "1.0");
    if (says(r, "string"))
        put(r, "\"a\"");
    if (says(r, "symbol"))
        put(r, "@f");
    if (says(r, "keyword") || says(r, "identifier"))
        put_keywords(r);
    if (says(r, "attribute") || says(r, "alias")) {
        put(r, "1");
        put(r, "\"a\"");
        put_neighbours(r, false, "");
    }
    if (says(r, " type") || says(r, "alias")) {
        put_types(r, "");
        put(r, "4xf32");
    }
    return r->s->waiting.count > before;
}

/* A list of dimensions may be empty, so the parser never asks for it, and the verifier does. */
static void put_shapes(const repair *r)
{
    const char *text = r->guess->text;
    size_t start = ord_past_word(text, 1) + 1;
    if (text[start - 1] != '<')
        return;
    repair first = {r->s, r->guess, start, start + strspn(text + start, "0123456789?x ")};
    put(&first, "4x");
    put(&first, "4x4x");
}

static void mend(ord_speller *s, const ord_guess *guess)
{
    const char *text = guess->text, *choices = ord_span_find(guess->error, "one of");
    size_t at = guess->error_at, length = strlen(text);
    at += strspn(text + at, " ");
    repair r = {s, guess, at, at};
    if (choices) {
        put_choices(r, choices + strlen("one of"));
    } else if (!guess->kin->is_type && (says(&r, "trailing type") || says(&r, "type required"))) {
        put_types(&(repair){s, guess, length, length}, " : ");
    } else if (!ord_span_starts(guess->error, "expected '") || !put_quoted(&r)) {
        r.end = at ? ord_past_piece(text, at) : 0;
        bool is_of_syntax = at > 1 && (says(&r, "xpected") || says(&r, "alias"));
        if (is_of_syntax && put_expected(&r))
            return;
        if (says(&r, "dimension") || says(&r, "rank") || says(&r, "shape"))
            put_shapes(&r);
        /* A parser that fails without a word wanted something other than the end. */
        if (!guess->error.length && length > 1 && text[length - 1] == '>') {
            r.start = r.end = length - 1;
            put(&r, "\"a\"");
            put(&r, "4");
        }
        for (size_t i = 0; i < VARIATIONS; i++)
            ord_propose_varied(s, guess->kin, text);
    }
}

/* An error in what the last repair put in is no step forward. */
static size_t progress(const ord_guess *guess)
{
    bool is_past_edit = guess->error_at >= guess->edit_end;
    bool is_helpful = ord_span_find(guess->error, "xpected") || !guess->error.length;
    size_t pieces = 0;
    for (size_t at = 0; at < guess->error_at; pieces++)
        at = ORD_MAX(at + 1,
                     pieces ? ord_past_piece(guess->text, at) : ord_past_word(guess->text, 1));
    return ord_span_find(guess->error, "one of") ? SIZE_MAX
           : is_past_edit && is_helpful          ? 2 + pieces
                                                 : 1;
}

void ord_propose_repairs(ord_speller *s, ord_kin *kin)
{
    const ord_guess *followed[MOST_FOLLOWED];
    for (size_t count = 0; count < MOST_FOLLOWED; count++) {
        const ord_guess *best = NULL;
        for (size_t i = 0; i < kin->refused.count; i++) {
            const ord_guess *guess = kin->refused.items[i];
            bool is_new = true;
            for (size_t j = 0; j < count; j++)
                is_new &= !ord_span_equal(followed[j]->error, guess->error);
            if (is_new && (!best || progress(guess) > progress(best)))
                best = guess;
        }
        if (!best)
            return;
        mend(s, followed[count] = best);
    }
}
