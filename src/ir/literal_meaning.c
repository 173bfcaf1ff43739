/* Which literals are one number: `1.0`, `1.000000e+00` and `0x3F800000` as an f32, or `[1, 1]` and
 * `1` as dense elements. */
#include "ir/term.h"
#include "support/map.h"

#include <stdlib.h>

/* Longer elements are data, which no constraint spells out, and reading them would cost time. */
enum { LONGEST_ELEMENTS = 1024 };

static unsigned fraction_bits(const ord_term *type)
{
    const char *stated = strchr(type->text, 'M');
    if (stated)
        return (unsigned)(stated[1] - '0');
    size_t width = ord_type_width(type);
    return type->text[0] == 'b' ? 7 : width < 32 ? 10 : width == 32 ? 23 : 52;
}

static uint64_t bits_of(double value)
{
    uint64_t bits;
    return *(uint64_t *)memcpy(&bits, &value, sizeof bits);
}

/* strtod() follows the locale in its decimal point alone, so it is given none. */
double ord_read_decimal(ord_span text)
{
    char digits[ORD_LONGEST_DECIMAL + 16];
    size_t length = 0, at = 0;
    long exponent = 0;
    for (bool is_fraction = false; at < text.length && (text.text[at] | ' ') != 'e'; at++) {
        bool is_point = text.text[at] == '.';
        exponent -= is_fraction;
        is_fraction |= is_point;
        if (!is_point)
            digits[length++] = text.text[at];
    }
    long stated = at < text.length ? strtol(text.text + at + 1, NULL, 10) : 0;
    exponent += ORD_MAX(ORD_MIN(stated, 9000), -9000);
    digits[length++] = 'e';
    digits[length++] = exponent < 0 ? '-' : '+';
    for (long place = 1000; place; place /= 10)
        digits[length++] = (char)('0' + labs(exponent) / place % 10);
    digits[length] = '\0';
    return strtod(digits, NULL);
}

static uint64_t float_meaning(const ord_term *type, ord_span text)
{
    size_t width = ord_type_width(type);
    bool is_hex = ord_span_starts(text, "0x");
    if (text.length > ORD_LONGEST_DECIMAL || width > 64 || (is_hex && width < 32))
        return ord_hash(text.text, text.length, 0);
    if (is_hex) {
        uint64_t bits = strtoull(text.text, NULL, 16);
        float single;
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        return width == 64 || single != single ? bits : bits_of(single);
    }
    /* Round to the type's precision, with ties to even. */
    uint64_t bits = bits_of(ord_read_decimal(text)), unit = UINT64_C(1)
                                                            << (52 - fraction_bits(type));
    return unit == 1 ? bits : (bits + unit / 2 - !(bits & unit)) & ~(unit - 1);
}

static uint64_t element_meaning(const ord_term *type, ord_span text)
{
    if (type->kind == ORD_TYPE_FLOAT)
        return float_meaning(type, text);
    if (text.text[0] == 't' || text.text[0] == 'f')
        return text.text[0] == 't';
    bool is_hex = ord_span_find(text, "0x");
    return (uint64_t)ord_type_wrap(type, (int64_t)strtoull(text.text, NULL, is_hex ? 16 : 10));
}

static bool elements_meaning(const ord_term *term, uint64_t *meaning)
{
    static const char separators[] = "[], \t\r\n";
    const ord_term *type = ord_type_element(term->children[0]);
    bool is_number = type->kind <= ORD_TYPE_FLOAT && ord_type_width(type) <= 64;
    if (!is_number || term->length > LONGEST_ELEMENTS || strpbrk(term->text, "\"/"))
        return false;
    uint64_t first = 0, all = 0;
    bool is_splat = true;
    size_t count = 0;
    for (const char *at = term->text; *(at += strspn(at, separators)); count++) {
        ord_span text = {at, strcspn(at, separators)};
        uint64_t element = element_meaning(type, text);
        first = count ? first : element;
        is_splat = is_splat && element == first;
        all = ord_hash_join(all, element);
        at += text.length;
    }
    *meaning =
        ord_hash_join(ord_hash_join(term->children[0]->meaning, is_splat), is_splat ? first : all);
    return true;
}

bool ord_literal_meaning(const ord_term *term, uint64_t *meaning)
{
    if (term->kind == ORD_ATTR_DENSE)
        return elements_meaning(term, meaning);
    if (term->children[0]->kind != ORD_TYPE_FLOAT)
        return false;
    *meaning = ord_hash_join(~term->children[0]->meaning,
                             float_meaning(term->children[0], ord_term_span(term)));
    return true;
}
