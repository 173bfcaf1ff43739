/* The diagnostics that an MLIR tool writes. */
#ifndef ORD_HARNESS_INPUT_MESSAGES_H
#define ORD_HARNESS_INPUT_MESSAGES_H

#include "support/buffer.h"

typedef struct ord_message {
    const char *severity; /* "error", "warning", "note" or "remark". */
    ord_span file, text;  /* The text's first line. */
    ord_position at;      /* As written. */
    uint32_t input_line;  /* In what the tool was given; 0 if it is elsewhere, or nowhere. */
    bool is_of_syntax; /* An error that seems to be the parser's. Only ord_next_error() sets it. */
} ord_message;

/* Each takes lines off the log until it has one. */
bool ord_next_message(ord_span *log, ord_message *message);
bool ord_next_error(ord_span *log, ord_message *error);

/* The line within the tool's input, or 0 for a position in some other file. */
uint32_t ord_input_line(ord_span file, uint32_t line);

/* The message without the names, numbers and types that an input can vary without end. What is
 * left tells one check from another. The op that it opens with stays. */
ord_span ord_message_gist(ord_arena *arena, ord_span text);

uint32_t ord_count_lines(ord_span text);

#endif
