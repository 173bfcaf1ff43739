/* Editing a term as a tree of tokens. This reaches what has no structure of its own here: the
 * bodies of dialect types and attributes, and the literals of elements. */
#include "explore/terms.h"
#include "explore/token_list.h"
#include "text/print.h"
#include "text/read_term.h"

enum { LONGEST = 4096 };

const ord_term *ord_read_term(ord_mutation *m, const char *text)
{
    return ord_term_read(m->e.module, text, m->e.scratch, NULL);
}

const ord_term *ord_edit_tokens(ord_mutation *m, const ord_term *term)
{
    enum { TRIES = 6 };
    ord_buffer printed = {.arena = m->e.scratch};
    ord_term_print(&printed, term, NULL, LONGEST);
    const char *text = ord_buffer_text(&printed);
    ord_token_list tokens = ord_tokenize(m->e.scratch, ord_span_of(text));
    for (int i = 0; i < TRIES && tokens.count > 1 && printed.count < LONGEST; i++) {
        /* The first token says what kind of term it is, and stays. */
        const char *edited = ord_edit_token(&m->e, &tokens, 1 + ord_below(m, tokens.count - 1));
        const ord_term *other = edited ? ord_read_term(m, edited) : NULL;
        if (other && other != term && ord_term_is_type(other) == ord_term_is_type(term))
            return other;
    }
    return NULL;
}
