/* Cutting a file into modules at lines of `// -----`. */
#ifndef ORD_TEXT_SPLIT_H
#define ORD_TEXT_SPLIT_H

#include "support/buffer.h"

#define ORD_SPLIT_MARKER "// -----"

/* Start with `.rest` set to the text. Even empty text holds one module. */
typedef struct ord_splitter {
    ord_span rest;
    uint32_t lines_read;
    bool done;
} ord_splitter;

bool ord_split_next(ord_splitter *splitter, ord_source *module);

#endif
