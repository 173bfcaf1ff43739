/* The lines, tokens and brackets of any bytes at all. */
#ifndef ORD_HARNESS_REDUCE_OUTLINE_H
#define ORD_HARNESS_REDUCE_OUTLINE_H

#include "text/lexer.h"

typedef struct ord_piece {
    int kind; /* A token's. */
    size_t start, end, line;
    size_t partner; /* The bracket that matches this one; otherwise its own index. */
} ord_piece;

typedef struct ord_line {
    size_t start, end; /* With the newline. */
    size_t indent;
    size_t closed_on; /* The line on which the last bracket that opens here closes, or this one. */
    size_t last;      /* Like `closed_on`, but going on past lines such as `} else {`. */
    bool closes;      /* Whether it closes a bracket of an earlier line. */
} ord_line;

typedef struct ord_outline {
    ORD_VEC(ord_piece) pieces;
    ORD_VEC(ord_line) lines;
} ord_outline;

ord_outline ord_outline_of(ord_arena *arena, ord_span text);

#endif
