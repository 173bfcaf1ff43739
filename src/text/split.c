/* Cutting a file into modules. */
#include "text/split.h"

/* The headings that --mlir-print-ir-after and its kin write are markers to MLIR too. */
static bool is_marker(ord_span line)
{
    return ord_span_is(line, ORD_SPLIT_MARKER) || ord_span_starts(line, ORD_SPLIT_MARKER "// ");
}

bool ord_split_next(ord_splitter *splitter, ord_source *module)
{
    if (splitter->done)
        return false;
    *module = (ord_source){splitter->rest.text, splitter->rest.length, splitter->lines_read + 1};
    while (splitter->rest.length) {
        ord_span line = ord_span_line(&splitter->rest);
        splitter->lines_read++;
        if (is_marker(ord_span_trim(line))) {
            module->length = (size_t)(line.text - module->text);
            return true;
        }
    }
    splitter->done = true;
    return true;
}
