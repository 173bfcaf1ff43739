/* The numbers that an attribute spells. The parser has held each to its type already. */
#include "ir/ir.h"
#include "run/numbers.h"
#include "text/lexer.h"

#include <inttypes.h>
#include <stdio.h>

#include <stdlib.h>

/* Like MLIR, it reads a decimal float as a double first. */
static bool read_number(ord_numeric format, ord_span text, ord_cell *cell)
{
    bool is_hex = ord_span_find(text, "0x");
    if (format.fraction && !is_hex) {
        if (text.length > ORD_LONGEST_DECIMAL)
            return false;
        cell->bits = ord_float_bits(format, ord_read_decimal(text));
    } else if (text.text[0] == 't' || text.text[0] == 'f') {
        cell->bits = text.text[0] == 't';
    } else {
        cell->bits = strtoull(text.text, NULL, is_hex ? 16 : 10) & ord_bits_mask(format.width);
    }
    return true;
}

/* `"0x..."` holds little-endian elements, and i1 eight to a byte. */
static bool read_blob(const ord_term *attr, ord_numeric format, size_t count, ord_arena *arena,
                      ord_cells *numbers)
{
    const char *digits = attr->text + 3;
    size_t bytes = (attr->length - 4) / 2, each = (format.width + 7) / 8;
    bool is_packed = format.width == 1;
    bool is_splat =
        bytes == each && (!is_packed || strspn(digits, "0") == 2 || strspn(digits, "fF") == 2);
    count = is_splat ? 1 : count;
    if (!each || count / 8 > bytes || bytes != (is_packed ? (count + 7) / 8 : count * each))
        return false;
    *numbers = (ord_cells){ORD_NEW(arena, ord_cell, count), count};
    for (size_t i = 0; i < count; i++) {
        const char *at = digits + 2 * (is_packed ? i / 8 : i * each);
        uint64_t bits = 0;
        for (size_t k = each; k-- > 0;)
            bits = bits << 8 |
                   (uint64_t)(16 * ord_hex_value(at[2 * k]) + ord_hex_value(at[2 * k + 1]));
        numbers->items[i].bits = bits >> (is_packed ? i % 8 : 0) & ord_bits_mask(format.width);
    }
    return true;
}

static bool read_dense(const ord_term *attr, ord_numeric format, ord_arena *arena,
                       ord_cells *numbers)
{
    static const char separators[] = "[], ";
    size_t count = ord_ints_product(ord_type_shape(ord_attr_type(attr)));
    if (attr->text[0] == '"')
        return attr->length >= 4 && read_blob(attr, format, count, arena, numbers);
    count = ord_attr_is_splat(attr) ? 1 : count;
    if (count > attr->length)
        return false;
    *numbers = (ord_cells){ORD_NEW(arena, ord_cell, count), count};
    const char *at = attr->text;
    for (size_t i = 0; i < count; i++) {
        at += strspn(at, separators);
        ord_span text = {at, strcspn(at, separators)};
        if (!text.length || !read_number(format, text, &numbers->items[i]))
            return false;
        at += text.length;
    }
    return true;
}

bool ord_read_numbers(const ord_term *attr, ord_arena *arena, ord_cells *numbers)
{
    ord_numeric format;
    const ord_term *type = ord_attr_type(attr);
    if (!type || !ord_numeric_of(ord_type_element(type), &format))
        return false;
    if (attr->kind == ORD_ATTR_DENSE)
        return read_dense(attr, format, arena, numbers);
    *numbers = (ord_cells){ORD_NEW(arena, ord_cell, 1), 1};
    numbers->items->bits = (uint64_t)ord_attr_int(attr) & ord_bits_mask(format.width);
    return attr->kind == ORD_ATTR_INTEGER ||
           (attr->kind == ORD_ATTR_FLOAT &&
            read_number(format, ord_term_span(attr), numbers->items));
}

/* A float is spelled as MLIR prints it: in decimal if seven digits say it exactly. */
const ord_term *ord_make_number(ord_module *module, const ord_term *type, uint64_t bits)
{
    ord_numeric format = {0};
    if (!ord_numeric_of(type, &format) || !format.fraction)
        return ord_make_integer(module, type, (int64_t)bits);
    double value = ord_float_value(format, bits);
    char text[32];
    snprintf(text, sizeof text, "%e", value);
    if (!strchr(text, '.') || ord_read_decimal(ord_span_of(text)) != value)
        snprintf(text, sizeof text, "0x%0*" PRIX64, (int)format.width / 4, bits);
    return ORD_TERM(module, .kind = ORD_ATTR_FLOAT, .children = ORD_TERMS(type),
                    .text = ord_span_of(text));
}

static void put_element(ord_buffer *text, const ord_term *number)
{
    const ord_term *type = ord_attr_type(number);
    if (number->kind == ORD_ATTR_FLOAT)
        ord_buffer_put(text, number->text);
    else if (ord_type_is_signless(type) && ord_type_width(type) == 1)
        ord_buffer_put(text, ord_attr_int(number) ? "true" : "false");
    else if (type->kind == ORD_TYPE_INTEGER && type->ints[1] == ORD_UNSIGNED)
        ord_buffer_unsigned(text, (uint64_t)ord_attr_int(number));
    else
        ord_buffer_signed(text, ord_attr_int(number));
}

const ord_term *ord_make_dense(ord_module *module, const ord_term *type, const uint64_t *bits)
{
    size_t count = (size_t)ord_type_shape(type).items[0];
    ord_buffer text = {.arena = &module->arena};
    ord_buffer_put(&text, "[");
    for (size_t i = 0; i < count; i++) {
        ord_buffer_put(&text, i ? ", " : "");
        put_element(&text, ord_make_number(module, ord_type_element(type), bits[i]));
    }
    ord_buffer_put(&text, "]");
    return ORD_TERM(module, .kind = ORD_ATTR_DENSE, .children = ORD_TERMS(type),
                    .ints = ORD_INTS(count == 1), .text = ord_buffer_span(&text));
}
