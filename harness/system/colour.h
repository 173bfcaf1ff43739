/* Colour, for terminals. */
#ifndef ORD_HARNESS_SYSTEM_COLOUR_H
#define ORD_HARNESS_SYSTEM_COLOUR_H

#include <stdio.h>

/* Texts to print: each starts a style, which lasts until `plain`. */
typedef struct ord_palette {
    const char *bad, *caution, *good, *aside, *strong, *plain;
} ord_palette;

/* All are empty if the stream is no terminal, NO_COLOR is not empty, or TERM is dumb. */
const ord_palette *ord_palette_for(FILE *stream);

#endif
