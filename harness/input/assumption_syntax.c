/* The grammar of `--assume`. */
#include "input/assumption.h"
#include "spec/spec.h"

static const ord_assumption_kind kinds[] = {
    {"int", ORD_SPEC_ASSUME_VALUE, ORD_CLAIMS_NUMBERS, false},
    {"fptr", ORD_SPEC_ASSUME_VALUE, ORD_CLAIMS_SYMBOL, false},
    {"intmem", ORD_SPEC_ASSUME_MEMORY, ORD_CLAIMS_NUMBERS, true},
    {"fptrmem", ORD_SPEC_ASSUME_MEMORY, ORD_CLAIMS_SYMBOL, true},
    {"str", ORD_SPEC_ASSUME_MEMORY, ORD_CLAIMS_STRING, true},
    {"global-unmodified", ORD_SPEC_ASSUME_UNMODIFIED, ORD_CLAIMS_UNMODIFIED, false},
    {"stream", ORD_SPEC_ASSUME_STREAM, ORD_CLAIMS_FILE, true},
    {"func", ORD_SPEC_ASSUME_PAIR, ORD_CLAIMS_PAIR, false},
};

#define SPACES " \t\r\n"

typedef struct reader {
    ord_arena *arena;
    ord_lexer lexer;
    const char *taken; /* The end of the last token that was. */
    ord_assumption *out;
    const char *fault;
} reader;

static bool unexpected(reader *r, const char *wanted)
{
    ord_token token = r->lexer.token;
    r->fault = token.kind == ORD_TOKEN_END
                   ? ord_format(r->arena, "wanted %s, got no more", wanted)
                   : ord_format(r->arena, "wanted %s, got '%s'", wanted,
                                ord_excerpt(r->arena, ord_span_of(token.span.text)));
    return false;
}

static void go_on_from(reader *r, const char *at)
{
    r->taken = r->lexer.cursor = at;
    ord_lexer_next(&r->lexer);
}

static bool accept(reader *r, int kind)
{
    if (r->lexer.token.kind != kind)
        return false;
    go_on_from(r, r->lexer.cursor);
    return true;
}

static bool accept_word(reader *r, const char *word)
{
    return ord_span_is(r->lexer.token.span, word) && accept(r, ORD_TOKEN_WORD);
}

static bool expect(reader *r, char punctuation)
{
    return accept(r, punctuation) || unexpected(r, ord_format(r->arena, "'%c'", punctuation));
}

static bool read_natural(reader *r, const char *wanted, uint64_t *number)
{
    if (r->lexer.token.kind != ORD_TOKEN_INTEGER || ord_magnitude_of(r->lexer.token.span).bits > 63)
        return unexpected(r, wanted);
    *number = ord_magnitude_of(r->lexer.token.span).low;
    return accept(r, ORD_TOKEN_INTEGER);
}

static ord_span unescaped(reader *r, ord_span literal)
{
    ord_buffer bytes = {.arena = r->arena};
    ord_unescape(&bytes, literal);
    return ord_buffer_span(&bytes);
}

static bool read_qualifiers(reader *r, int kind, ord_mention *mention)
{
    if (kind == ORD_TOKEN_VALUE && r->lexer.token.kind == ORD_TOKEN_HASH) {
        go_on_from(r, r->lexer.token.span.text + 1);
        if (!read_natural(r, "the number of a result", &mention->number))
            return false;
    }
    return !accept(r, ':') || read_natural(r, "a line", &mention->line);
}

static bool read_mention(reader *r, int kind, const char *wanted, ord_mention *mention)
{
    ord_span token = r->lexer.token.span;
    if (!accept(r, kind))
        return unexpected(r, wanted);
    *mention = (ord_mention){.name = token, .is_symbol = kind == ORD_TOKEN_SYMBOL};
    if (mention->is_symbol) {
        ord_span bare = ord_span_from(token, token.text + 1);
        mention->name = *bare.text == '"' ? unescaped(r, bare) : bare;
    } else if (!read_qualifiers(r, kind, mention)) {
        return false;
    }
    mention->spelling = ord_excerpt(r->arena, ord_span_before(token, r->taken));
    return true;
}

static bool read_subject(reader *r, bool may_be_global)
{
    ord_mention subject;
    bool is_global = may_be_global && r->lexer.token.kind == ORD_TOKEN_SYMBOL;
    if (!read_mention(r, is_global ? ORD_TOKEN_SYMBOL : ORD_TOKEN_VALUE,
                      may_be_global ? "a %value or a @global" : "a %value", &subject))
        return false;
    ORD_PUSH(r->arena, r->out->subjects, subject);
    return true;
}

static bool read_offset(reader *r)
{
    uint64_t offset = 0;
    if (accept(r, '[') && !(read_natural(r, "an offset from 0 up", &offset) && expect(r, ']')))
        return false;
    r->out->offset = (int64_t)offset;
    return true;
}

static bool read_string(reader *r)
{
    if (r->lexer.token.kind != ORD_TOKEN_STRING)
        return unexpected(r,
                          r->lexer.token.kind == ORD_TOKEN_BAD && *r->lexer.token.span.text == '"'
                              ? r->lexer.fault
                              : "a string in double quotes");
    r->out->value = unescaped(r, r->lexer.token.span);
    return accept(r, ORD_TOKEN_STRING);
}

/* Neither a path nor `-inf` is a token. A list reaches to its last bracket. */
static bool read_word(reader *r, const char *wanted)
{
    const char *start = r->taken + strspn(r->taken, SPACES), *end = start;
    for (int depth = 0; *end && (depth > 0 || !strchr(SPACES, *end)); end++)
        depth += *start == '[' ? (*end == '[') - (*end == ']') : 0;
    if (end == start)
        return unexpected(r, wanted);
    r->out->value = ord_span_copy(r->arena, (ord_span){start, (size_t)(end - start)});
    go_on_from(r, end);
    return true;
}

static bool read_file(reader *r)
{
    if (!(r->lexer.token.kind == ORD_TOKEN_STRING ? read_string(r) : read_word(r, "a file")))
        return false;
    /* The standard input is for modules. */
    const char *path = ord_span_is(r->out->value, "-") ? "./-" : r->out->value.text;
    const char *why = ord_read_file(r->arena, path, &r->out->value);
    if (why)
        r->fault = ord_format(r->arena, "cannot read %s: %s", path, why);
    return !why;
}

static bool read_pair(reader *r)
{
    if (!read_mention(r, ORD_TOKEN_SYMBOL, "the @function that assumes", &r->out->symbol) ||
        !read_mention(r, ORD_TOKEN_SYMBOL, "the @function that verifies", &r->out->verify))
        return false;
    if (!accept(r, '(') || accept(r, ')'))
        return true;
    do {
        if (!read_subject(r, true))
            return false;
    } while (accept(r, ','));
    return expect(r, ')');
}

static bool read_claim(reader *r)
{
    const ord_assumption_kind *kind = r->out->kind;
    if (kind->form == ORD_CLAIMS_PAIR)
        return read_pair(r);
    if (kind->form == ORD_CLAIMS_UNMODIFIED)
        return read_mention(r, ORD_TOKEN_SYMBOL, "a @global", &r->out->symbol);
    if (!read_subject(r, kind->is_of_memory) || (kind->is_of_memory && !read_offset(r)) ||
        !expect(r, '='))
        return false;
    if (kind->form == ORD_CLAIMS_SYMBOL)
        return read_mention(r, ORD_TOKEN_SYMBOL, "a @symbol", &r->out->symbol);
    if (kind->form == ORD_CLAIMS_NUMBERS)
        return !kind->is_of_memory && r->lexer.token.kind == '[' ? unexpected(r, "one number")
                                                                 : read_word(r, "a number");
    return kind->form == ORD_CLAIMS_FILE ? read_file(r) : read_string(r);
}

static bool read_kind(reader *r)
{
    const char *start = r->out->text + strspn(r->out->text, SPACES);
    ord_span word = {start, strcspn(start, SPACES "%@")};
    ord_buffer names = {.arena = r->arena};
    for (size_t i = 0; i < ORD_COUNT(kinds); i++) {
        if (ord_span_is(word, kinds[i].name)) {
            r->out->kind = &kinds[i];
            go_on_from(r, start + word.length);
            return true;
        }
        ord_buffer_format(&names, "%s%s",
                          !i                         ? ""
                          : i + 1 < ORD_COUNT(kinds) ? ", "
                                                     : " or ",
                          kinds[i].name);
    }
    return unexpected(r, ord_buffer_text(&names));
}

static bool read_place(reader *r)
{
    while (r->lexer.token.kind != ORD_TOKEN_END) {
        bool is_read = !r->out->function.spelling && accept_word(r, "in")
                           ? read_mention(r, ORD_TOKEN_SYMBOL, "a @function", &r->out->function)
                       : !r->out->block.spelling && accept_word(r, "from")
                           ? read_mention(r, ORD_TOKEN_BLOCK, "a ^block", &r->out->block)
                           : unexpected(r, "at most one `in @function` and one `from ^block`");
        if (!is_read)
            return false;
    }
    return true;
}

const char *ord_read_assumption(ord_arena *arena, const char *text, ord_assumption *assumption)
{
    *assumption = (ord_assumption){.text = text};
    reader r = {arena, ord_lexer_start((ord_source){text, strlen(text), 1}), .out = assumption};
    return read_kind(&r) && read_claim(&r) && read_place(&r) ? NULL : r.fault;
}
