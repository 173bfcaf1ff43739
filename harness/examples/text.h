/* The outline of an example. It is in custom syntax, which only the target can parse, so brackets,
 * line starts and indentation have to do. */
#ifndef ORD_HARNESS_EXAMPLES_TEXT_H
#define ORD_HARNESS_EXAMPLES_TEXT_H

#include "spelling/vocabulary.h"

/* Opens the function that is put around loose ops. */
#define ORD_EXAMPLE_FUNCTION "func.func @ordeal_example() {"

typedef struct ord_statement ord_statement;

/* An op, an alias's definition, a block's label, or stray text. */
struct ord_statement {
    size_t start, end;
    ord_span name;           /* Of the op, as written; or of the alias or label, with its sigil. */
    const ord_schema_op *op; /* NULL if the schema has none of that name. */
    const ord_statement *parent, *next; /* The second in the same region. Either may be NULL. */
    size_t region_start, region_end;    /* Within the braces around it. */
    size_t body_start, body_end;        /* Of its own first region; 0 if it has none. */
};

typedef struct ord_snippet {
    const char *text;
    ORD_VEC(ord_statement *) statements; /* In the order in which they start. */
} ord_snippet;

/* With no comments or ellipses, and with its brackets closed. Empty for a grammar. */
const char *ord_example_cleaned(ord_arena *arena, const char *example);
ord_snippet ord_snippet_of(ord_arena *arena, const ord_schema *schema, const char *text);
/* The innermost, or NULL. */
const ord_statement *ord_statement_at(const ord_snippet *snippet, size_t at);
const char *ord_statement_text(ord_arena *arena, const ord_snippet *snippet,
                               const ord_statement *s);
bool ord_statement_has_trait(const ord_statement *statement, const char *trait);
bool ord_is_alias(const ord_statement *statement);
/* Past "%name" or "^name". */
size_t ord_past_name(const char *text, size_t at);
/* Past what opens a region: its brace, and any label. */
size_t ord_past_label(const char *text, size_t region_start);

/* ---- values.c ---- */

/* Defines the value that is used at `at`, as far out as isolation allows. */
const char *ord_with_value(ord_arena *arena, const ord_snippet *snippet, size_t at,
                           const char *type);
/* Likewise, all that seem to have no definition. */
const char *ord_with_values(ord_arena *arena, const ord_schema *schema, const char *text);
/* Gives the use at `at` a value of that type. */
const char *ord_with_retyped_use(ord_arena *arena, const ord_schema *schema,
                                 const ord_snippet *snippet, size_t at, const char *type);
/* Takes out the definition that was added for the name at `at`; NULL if there is none. */
const char *ord_without_value(ord_arena *arena, const ord_snippet *snippet, size_t at);

const char *ord_without_unused_values(ord_arena *arena, const char *text);

/* ---- syntax.c ---- */

/* Texts in which a syntax error in that statement may be gone. */
ord_words ord_guess_syntax(ord_arena *arena, const char *text, const ord_statement *statement,
                           size_t at, const char *error);

/* ---- repair.c ---- */

typedef struct ord_mender {
    ord_arena *arena;
    const ord_schema *schema;
    ord_vocabulary vocabulary;
    bool allows_unregistered;
    ord_map snippets; /* By the example's address. */
} ord_mender;

/* Of an example in the schema, once it is cleaned. */
const ord_snippet *ord_example_snippet(ord_mender *m, const char *example);
/* Texts in which the query's error may be mended, and which still show `op`. Most guesses are
 * wrong, so they are for an op that has no module yet. */
ord_words ord_mend_example(ord_mender *m, const ord_schema_op *op, const ord_query *query,
                           bool may_guess);

#endif
