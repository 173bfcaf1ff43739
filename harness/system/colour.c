/* Deciding on colour. */
#include "system/colour.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const ord_palette *ord_palette_for(FILE *stream)
{
    static const ord_palette none = {"", "", "", "", "", ""};
    static const ord_palette ansi = {.bad = "\033[1;31m",
                                     .caution = "\033[1;35m",
                                     .good = "\033[1;32m",
                                     .aside = "\033[1;36m",
                                     .strong = "\033[1m",
                                     .plain = "\033[0m"};
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if ((refusal && *refusal) || (terminal && strcmp(terminal, "dumb") == 0))
        return &none;
    return isatty(fileno(stream)) ? &ansi : &none;
}
