/* Cutting a file into modules. */
#include "text/split.h"

bool ord_split_next(ord_splitter *splitter, ord_source *module)
{
    if (splitter->done)
        return false;
    *module = (ord_source){splitter->rest.text, splitter->rest.length, splitter->lines_read + 1};
    while (splitter->rest.length) {
        ord_span line = ord_span_line(&splitter->rest);
        splitter->lines_read++;
        if (ord_span_is(ord_span_trim(line), ORD_SPLIT_MARKER)) {
            module->length = (size_t)(line.text - module->text);
            return true;
        }
    }
    splitter->done = true;
    return true;
}
