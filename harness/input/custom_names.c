/* Reading names from the tokens just before an op. Those have one grammar in every dialect. */
#include "input/custom_names.h"

#include <stdlib.h>

ord_name_finder ord_name_finder_of(ord_arena *arena, ord_source source, ord_written_names *names)
{
    ord_name_finder finder = {.names = names};
    if (!names)
        return finder;
    /* Every walk backwards stops at this. */
    ORD_PUSH(arena, finder.tokens, (ord_token){.kind = ORD_TOKEN_END});
    for (ord_lexer lexer = ord_lexer_start(source); lexer.token.kind != ORD_TOKEN_END;
         ord_lexer_next(&lexer))
        ORD_PUSH(arena, finder.tokens, lexer.token);
    return finder;
}

static int compare_position(const void *key, const void *token)
{
    ord_position a = *(const ord_position *)key, b = ((const ord_token *)token)->at;
    return a.line != b.line ? (a.line > b.line) - (a.line < b.line)
                            : (a.column > b.column) - (a.column < b.column);
}

static const ord_token *token_at(const ord_name_finder *finder, ord_position at)
{
    return finder->tokens.count ? bsearch(&at, finder->tokens.items + 1, finder->tokens.count - 1,
                                          sizeof(ord_token), compare_position)
                                : NULL;
}

/* `%a, %b:2 =`, from its end. Returns the token before the op's first. */
static const ord_token *find_results(const ord_name_finder *finder, ord_op *op, const ord_token *at)
{
    for (size_t left = op->num_results;
         left && at->kind == (left == op->num_results ? '=' : ',');) {
        bool is_group = at[-1].kind == ORD_TOKEN_INTEGER && at[-2].kind == ':';
        uint64_t count = is_group ? ord_magnitude_of(at[-1].span).low : 1;
        const ord_token *name = at - (is_group ? 3 : 1);
        if (name->kind != ORD_TOKEN_VALUE || count > left)
            break;
        left -= count;
        ord_written_add_values(finder->names, op->module, *name, op->results + left, count);
        at = name - 1;
    }
    return at;
}

/* `^label(...):`, from its end. */
static void find_label(const ord_name_finder *finder, ord_block *block, const ord_token *at)
{
    if (at->kind != ':')
        return;
    at--;
    for (int depth = 0; at->kind != ORD_TOKEN_END && (depth || at->kind == ')'); at--)
        depth += (at->kind == ')') - (at->kind == '(');
    if (at->kind == ORD_TOKEN_BLOCK)
        ord_written_add_block(finder->names, block->region->module, *at, block);
}

void ord_find_op_names(const ord_name_finder *finder, ord_op *op)
{
    const ord_token *name = token_at(finder, op->at);
    const ord_op *parent = ord_op_parent(op);
    /* An op that is only implied has the position of its parent. */
    if (!name || (parent && name == token_at(finder, parent->at)))
        return;
    const ord_token *before = find_results(finder, op, name - 1);
    if (parent && !op->previous)
        find_label(finder, op->block, before);
}

void ord_find_argument_name(const ord_name_finder *finder, ord_value *argument, ord_position at)
{
    const ord_token *name = token_at(finder, at);
    if (name && name->kind == ORD_TOKEN_VALUE)
        ord_written_add_values(finder->names, argument->block->region->module, *name, &argument, 1);
}
