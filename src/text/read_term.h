/* Reading one type or attribute by itself. */
#ifndef ORD_TEXT_READ_TERM_H
#define ORD_TEXT_READ_TERM_H

#include "ir/ir.h"

/* NULL if the text is none; `fault` may then ask for the parser's message, in `scratch`. Runs under
 * ord_try() for that arena. */
const ord_term *ord_term_read(ord_module *module, const char *text, ord_arena *scratch,
                              const char **fault);

#endif
