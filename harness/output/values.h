/* Arguments and results as `ordeal run` reads and writes them. */
#ifndef ORD_HARNESS_OUTPUT_VALUES_H
#define ORD_HARNESS_OUTPUT_VALUES_H

#include "run/machine.h"

/* Each is spelled so that reading it gives the same bits. A list stops after `most` numbers. */
void ord_write_stored(ord_buffer *out, const ord_form *form, ord_bytes bytes, size_t at);
void ord_write_storage(ord_buffer *out, const ord_form *form, ord_bytes bytes, size_t most);
void ord_write_datum(ord_buffer *out, const ord_form *form, const ord_datum *datum, size_t most);
/* Each after a space, and quoted for a shell. */
void ord_write_arguments(ord_buffer *out, const ord_form *forms, const ord_datum *arguments,
                         size_t count, size_t most);
void ord_write_returned(ord_buffer *out, const ord_returned *result, size_t most);
void ord_write_effect(ord_buffer *out, const ord_io *effect);
void ord_write_miss(ord_buffer *out, const ord_miss *miss);

#endif
