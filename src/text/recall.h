/* A module spells the same few types, names and dictionaries again and again. The parser remembers
 * what each spelling came to, and passes over it the next time. */
#ifndef ORD_TEXT_RECALL_H
#define ORD_TEXT_RECALL_H

#include "text/parser.h"

typedef const ord_term *ord_parse_rule(ord_parser *p);

struct ord_spelling {
    uint64_t key; /* Up to eight bytes of text are their own key. */
    const char *text;
    uint32_t length, weight; /* The second is what its aliases cost. */
    const ord_term *term;
    const ord_op_info *info; /* Of an op's name. */
};

void ord_recall_start(ord_parser *p, size_t bytes);
/* For when a name has gained a meaning. */
void ord_recall_forget(ord_parser *p);

static inline uint64_t ord_spelling_key(const ord_parser *p, ord_span text)
{
    if (text.length > 8)
        return ord_load_8(text.text) + 3 * ord_load_8(text.text + text.length / 2 - 4) +
               (ord_load_8(text.text + text.length - 8) << 1);
    static const char ones[16] = {-1, -1, -1, -1, -1, -1, -1, -1};
    char padded[8] = {0};
    if (p->lexer.end - text.text < 8)
        text.text = memcpy(padded, text.text, text.length);
    return ord_load_8(text.text) & ord_load_8(ones + 8 - text.length);
}

static inline ord_spelling *ord_spelling_at(const ord_parser *p, uint64_t key)
{
    return &p->spellings[(key ^ key >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> p->spelling_shift];
}

/* The entry for the current token. If that has no term, the caller may give it one. */
static inline ord_spelling *ord_recall_token(ord_parser *p)
{
    ord_span text = p->lexer.token.span;
    uint64_t key = ord_spelling_key(p, text);
    ord_spelling *known = ord_spelling_at(p, key);
    if (known->key != key || known->length != text.length ||
        (text.length > 8 && memcmp(known->text, text.text, text.length) != 0))
        *known = (ord_spelling){key, text.text, .length = (uint32_t)text.length};
    return known;
}

/* Runs a rule that ends with the bracket `close`, and whose result nothing after that can change.
 */
const ord_term *ord_recall_bracketed(ord_parser *p, char close, ord_parse_rule *parse);

#endif
