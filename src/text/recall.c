/* The table of spellings. A new one takes the place of any other that falls on its entry. */
#include "text/recall.h"
#include "support/limits.h"

/* No spelling nests deeper than it is long, so one that is recalled is within the limit. */
enum { LONGEST = 512, DEEPEST = ORD_MAX_TERM_DEPTH - 2 * LONGEST };

void ord_recall_start(ord_parser *p, size_t bytes)
{
    enum { LEAST_BITS = 4, MOST_BITS = 12, BYTES_AN_ENTRY = 32 };
    unsigned bits = LEAST_BITS;
    while (bits < MOST_BITS && (size_t)BYTES_AN_ENTRY << bits < bytes)
        bits++;
    p->spellings = ORD_NEW(&p->scratch, ord_spelling, (size_t)1 << bits);
    p->spelling_shift = 64 - bits;
}

void ord_recall_forget(ord_parser *p)
{
    p->recalls_from = p->lexer.token.span.text;
}

/* The key reaches as far as the first closing bracket, which need not be the last. */
const ord_term *ord_recall_bracketed(ord_parser *p, char close, ord_parse_rule *parse)
{
    ord_lexer *lexer = &p->lexer;
    const char *start = lexer->token.span.text;
    size_t left = (size_t)(lexer->end - start);
    const char *bracket = memchr(start, close, ORD_MIN(left, LONGEST));
    if (!bracket || p->term_depth > DEEPEST)
        return parse(p);
    uint64_t key = ord_spelling_key(p, (ord_span){start, (size_t)(bracket - start) + 1});
    ord_spelling *known = ord_spelling_at(p, key);
    if (known->key == key && known->term && known->text >= p->recalls_from &&
        known->length <= left && known->weight <= p->alias_budget &&
        memcmp(known->text, start, known->length) == 0) {
        p->alias_budget -= known->weight;
        lexer->cursor = start + known->length;
        ord_lexer_next(lexer);
        return known->term;
    }
    uint64_t budget = p->alias_budget;
    const ord_term *term = parse(p);
    size_t length = (size_t)(lexer->previous_end - start);
    if (length <= LONGEST && start[length - 1] == close && budget - p->alias_budget <= UINT32_MAX &&
        !memchr(start, '\n', length))
        *known = (ord_spelling){key, start, (uint32_t)length, (uint32_t)(budget - p->alias_budget),
                                .term = term};
    return term;
}
