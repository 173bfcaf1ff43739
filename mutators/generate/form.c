/* Filling the blanks of a form. */
#include "generate/form.h"
#include "text/print.h"
#include "text/read_term.h"

const ord_term *ord_known_term(ord_editor *e, const char *text)
{
    return ord_term_read(e->module, text, e->scratch, NULL);
}

static const ord_term *fill(ord_editor *e, const char *text, size_t size, ord_terms scalars)
{
    ord_buffer filled = {.arena = e->scratch};
    for (; *text; text++) {
        if (*text == '@' || *text == '$')
            ord_term_print(&filled, scalars.items[*text == '$'], NULL, SIZE_MAX);
        else if (*text == 'N' || *text == 'M')
            ord_buffer_put(&filled, (char[]){(char)('0' + size + (*text == 'M')), 0});
        else
            ord_buffer_put(&filled, (char[]){*text, 0});
    }
    return ord_known_term(e, ord_buffer_text(&filled));
}

ord_filled_form ord_fill_form(ord_editor *e, ord_form form, const ord_term *first,
                              const ord_term *second)
{
    size_t size = 2 + ord_random_below(e->random, 7);
    ord_filled_form filled = {0};
    if (form.types)
        filled.types = fill(e, form.types, size, ORD_TERMS(first, second));
    if (form.attributes)
        filled.attributes = fill(e, ord_format(e->scratch, "{%s}", form.attributes), size,
                                 ORD_TERMS(first, second));
    return filled;
}

void ord_set_attributes(ord_op *op, const ord_term *dictionary)
{
    for (size_t i = 0; dictionary && i < dictionary->num_children; i += 2)
        ord_op_set_attr(op, dictionary->children[i]->text, dictionary->children[i + 1]);
}

const ord_term *ord_keyed_list(ord_editor *e, size_t count, const char *key)
{
    const ord_term **items = ORD_NEW(e->scratch, const ord_term *, count);
    for (size_t i = 0, keyed = ord_random_below(e->random, count); i < count; i++)
        items[i] = ord_known_term(e, ord_format(e->scratch, "{%s}", i == keyed ? key : ""));
    return ORD_TERM(e->module, .kind = ORD_ATTR_ARRAY, .children = {items, count});
}

const ord_term *ord_thread_mapping(ord_editor *e, size_t count, bool is_masked)
{
    ord_buffer text = {.arena = e->scratch};
    for (size_t i = 0; i < count; i++)
        ord_buffer_format(&text, "%s#gpu.thread<linear_dim_%zu>", i ? ", " : "[", i);
    ord_buffer_put(&text, is_masked ? ", #gpu.mask<3>]" : "]");
    return ord_known_term(e, ord_buffer_text(&text));
}
