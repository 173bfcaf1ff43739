/* Text as a list of tokens, for edits that know no grammar beyond brackets and commas. */
#ifndef ORD_MUTATORS_EXPLORE_TOKEN_LIST_H
#define ORD_MUTATORS_EXPLORE_TOKEN_LIST_H

#include "core/edit.h"
#include "text/lexer.h"

typedef struct ord_token_list {
    ord_span text;
    ord_token *items;
    size_t count, capacity;
} ord_token_list;

ord_token_list ord_tokenize(ord_arena *arena, ord_span text);
bool ord_token_is_one_of(ord_token token, const char *punctuation);
/* The end of what starts at `first`: tokens up to one of `stops`, with their brackets. */
size_t ord_end_of_run(const ord_token_list *tokens, size_t first, const char *stops);
const char *ord_tokens_text(ord_arena *arena, const ord_token_list *tokens, size_t first,
                            size_t end);
/* The whole text, with those tokens replaced. There must be at least one. */
const char *ord_replace_tokens(ord_arena *arena, const ord_token_list *tokens, size_t first,
                               size_t end, const char *replacement);

/* Repeats or drops the list item after that token, or changes the token for one like it. Uses only
 * the editor's scratch and random stream. NULL if it can do neither. */
const char *ord_edit_token(ord_editor *e, const ord_token_list *tokens, size_t at);

#endif
