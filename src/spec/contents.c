/* The numbers that a claim stands for. */
#include "run/numbers.h"
#include "spec/spec.h"

static ord_cell *one_cell(ord_arena *arena, uint64_t bits)
{
    return ord_arena_copy(arena, &(ord_cell){.bits = bits}, 1, sizeof(ord_cell));
}

bool ord_contents_of_value(const ord_term *value, ord_arena *arena, ord_contents *contents)
{
    if (value->kind == ORD_ATTR_STRING) {
        ord_cell *bytes = ORD_NEW(arena, ord_cell, (size_t)value->length + 1);
        for (size_t i = 0; i < value->length; i++)
            bytes[i].bits = (unsigned char)value->text[i];
        *contents = (ord_contents){{bytes, (size_t)value->length + 1}, (uint64_t)value->length + 1};
        return true;
    }
    *contents = (ord_contents){.length = 1};
    if (!ord_read_numbers(value, arena, &contents->numbers))
        return false;
    ord_ints shape =
        value->kind == ORD_ATTR_DENSE ? ord_type_shape(value->children[0]) : (ord_ints){0};
    for (size_t i = 0; i < shape.count; i++)
        if (__builtin_mul_overflow(contents->length, (uint64_t)shape.items[i], &contents->length))
            return false;
    return contents->length <= INT64_MAX &&
           (contents->numbers.count == 1 || contents->numbers.count == contents->length);
}

bool ord_contents_of(const ord_op *op, ord_arena *arena, ord_contents *contents)
{
    const ord_term *value = ord_op_peek_attr(op, "value");
    const ord_term *function = ord_op_peek_attr(op, "function");
    if (function)
        *contents = (ord_contents){
            {one_cell(arena, ord_function_address(ord_term_span(function->children[0]))), 1}, 1};
    return function || (value && ord_contents_of_value(value, arena, contents));
}
