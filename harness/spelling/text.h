/* Cutting and joining IR text that nothing has parsed. */
#ifndef ORD_HARNESS_SPELLING_TEXT_H
#define ORD_HARNESS_SPELLING_TEXT_H

#include "support/buffer.h"

/* Past the string or the brackets that open at `at`, or else just past `at`. */
size_t ord_past_group(const char *text, size_t at);
size_t ord_past_word(const char *text, size_t at);
/* Past the word or number at `at`, with its sigil and its angle brackets. */
size_t ord_past_piece(const char *text, size_t at);
const char *ord_spliced(ord_arena *arena, const char *text, size_t start, size_t end,
                        const char *piece);
/* On one line, with no comments, and with every bracket closed. */
const char *ord_tidied(ord_arena *arena, const char *text);
bool ord_has_suffix(const char *text, const char *suffix);

#endif
