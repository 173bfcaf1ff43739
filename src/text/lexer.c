/* Cutting text into tokens, and reading the values of literals. */
#include "text/lexer.h"

#define IS_LETTER(c) (((c) >= 'a' && (c) <= 'z') || ((c) >= 'A' && (c) <= 'Z') || (c) == '_')
#define IS_IN_WORD(c) (IS_LETTER(c) || ((c) >= '0' && (c) <= '9') || (c) == '$' || (c) == '.')
#define IS_TOKEN(c)                                                                                \
    ((c) == '(' || (c) == ')' || (c) == '<' || (c) == '>' || (c) == '[' || (c) == ']' ||           \
     (c) == '}' || (c) == ',' || (c) == ':' || (c) == '=' || (c) == '?')
#define CLASS(c)                                                                                   \
    (IS_LETTER(c) * ORD_BYTE_STARTS_WORD | IS_IN_WORD(c) * ORD_BYTE_IN_WORD |                      \
     (IS_IN_WORD(c) || (c) == '-') * ORD_BYTE_IN_NAME | IS_TOKEN(c) * ORD_BYTE_IS_TOKEN)
#define CLASSES_4(c) CLASS(c), CLASS((c) + 1), CLASS((c) + 2), CLASS((c) + 3)
#define CLASSES_16(c) CLASSES_4(c), CLASSES_4((c) + 4), CLASSES_4((c) + 8), CLASSES_4((c) + 12)

const uint8_t ord_byte_classes[256] = {[32] = CLASSES_16(32), CLASSES_16(48), CLASSES_16(64),
                                       CLASSES_16(80),        CLASSES_16(96), CLASSES_16(112)};

#define EIGHT(byte) (UINT64_C(0x0101010101010101) * (byte))

/* Sets the top bit of each byte that is below the bound, and of no other. */
static uint64_t bytes_below(uint64_t word, unsigned bound)
{
    return ~(((word & EIGHT(0x7F)) + EIGHT(0x80 - bound)) | word) & EIGHT(0x80);
}

/* How many bytes come before the first that is not zero. */
static int zeros_before(uint64_t word)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_clzll(word) / 8;
#else
    return __builtin_ctzll(word) / 8;
#endif
}

ORD_INLINE const char *skip_indent(const char *at, const char *end)
{
    for (uint64_t others; end - at >= 8; at += 8)
        if ((others = ord_load_8(at) ^ EIGHT(' ')))
            return at + zeros_before(others);
    return at;
}

/* Stops at or before the first byte that may end a string or start an escape. */
ORD_INLINE const char *skip_plain_text(const char *at, const char *end)
{
    for (; end - at >= 8; at += 8) {
        uint64_t word = ord_load_8(at);
        uint64_t stops = bytes_below(word ^ EIGHT('"'), 1) | bytes_below(word ^ EIGHT('\\'), 1) |
                         bytes_below(word, ' ');
        if (stops)
            return at + zeros_before(stops);
    }
    return at;
}

static int peek(const ord_lexer *lexer, size_t ahead)
{
    return (size_t)(lexer->end - lexer->cursor) > ahead ? (unsigned char)lexer->cursor[ahead] : -1;
}

ord_lexer ord_lexer_start(ord_source source)
{
    ord_span text = {source.length ? source.text : "", source.length};
    const char *start = ord_without_byte_order_mark(text).text;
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
            at = skip_indent(at, end);
        } else if (*at == '/' && end - at > 1 && at[1] == '/') {
            while ((at = skip_plain_text(at, end)) < end && *at != '\n' && *at != '\r')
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
        lexer->cursor = skip_plain_text(lexer->cursor, lexer->end);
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
    const char *at = lexer->cursor;
    while (at < lexer->end && ord_is_digit(*at))
        at++;
    lexer->cursor = at;
}

static void skip_class(ord_lexer *lexer, unsigned class)
{
    const char *at = lexer->cursor;
    while (at < lexer->end && ord_byte_classes[(unsigned char)*at] & class)
        at++;
    lexer->cursor = at;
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

ORD_INLINE int lex_name(ord_lexer *lexer, int kind)
{
    const char *start = lexer->cursor;
    if (ord_is_digit(peek(lexer, 0)))
        skip_digits(lexer);
    else
        skip_class(lexer, ORD_BYTE_IN_NAME);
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
    skip_class(lexer, ORD_BYTE_IN_WORD);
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
    if (ord_is_word_start(c)) {
        skip_class(lexer, ORD_BYTE_IN_WORD);
        return ORD_TOKEN_WORD;
    }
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
    return c > ' ' && c <= '~' ? c : refuse(lexer, "ASCII text outside strings and comments");
}

ORD_APART static void next_of_any_kind(ord_lexer *lexer)
{
    ord_lexer_skip_space(lexer);
    const char *start = lexer->cursor;
    lexer->token.at = ord_lexer_position(lexer);
    lexer->token.kind = lex(lexer);
    lexer->token.span = (ord_span){start, (size_t)(lexer->cursor - start)};
}

/* The commonest kinds go by a path that calls nothing, and so saves no registers. */
void ord_lexer_next_slowly(ord_lexer *lexer)
{
    const char *start = lexer->cursor, *end = lexer->end;
    if (end - start > 2 && *start == '\n') {
        lexer->line++;
        lexer->line_start = ++start;
        lexer->cursor = start = skip_indent(start, end);
    }
    int kind = ORD_TOKEN_BAD;
    if (end - start > 2) {
        lexer->cursor++;
        if (ord_is_word_start(*start)) {
            skip_class(lexer, ORD_BYTE_IN_WORD);
            kind = ORD_TOKEN_WORD;
        } else if (*start == '%') {
            kind = lex_name(lexer, ORD_TOKEN_VALUE);
        } else if (*start == '-' && start[1] == '>') {
            lexer->cursor++;
            kind = ORD_TOKEN_ARROW;
        } else if (*start == '"') {
            const char *close = skip_plain_text(start + 1, end);
            kind = close < end && *close == '"' ? ORD_TOKEN_STRING : kind;
            lexer->cursor = close + (close < end);
        }
    }
    if (kind == ORD_TOKEN_BAD) {
        lexer->cursor = start;
        next_of_any_kind(lexer);
        return;
    }
    lexer->token = (ord_token){kind,
                               {start, (size_t)(lexer->cursor - start)},
                               {lexer->line, (uint32_t)(start - lexer->line_start) + 1}};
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

ORD_APART static ord_magnitude magnitude_of_long(ord_span literal)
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

ord_magnitude ord_magnitude_of(ord_span literal)
{
    enum { MOST_DIGITS = 19 };
    if (literal.length > MOST_DIGITS || ord_span_starts(literal, "0x"))
        return magnitude_of_long(literal);
    uint64_t value = 0;
    for (size_t i = 0; i < literal.length; i++)
        value = 10 * value + (uint64_t)(literal.text[i] - '0');
    return (ord_magnitude){value, value ? 64 - (size_t)__builtin_clzll(value) : 0,
                           value && !(value & (value - 1))};
}
