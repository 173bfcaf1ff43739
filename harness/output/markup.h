/* Users' text in HTML, XML and Markdown. */
#ifndef ORD_HARNESS_OUTPUT_MARKUP_H
#define ORD_HARNESS_OUTPUT_MARKUP_H

#include "support/buffer.h"

/* The text, escaped for an element or a quoted attribute, between `open` and `close` as they are.
 * What XML cannot hold, such as control characters and bytes that are not UTF-8, becomes '?'. */
void ord_put_markup(ord_buffer *out, const char *open, ord_span text, const char *close);

/* At least `shortest` backticks, and more than any run of them in the text, so that it stays text.
 */
const char *ord_markdown_fence(ord_arena *arena, ord_span text, size_t shortest);

#endif
