/* The tokens of MLIR's syntax. A lexer is a plain value: copy it to look ahead. */
#ifndef ORD_TEXT_LEXER_H
#define ORD_TEXT_LEXER_H

#include "support/buffer.h"

/* Punctuation of one character is that character. */
enum {
    ORD_TOKEN_END = 256,
    ORD_TOKEN_BAD, /* `fault` says what was wanted. */
    ORD_TOKEN_WORD,
    ORD_TOKEN_INTEGER,
    ORD_TOKEN_FLOAT,
    ORD_TOKEN_STRING,
    ORD_TOKEN_VALUE,  /* %name */
    ORD_TOKEN_BLOCK,  /* ^name */
    ORD_TOKEN_HASH,   /* #name */
    ORD_TOKEN_BANG,   /* !name */
    ORD_TOKEN_SYMBOL, /* @name or @"name" */
    ORD_TOKEN_ARROW,
    ORD_TOKEN_OPEN_METADATA,
    ORD_TOKEN_CLOSE_METADATA
};

typedef struct ord_token {
    int kind;
    ord_span span;
    ord_position at;
} ord_token;

typedef struct ord_lexer {
    const char *cursor, *end, *line_start;
    const char *previous_end; /* Of the token before the current one. */
    uint32_t line;
    const char *fault;
    ord_token token;
} ord_lexer;

/* Passes over a byte order mark, and reads the first token. */
ord_lexer ord_lexer_start(ord_source source);
void ord_lexer_next_slowly(ord_lexer *lexer);

/* Moves the cursor past white space and comments. */
void ord_lexer_skip_space(ord_lexer *lexer);
/* Moves the cursor, which is just inside a string, past its end. False sets `fault`. */
bool ord_lexer_skip_string(ord_lexer *lexer);

static inline ord_position ord_lexer_position(const ord_lexer *lexer)
{
    return (ord_position){lexer->line, (uint32_t)(lexer->cursor - lexer->line_start) + 1};
}

/* What each byte may be. */
enum {
    ORD_BYTE_STARTS_WORD = 1,
    ORD_BYTE_IN_WORD = 2,
    ORD_BYTE_IN_NAME = 4,
    ORD_BYTE_IS_TOKEN = 8
};
extern const uint8_t ord_byte_classes[256];

/* Half of all tokens are one byte, after at most one space. */
static inline void ord_lexer_next(ord_lexer *lexer)
{
    const char *at = lexer->previous_end = lexer->cursor;
    if (lexer->end - at >= 2) {
        lexer->cursor = at += *at == ' ';
        if (ord_byte_classes[(unsigned char)*at] & ORD_BYTE_IS_TOKEN) {
            lexer->token = (ord_token){*at, {at, 1}, ord_lexer_position(lexer)};
            lexer->cursor++;
            return;
        }
    }
    ord_lexer_next_slowly(lexer);
}

static inline bool ord_is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool ord_is_word_start(int c)
{
    return ord_byte_classes[(unsigned char)c] & ORD_BYTE_STARTS_WORD;
}

static inline bool ord_is_word_part(int c)
{
    return ord_byte_classes[(unsigned char)c] & ORD_BYTE_IN_WORD;
}

/* -1 if it is no hexadecimal digit. */
static inline int ord_hex_value(int c)
{
    int lower = c | 0x20;
    return ord_is_digit(c) ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* Appends the bytes that a string token stands for. */
void ord_unescape(ord_buffer *out, ord_span literal);

/* The magnitude of an integer token. */
typedef struct ord_magnitude {
    uint64_t low; /* Its low 64 bits. */
    size_t bits;
    bool is_power_of_two;
} ord_magnitude;

ord_magnitude ord_magnitude_of(ord_span literal);

#endif
