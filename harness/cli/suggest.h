/* What a mistyped word was meant to be. */
#ifndef ORD_HARNESS_CLI_SUGGEST_H
#define ORD_HARNESS_CLI_SUGGEST_H

#include "support/buffer.h"

/* " (did you mean 'PREFIXNAME'?)" for the nearest of the names, or "" if none is near. */
const char *ord_suggestion(ord_arena *arena, ord_span word, const char *prefix, ord_words names);

#endif
