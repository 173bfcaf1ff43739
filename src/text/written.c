/* Keeping the names that a text gives its values and blocks. */
#include "text/written.h"

static ord_written_name name_of(ord_module *module, ord_token token)
{
    return (ord_written_name){ord_span_copy(&module->arena, token.span).text,
                              .line = token.at.line};
}

void ord_written_add_values(ord_written_names *names, ord_module *module, ord_token name,
                            ord_value *const *values, size_t count)
{
    if (!names)
        return;
    ord_written_name written = name_of(module, name);
    for (; written.number < count; written.number++) {
        written.value = values[written.number];
        ORD_PUSH(&module->arena, *names, written);
    }
}

void ord_written_add_block(ord_written_names *names, ord_module *module, ord_token label,
                           ord_block *block)
{
    if (!names)
        return;
    ord_written_name written = name_of(module, label);
    written.block = block;
    ORD_PUSH(&module->arena, *names, written);
}
