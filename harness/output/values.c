/* Numbers and storages as text. */
#include "output/values.h"
#include "text/print.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The fewest digits that read back as the same float. */
static void write_float(ord_buffer *out, ord_numeric format, uint64_t bits)
{
    if (bits == ord_float_nan(format)) {
        ord_buffer_put(out, "nan");
        return;
    }
    if (ord_float_is_nan(format, bits)) {
        ord_buffer_format(out, "0x%" PRIX64, bits);
        return;
    }
    char text[40];
    for (int digits = 1; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, ord_float_value(format, bits));
        if (ord_float_bits(format, strtod(text, NULL)) == bits)
            break;
    }
    double value = strtod(text, NULL);
    if (strstr(text, "e+") && value > -1e9 && value < 1e9)
        snprintf(text, sizeof text, "%.0f", value);
    ord_buffer_put(out, text);
    ord_buffer_put(out, strpbrk(text, ".ei") ? "" : ".0");
}

static bool is_unsigned(const ord_form *form)
{
    const ord_term *scalar = ord_type_element(ord_type_element(form->type));
    return scalar->kind == ORD_TYPE_INTEGER && scalar->ints[1] == ORD_UNSIGNED;
}

static void write_number(ord_buffer *out, const ord_form *form, ord_cell cell)
{
    if (cell.is_poison)
        ord_buffer_put(out, "poison");
    else if (form->numeric.fraction)
        write_float(out, form->numeric, cell.bits);
    else if (form->numeric.width == 1)
        ord_buffer_put(out, cell.bits ? "true" : "false");
    else if (is_unsigned(form))
        ord_buffer_unsigned(out, cell.bits);
    else
        ord_buffer_signed(out, ord_bits_signed(cell.bits, form->numeric.width));
}

/* Returns whether the number at this place is to be written. */
static bool separate(ord_buffer *out, size_t place, size_t count, size_t most)
{
    ord_buffer_put(out, !place ? "[" : place < count ? ", " : "");
    if (place < ORD_MIN(count, most))
        return true;
    ord_buffer_put(out, place < count ? "...]" : "]");
    return false;
}

static void write_numbers(ord_buffer *out, const ord_form *form, ord_cells numbers, size_t most)
{
    if (!ord_type_is_shaped(form->type))
        write_number(out, form, numbers.items[0]);
    else
        for (size_t i = 0; separate(out, i, numbers.count, most); i++)
            write_number(out, form, numbers.items[i]);
}

void ord_write_stored(ord_buffer *out, const ord_form *form, ord_bytes bytes, size_t at)
{
    size_t each = ord_numeric_bytes(form->numeric);
    if (!bytes.states || at + each > bytes.size)
        ord_buffer_put(out, "gone");
    else if (memchr(bytes.states + at, ORD_UNWRITTEN, each))
        ord_buffer_put(out, "uninitialised");
    else
        write_number(out, form, ord_bytes_get(bytes, at, form->numeric));
}

void ord_write_storage(ord_buffer *out, const ord_form *form, ord_bytes bytes, size_t most)
{
    size_t each = ord_numeric_bytes(form->numeric);
    for (size_t i = 0; separate(out, i, bytes.size / each, most); i++)
        ord_write_stored(out, form, bytes, i * each);
}

void ord_write_datum(ord_buffer *out, const ord_form *form, const ord_datum *datum, size_t most)
{
    for (size_t i = 0; i < form->num_dynamic; i++)
        ord_buffer_format(out, "%" PRId64 "%c", datum->extents[i],
                          i + 1 < form->num_dynamic ? 'x' : ':');
    if (ord_form_is_memory(form))
        ord_write_storage(out, form, datum->bytes, most);
    else if (form->kind == ORD_FORM_FUNCTION)
        ord_buffer_format(out, "@%s", datum->function.text);
    else
        write_numbers(out, form, datum->numbers, most);
}

void ord_write_arguments(ord_buffer *out, const ord_form *forms, const ord_datum *arguments,
                         size_t count, size_t most)
{
    for (size_t i = 0; i < count; i++) {
        const char *quote = forms[i].type->kind > ORD_TYPE_FLOAT ? "'" : "";
        ord_buffer_format(out, " %s", quote);
        ord_write_datum(out, &forms[i], &arguments[i], most);
        ord_buffer_put(out, quote);
    }
}

void ord_write_returned(ord_buffer *out, const ord_returned *result, size_t most)
{
    const ord_form *form = result->form;
    if (form->kind != ORD_FORM_NUMBERS && !result->identity) {
        ord_buffer_put(out, "poison");
    } else if (form->kind == ORD_FORM_NUMBERS || form->kind == ORD_FORM_MEMREF) {
        if (form->kind == ORD_FORM_MEMREF && (form->num_dynamic || !ord_type_is_ranked(form->type)))
            ord_buffer_format(out, "shape %s ", result->identity);
        write_numbers(out, form, result->numbers, most);
    } else {
        ord_buffer_put(out, result->identity);
    }
}

void ord_write_effect(ord_buffer *out, const ord_io *effect)
{
    if (effect->is_read)
        ord_buffer_format(out, "read %" PRId32 " = ", effect->descriptor);
    else
        ord_buffer_put(out, "write ");
    write_number(out, effect->form, effect->cell);
    ord_buffer_format(out, " : %s", ord_term_show(out->arena, effect->form->type));
}

void ord_write_miss(ord_buffer *out, const ord_miss *miss)
{
    ord_buffer_format(out, "'%s' %s", miss->op->name->text, miss->form ? "" : "got ");
    ord_buffer_put(out, miss->subject);
    if (miss->is_numbered)
        ord_buffer_format(out, " %" PRIu64, miss->number);
    if (!miss->form)
        return;
    ord_buffer_put(out, ": wanted ");
    write_number(out, miss->form, miss->wanted);
    ord_buffer_put(out, ", got ");
    write_number(out, miss->form, miss->actual);
}
