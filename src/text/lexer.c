/* Cutting text into tokens, and reading the values of literals. */
#include "text/lexer.h"

static int peek(const ord_lexer *lexer, size_t ahead)
{
    return (size_t)(lexer->end - lexer->cursor) > ahead ? (unsigned char)lexer->cursor[ahead] : -1;
}

ord_lexer ord_lexer_start(ord_source source)
{
    ord_span text = {source.length ? source.text : "", source.length};
    const char *start = text.text + (ord_span_starts(text, "\xEF\xBB\xBF") ? 3 : 0);
    ord_lexer lexer = {.cursor = start,
                       .end = text.text + text.length,
                       .line_start = start,
                       .line = ORD_MAX(source.first_line, 1)};
    ord_lexer_next(&lexer);
    return lexer;
}

void ord_lexer_skip_space(ord_lexer *lexer)
{
    const char *at = lexer->cursor, *end = lexer->end;
    while (at < end) {
        if (*at == ' ' || *at == '\t' || *at == '\r') {
            at++;
        } else if (*at == '\n') {
            lexer->line++;
            lexer->line_start = ++at;
        } else if (*at == '/' && end - at > 1 && at[1] == '/') {
            while (at < end && *at != '\n' && *at != '\r')
                at++;
        } else {
            break;
        }
    }
    lexer->cursor = at;
}

static int refuse(ord_lexer *lexer, const char *wanted)
{
    lexer->fault = wanted;
    return ORD_TOKEN_BAD;
}

bool ord_lexer_skip_string(ord_lexer *lexer)
{
    for (;; lexer->cursor++) {
        int c = peek(lexer, 0);
        if (c == '"') {
            lexer->cursor++;
            return true;
        }
        if (c < 0 || c == '\n' || c == '\v' || c == '\f') {
            lexer->fault = "a '\"' to close the string on its line";
            return false;
        }
        if (c != '\\')
            continue;
        int next = peek(lexer, 1);
        if (next != '"' && next != '\\' && next != 'n' && next != 't' &&
            (ord_hex_value(next) < 0 || ord_hex_value(peek(lexer, 2)) < 0)) {
            lexer->fault = "an escape of the form \\\", \\\\, \\n, \\t or two hexadecimal digits";
            return false;
        }
        lexer->cursor++;
    }
}

static void skip_digits(ord_lexer *lexer)
{
    while (ord_is_digit(peek(lexer, 0)))
        lexer->cursor++;
}

static void skip_word(ord_lexer *lexer)
{
    while (ord_is_word_part(peek(lexer, 0)))
        lexer->cursor++;
}

static int lex_number(ord_lexer *lexer, int first)
{
    if (first == '0' && peek(lexer, 0) == 'x' && ord_hex_value(peek(lexer, 1)) >= 0) {
        for (lexer->cursor++; ord_hex_value(peek(lexer, 0)) >= 0;)
            lexer->cursor++;
        return ORD_TOKEN_INTEGER;
    }
    skip_digits(lexer);
    if (peek(lexer, 0) != '.')
        return ORD_TOKEN_INTEGER;
    lexer->cursor++;
    skip_digits(lexer);
    size_t sign = peek(lexer, 1) == '-' || peek(lexer, 1) == '+';
    if ((peek(lexer, 0) == 'e' || peek(lexer, 0) == 'E') && ord_is_digit(peek(lexer, 1 + sign))) {
        lexer->cursor += 1 + sign;
        skip_digits(lexer);
    }
    return ORD_TOKEN_FLOAT;
}

static int lex_name(ord_lexer *lexer, int kind)
{
    const char *start = lexer->cursor;
    if (ord_is_digit(peek(lexer, 0)))
        skip_digits(lexer);
    else
        while (ord_is_word_part(peek(lexer, 0)) || peek(lexer, 0) == '-')
            lexer->cursor++;
    return lexer->cursor > start ? kind : refuse(lexer, "a name after this sign");
}

static int lex_symbol(ord_lexer *lexer)
{
    if (peek(lexer, 0) == '"') {
        lexer->cursor++;
        return ord_lexer_skip_string(lexer) ? ORD_TOKEN_SYMBOL : ORD_TOKEN_BAD;
    }
    if (!ord_is_word_start(peek(lexer, 0)))
        return refuse(lexer, "a letter, '_' or a string after '@'");
    skip_word(lexer);
    return ORD_TOKEN_SYMBOL;
}

static bool take_pair(ord_lexer *lexer, int first, int second)
{
    bool matches = peek(lexer, 0) == first && peek(lexer, 1) == second;
    lexer->cursor += matches ? 2 : 0;
    return matches;
}

static int lex(ord_lexer *lexer)
{
    int c = peek(lexer, 0);
    if (c < 0)
        return ORD_TOKEN_END;
    lexer->cursor++;
    switch (c) {
    case '"':
        return ord_lexer_skip_string(lexer) ? ORD_TOKEN_STRING : ORD_TOKEN_BAD;
    case '%':
        return lex_name(lexer, ORD_TOKEN_VALUE);
    case '^':
        return lex_name(lexer, ORD_TOKEN_BLOCK);
    case '!':
        return lex_name(lexer, ORD_TOKEN_BANG);
    case '#':
        return take_pair(lexer, '-', '}') ? ORD_TOKEN_CLOSE_METADATA
                                          : lex_name(lexer, ORD_TOKEN_HASH);
    case '@':
        return lex_symbol(lexer);
    case '{':
        return take_pair(lexer, '-', '#') ? ORD_TOKEN_OPEN_METADATA : c;
    case '-':
        if (peek(lexer, 0) != '>')
            return c;
        lexer->cursor++;
        return ORD_TOKEN_ARROW;
    default:
        break;
    }
    if (ord_is_digit(c))
        return lex_number(lexer, c);
    if (ord_is_word_start(c)) {
        skip_word(lexer);
        return ORD_TOKEN_WORD;
    }
    return c > ' ' && c <= '~' ? c : refuse(lexer, "ASCII text outside strings and comments");
}

void ord_lexer_next(ord_lexer *lexer)
{
    ord_lexer_skip_space(lexer);
    const char *start = lexer->cursor;
    lexer->token.at = ord_lexer_position(lexer);
    lexer->token.kind = lex(lexer);
    lexer->token.span = (ord_span){start, (size_t)(lexer->cursor - start)};
}

void ord_unescape(ord_buffer *out, ord_span literal)
{
    const char *end = literal.text + literal.length - 1;
    for (const char *at = literal.text + 1; at < end; at++) {
        char c = *at;
        if (c == '\\') {
            c = *++at;
            if (c == 'n' || c == 't')
                c = c == 'n' ? '\n' : '\t';
            else if (c != '"' && c != '\\')
                c = (char)(16 * ord_hex_value(c) + ord_hex_value(*++at));
        }
        ord_buffer_char(out, c);
    }
}

ord_magnitude ord_magnitude_of(ord_span literal)
{
    /* Exact up to 4,096 bits. Past that each digit counts for a little less than its worth, which
     * keeps the time linear and errs towards accepting. */
    enum { LIMBS = 128 };
    uint32_t limbs[LIMBS];
    limbs[0] = limbs[1] = 0;
    bool is_hex = ord_span_starts(literal, "0x");
    size_t used = 1, at = is_hex ? 2 : 0;
    for (; at < literal.length && used < LIMBS; at++) {
        uint64_t carry = (uint64_t)ord_hex_value(literal.text[at]);
        for (size_t i = 0; i < used; i++) {
            carry += (uint64_t)limbs[i] * (is_hex ? 16 : 10);
            limbs[i] = (uint32_t)carry;
            carry >>= 32;
        }
        if (carry)
            limbs[used++] = (uint32_t)carry;
    }
    ord_magnitude result = {.low = limbs[0] | (uint64_t)limbs[1] << 32};
    int ones = 0;
    for (size_t i = 0; i < used; i++)
        ones += __builtin_popcount(limbs[i]);
    if (ones)
        result.bits = 32 * used - (size_t)__builtin_clz(limbs[used - 1]);
    result.bits += (literal.length - at) * (is_hex ? 40 : 33) / 10;
    result.is_power_of_two = ones == 1;
    return result;
}
