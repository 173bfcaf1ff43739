/* Editing a term as a tree of tokens. This reaches what has no structure of its own here: the
 * bodies of dialect types and attributes, and the literals of elements. */
#include "explore/terms.h"
#include "explore/token_list.h"
#include "report/report.h"
#include "text/print.h"

enum { LONGEST = 4096 };

typedef struct transplant {
    ord_mutation *m;
    const ord_op *holder;
    const ord_term *term;
} transplant;

static void copy_term(void *data)
{
    transplant *t = data;
    t->term =
        ord_term_clone(t->m->e.module, t->holder->module, t->holder->properties, t->m->e.scratch);
}

/* Reads the text as the properties of an op, in a module of its own. */
const ord_term *ord_read_term(ord_mutation *m, const char *text)
{
    ord_span wrapped = ord_span_of(ord_format(m->e.scratch, "\"a.b\"() <%s> : () -> ()", text));
    ord_report ignored = {0};
    ord_module *module;
    ord_module_parse(m->request->context, (ord_source){wrapped.text, wrapped.length, 1}, &ignored,
                     &module);
    ord_arena_release(&ignored.arena);
    if (!module)
        return NULL;
    transplant t = {m, ord_op_following(module->root, module->root), NULL};
    ord_status status =
        ord_try((ord_arena *[]){m->e.scratch, &m->e.module->arena, NULL}, copy_term, &t);
    ord_module_destroy(module);
    if (status != ORD_OK)
        ord_arena_raise(m->e.scratch, status);
    return t.term;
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
