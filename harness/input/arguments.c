/* Numbers, lists and extents from the command line. */
#include "input/arguments.h"
#include "spec/spec.h"
#include "text/print.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

static const char *fault(ord_arena *arena, const char *wanted, const char *actual)
{
    return ord_format(arena, "wanted %s, got '%s'", wanted,
                      ord_excerpt(arena, ord_span_of(actual)));
}

static bool read_number(const char *word, ord_numeric numeric, ord_cell *cell)
{
    bool is_negative = *word == '-', is_hex = ord_text_starts(word + is_negative, "0x");
    char *end = NULL;
    errno = 0;
    *cell = (ord_cell){strcmp(word, "true") == 0, strcmp(word, "poison") == 0};
    if (cell->is_poison || (numeric.width == 1 && (cell->bits || strcmp(word, "false") == 0)))
        return true;
    if (numeric.fraction && !is_hex) {
        cell->bits = ord_float_bits(numeric, strtod(word, &end));
        return !*end;
    }
    uint64_t magnitude = strtoull(word + is_negative, &end, is_hex ? 16 : 10);
    cell->bits = (is_negative ? 0 - magnitude : magnitude) & ord_bits_mask(numeric.width);
    return isdigit((unsigned char)word[is_negative]) && !*end && !errno &&
           !(is_negative && numeric.fraction) &&
           magnitude <= (is_negative ? ord_bits_top(numeric.width) : ord_bits_mask(numeric.width));
}

static const char *read_function(ord_arena *arena, const ord_module *module, const char *word,
                                 const ord_op **function)
{
    *function =
        *word == '@' ? ord_find_top_symbol(module, "func.func", ord_span_of(word + 1)) : NULL;
    return *function ? NULL : fault(arena, "a function of the module, as @name", word);
}

const char *ord_read_scalar(ord_arena *arena, const ord_module *module, const char *word,
                            ord_numeric numeric, ord_cell *cell)
{
    if (*word == '@' && numeric.width == 64 && !numeric.fraction) {
        *cell = (ord_cell){.bits = ord_function_address(ord_span_of(word + 1))};
        return read_function(arena, module, word, &(const ord_op *){NULL});
    }
    if (*word && read_number(word, numeric, cell))
        return NULL;
    return fault(arena,
                 numeric.fraction
                     ? "a float, or its bits in hexadecimal"
                     : ord_format(arena, "an integer that fits %u bits", numeric.width),
                 word);
}

/* Inner brackets only help the eye: the numbers are taken in order. */
const char *ord_read_cells(ord_arena *arena, const ord_module *module, const char *text,
                           ord_numeric numeric, ord_cell_list *numbers)
{
    bool is_list = *text == '[';
    size_t depth = 0;
    for (const char *at = text; *at;) {
        size_t length = is_list ? strcspn(at, "[], \t\n") : strlen(at);
        if (at != text && !depth)
            return fault(arena, "nothing after the list", at);
        depth += !length && *at == '[';
        depth -= !length && *at == ']';
        const char *word = ord_arena_text(arena, at, length);
        at += ORD_MAX(length, 1);
        if (!length)
            continue;
        ord_cell cell;
        const char *wrong = ord_read_scalar(arena, module, word, numeric, &cell);
        if (wrong)
            return wrong;
        ORD_PUSH(arena, *numbers, cell);
    }
    return depth   ? fault(arena, "a ']' for each '['", text)
           : *text ? NULL
                   : fault(arena, "a value", text);
}

static bool read_extents(const char *text, size_t count, int64_t *extents)
{
    for (size_t i = 0; i < count; i++) {
        size_t digits = strspn(text, "0123456789");
        if (!digits || digits > 15 || text[digits] != (i + 1 < count ? 'x' : ':'))
            return false;
        for (; digits; digits--)
            extents[i] = 10 * extents[i] + (*text++ - '0');
        text++;
    }
    return count != 0;
}

/* How many numbers the type and the extents ask for. */
static uint64_t count_wanted(const ord_form *form, const int64_t *extents)
{
    if (form->kind == ORD_FORM_NUMBERS)
        return form->lanes;
    if (form->kind == ORD_FORM_POINTER)
        return ORD_MIN((uint64_t)extents[0], ORD_HUGE_BYTES) * form->lanes;
    return ord_form_bytes(form, extents) / ord_numeric_bytes(form->numeric);
}

static const char *read_function_argument(ord_arena *arena, const ord_module *module,
                                          const char *text, const ord_form *form, ord_datum *datum)
{
    const ord_op *function;
    const char *wrong = read_function(arena, module, text, &function);
    if (wrong)
        return wrong;
    datum->function = ord_span_of(text + 1);
    const ord_term *type = ord_function_type(function);
    return ord_term_equal(type, form->type)
               ? NULL
               : ord_format(arena, "wanted a function of that type, got one of %s",
                            ord_term_show(arena, type));
}

const char *ord_read_argument(ord_arena *arena, const ord_module *module, const char *text,
                              const ord_form *form, uint64_t most_bytes, ord_datum *datum)
{
    if (form->kind == ORD_FORM_FUNCTION)
        return read_function_argument(arena, module, text, form, datum);
    size_t num_extents = form->kind == ORD_FORM_POINTER ? 1 : form->num_dynamic;
    const char *colon = strchr(text, ':'), *values = colon ? colon + 1 : text;
    bool is_list = *values == '[';
    if (colon ? !read_extents(text, num_extents, datum->extents) : num_extents > (size_t)is_list)
        return fault(arena,
                     !num_extents ? "no extents, as none is dynamic"
                     : num_extents == 1
                         ? "a list, or an extent before the value, as in 8:0"
                         : ord_format(arena, "%zu extents first, as in 2x3:0", num_extents),
                     text);
    ord_cell_list given = {0};
    const char *wrong = ord_read_cells(arena, module, values, form->numeric, &given);
    if (wrong)
        return wrong;

    size_t each = ord_numeric_bytes(form->numeric);
    uint64_t count = given.count;
    if (num_extents && !colon) {
        if (!ord_form_fit(form, count * each, datum->extents))
            return ord_format(arena, "wanted a count of numbers that some extent gives, got %zu",
                              given.count);
    } else if ((count = count_wanted(form, datum->extents)) != given.count && is_list) {
        return ord_format(arena, "wanted %" PRIu64 " numbers, got %zu", count, given.count);
    }
    if (count > most_bytes / (ord_form_is_memory(form) ? 2 * each : sizeof(ord_cell)))
        return ord_format(arena, "wanted a size within --memory, got %" PRIu64 " numbers", count);

    if (ord_form_is_memory(form))
        datum->bytes = ord_bytes_create(arena, count * each);
    else
        datum->numbers = (ord_cells){ORD_NEW(arena, ord_cell, count), count};
    for (size_t i = 0; i < count && given.count; i++)
        if (ord_form_is_memory(form))
            ord_bytes_set(datum->bytes, i * each, form->numeric, given.items[i % given.count]);
        else
            datum->numbers.items[i] = given.items[i % given.count];
    return NULL;
}
