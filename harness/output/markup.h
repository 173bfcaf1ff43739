/* Users' text in HTML, XML and Markdown. */
#ifndef ORD_HARNESS_OUTPUT_MARKUP_H
#define ORD_HARNESS_OUTPUT_MARKUP_H

#include "support/buffer.h"

/* The text, escaped for an element or a quoted attribute, between `open` and `close` as they are.
 * What XML cannot hold, such as control characters and bytes that are not UTF-8, becomes '?'. */
void ord_put_markup(ord_buffer *out, const char *open, ord_span text, const char *close);

/* The markup, with each "%s" replaced by a text that is escaped so. It has no other directive. */
void ord_put_html(ord_buffer *out, const char *markup, ...) ORD_PRINTF(2, 3);
/* Whether the text comes through with no '?'. */
bool ord_fits_markup(ord_span text);
/* With a percent sign and two digits for each byte that is not safe in the path of a URI. */
const char *ord_uri_path(ord_arena *arena, const char *path);

/* At least `shortest` backticks, and more than any run of them in the text, so that it stays text.
 */
const char *ord_markdown_fence(ord_arena *arena, ord_span text, size_t shortest);

#endif
