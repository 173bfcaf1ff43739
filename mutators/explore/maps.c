/* Changing an affine map's results, or how many dimensions and symbols it has. */
#include "explore/terms.h"
#include "text/print.h"

#include <inttypes.h>

static void put_names(ord_buffer *text, const char *brackets, char letter, size_t count)
{
    ord_buffer_char(text, brackets[0]);
    for (size_t i = 0; i < count; i++)
        ord_buffer_format(text, "%s%c%zu", i ? ", " : "", letter, i);
    ord_buffer_char(text, brackets[1]);
}

static ord_buffer start_map(ord_mutation *m, size_t dimensions, size_t symbols)
{
    ord_buffer text = {.arena = m->e.scratch};
    ord_buffer_put(&text, "affine_map<");
    put_names(&text, "()", 'd', dimensions);
    put_names(&text, "[]", 's', symbols);
    ord_buffer_put(&text, " -> (");
    return text;
}

static const char *random_leaf(ord_mutation *m, size_t dimensions, size_t symbols)
{
    size_t at = ord_below(m, dimensions + symbols + 1);
    if (at == dimensions + symbols)
        return ord_format(m->e.scratch, "%" PRId64, ord_random_boundary(&m->e, 0));
    return ord_format(m->e.scratch, "%c%zu", at < dimensions ? 'd' : 's',
                      at < dimensions ? at : at - dimensions);
}

static const char *random_result(ord_mutation *m, size_t dimensions, size_t symbols)
{
    static const char *const operators[] = {"+", "+", "*", "mod", "floordiv", "ceildiv"};
    const char *left = random_leaf(m, dimensions, symbols);
    if (!ord_one_in(m->e.random, 3))
        return left;
    const char *operator= ORD_PICK(m->e.random, operators);
    return ord_format(m->e.scratch, "%s %s %s", left, operator,
                      random_leaf(m, *operator== '+' ? dimensions : 0, symbols));
}

const ord_term *ord_random_map(ord_mutation *m, size_t dimensions)
{
    size_t symbols = ord_one_in(m->e.random, 4);
    size_t count = ord_one_in(m->e.random, 2) ? 1 : dimensions;
    ord_buffer text = start_map(m, dimensions, symbols);
    for (size_t i = 0; i < count; i++) {
        ord_buffer_put(&text, i ? ", " : "");
        ord_buffer_put(&text, random_result(m, dimensions, symbols));
    }
    ord_buffer_put(&text, ")>");
    return ord_read_term(m, ord_buffer_text(&text));
}

const ord_term *ord_edit_map(ord_mutation *m, const ord_term *term)
{
    enum { MOST_INPUTS = 64 };
    if (term->kind != ORD_ATTR_AFFINE_MAP || term->ints[0] + term->ints[1] > MOST_INPUTS)
        return NULL;
    size_t dimensions = (size_t)term->ints[0], symbols = (size_t)term->ints[1];
    size_t count = term->num_children, edit = ord_below(m, 8), at = ord_below(m, count + 1);
    dimensions += (edit == 0) - (size_t)(edit == 1 && dimensions);
    symbols += (edit == 2) - (size_t)(edit == 1 && symbols);
    ord_buffer text = start_map(m, dimensions, symbols);
    bool keeps_results = edit != 1 && edit != 3 && (edit > 3 || ord_one_in(m->e.random, 2));
    for (size_t i = 0; i < count + (at == count && edit > 3); i++) {
        ord_buffer_put(&text, i ? ", " : "");
        if (keeps_results && (i != at || edit < 4))
            ord_term_print(&text, term->children[i], NULL, SIZE_MAX);
        else
            ord_buffer_put(&text, random_result(m, dimensions, symbols));
    }
    ord_buffer_put(&text, ")>");
    return ord_read_term(m, ord_buffer_text(&text));
}
