/* Finding the names of ops in text of either syntax, which need not parse. */
#ifndef ORD_HARNESS_INPUT_OP_NAMES_H
#define ORD_HARNESS_INPUT_OP_NAMES_H

#include "support/buffer.h"

/* The op that starts on the line; empty if none does. In custom syntax its dialect may be left
 * out, and then it is not found. */
ord_span ord_op_of_line(ord_span line);

/* The op that the error opens with, or else the one that its line belongs to. NULL if neither. */
const char *ord_op_of_error(ord_arena *arena, ord_span text, uint32_t line, ord_span error);

#endif
