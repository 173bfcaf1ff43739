/* The spelling of types and attributes. */
#include "text/lexer.h"
#include "text/print.h"

typedef struct printer {
    ord_buffer *out;
    const ord_aliases *aliases;
    size_t limit;
} printer;

static void print(const printer *p, const ord_term *term);

static bool is_full(const printer *p)
{
    return p->out->count >= p->limit;
}

static inline void put_span(const printer *p, ord_span text)
{
    if (p->out->count + text.length <= p->limit)
        ord_buffer_add(p->out, text.text, text.length);
    else if (!is_full(p))
        ord_buffer_add(p->out, text.text, p->limit - p->out->count);
}

ORD_INLINE void put(const printer *p, const char *text)
{
    put_span(p, ord_span_of(text));
}

ORD_INLINE void put_int(const printer *p, const char *prefix, int64_t value)
{
    put(p, prefix);
    if (!is_full(p))
        ord_buffer_signed(p->out, value);
}

static void put_size(const printer *p, const char *prefix, int64_t value)
{
    if (value != ORD_DYNAMIC) {
        put_int(p, prefix, value);
    } else {
        put(p, prefix);
        put(p, "?");
    }
}

static bool is_plain(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

static void put_quoted(const printer *p, const ord_term *string)
{
    put(p, "\"");
    for (size_t i = 0; i < string->length && !is_full(p); i++) {
        size_t start = i, end = start + ORD_MIN(string->length - start, p->limit - p->out->count);
        while (i < end && is_plain(string->text[i]))
            i++;
        put_span(p, (ord_span){string->text + start, i - start});
        if (i < end && string->text[i] == '\\')
            put(p, "\\\\");
        else if (i < end)
            ord_buffer_format(p->out, "\\%02X", (unsigned char)string->text[i]);
    }
    put(p, "\"");
}

static void put_name(const printer *p, const ord_term *string)
{
    bool is_word = ord_is_word_start(string->text[0]);
    for (size_t i = 1; is_word && i < ORD_MIN(string->length, p->limit); i++)
        is_word = ord_is_word_part(string->text[i]);
    if (is_word)
        put_span(p, ord_term_span(string));
    else
        put_quoted(p, string);
}

static bool print_alias(const printer *p, const ord_term *term)
{
    const char *name = p->aliases ? p->aliases->names[term->id] : NULL;
    if (name)
        put(p, name);
    return name != NULL;
}

/* Prints nothing for NULL. */
ORD_INLINE void print_after(const printer *p, const char *prefix, const ord_term *term)
{
    if (term) {
        put(p, prefix);
        print(p, term);
    }
}

typedef void print_fn(const printer *p, const ord_term *term);

ORD_INLINE void print_list(const printer *p, const char *open, ord_terms items, print_fn *each,
                           const char *close)
{
    put(p, open);
    for (size_t i = 0; i < items.count && !is_full(p); i++) {
        if (i)
            put(p, ", ");
        each(p, items.items[i]);
    }
    put(p, close);
}

static ord_terms children_from(const ord_term *term, size_t first)
{
    return (ord_terms){term->children + first, term->num_children - first};
}

static void put_integer(const printer *p, const ord_term *type, int64_t value)
{
    bool is_unsigned = type->kind == ORD_TYPE_INTEGER && type->ints[1] == ORD_UNSIGNED;
    if (is_unsigned && !is_full(p))
        ord_buffer_unsigned(p->out, (uint64_t)value);
    else
        put_int(p, "", value);
}

static void print_bare_number(const printer *p, const ord_term *number)
{
    if (number->length)
        put_span(p, ord_term_span(number));
    else
        put_integer(p, number->children[0], number->ints[0]);
}

static void print_number(const printer *p, const ord_term *number)
{
    const ord_term *type = number->children[0];
    if (ord_type_is_signless(type) && ord_type_width(type) == 1) {
        put(p, number->ints[0] ? "true" : "false");
    } else {
        print_bare_number(p, number);
        print_after(p, " : ", type);
    }
}

/* In arrays and memory spaces, MLIR leaves out the type i64. */
static void print_tersely(const printer *p, const ord_term *term)
{
    if (term->kind == ORD_ATTR_INTEGER && ord_type_is_signless(term->children[0]) &&
        ord_type_width(term->children[0]) == 64)
        print_bare_number(p, term);
    else
        print(p, term);
}

static void print_integer_type(const printer *p, const ord_term *type)
{
    static const char *const prefixes[] = {"i", "si", "ui"};
    put_int(p, prefixes[type->ints[1]], type->ints[0]);
}

static void print_text(const printer *p, const ord_term *term)
{
    put_span(p, ord_term_span(term));
}

static void print_members(const printer *p, const ord_term *term)
{
    print_list(p, "<", children_from(term, 0), print, ">");
}

static void print_function(const printer *p, const ord_term *type)
{
    ord_terms results = ord_type_results(type);
    print_list(p, "(", ord_type_inputs(type), print, ") -> ");
    if (results.count == 1 && results.items[0]->kind != ORD_TYPE_FUNCTION)
        print(p, results.items[0]);
    else
        print_list(p, "(", results, print, ")");
}

static void print_shaped(const printer *p, const ord_term *type)
{
    ord_ints shape = ord_type_shape(type);
    put(p, ord_type_is_ranked(type) ? "<" : "<*x");
    for (size_t i = 0; i < shape.count && !is_full(p); i++) {
        bool scalable = ord_type_is_scalable(type, i);
        put_size(p, scalable ? "[" : "", shape.items[i]);
        put(p, scalable ? "]x" : "x");
    }
    print(p, type->children[0]);
    print_after(p, ", ", type->num_children > 1 ? type->children[1] : NULL);
    if (ord_type_memory_space(type)) {
        put(p, ", ");
        print_tersely(p, ord_type_memory_space(type));
    }
    put(p, ">");
}

static void print_dialect(const printer *p, const ord_term *term)
{
    print_text(p, term);
    for (size_t i = 1; i < term->num_children && !is_full(p); i++)
        print(p, term->children[i]);
    print_after(p, " : ", term->children[0]);
}

static void print_parameters(const printer *p, const ord_term *list)
{
    if (list->num_children)
        print_list(p, "<", children_from(list, 0), print, ">");
}

static void print_body_alias(const printer *p, const ord_term *piece)
{
    if (piece->num_children)
        print(p, piece->children[0]);
    else
        print_text(p, piece);
}

static void print_string(const printer *p, const ord_term *string)
{
    put_quoted(p, string);
    print_after(p, " : ", ord_attr_type(string));
}

static void print_symbol_ref(const printer *p, const ord_term *ref)
{
    for (size_t i = 0; i < ref->num_children && !is_full(p); i++) {
        put(p, i ? "::@" : "@");
        put_name(p, ref->children[i]);
    }
}

static void print_array(const printer *p, const ord_term *array)
{
    print_list(p, "[", children_from(array, 0), print_tersely, "]");
}

static void print_dictionary(const printer *p, const ord_term *dictionary)
{
    put(p, "{");
    for (size_t i = 0; i < dictionary->num_children && !is_full(p); i += 2) {
        if (i)
            put(p, ", ");
        put_name(p, dictionary->children[i]);
        if (dictionary->children[i + 1]->kind != ORD_ATTR_UNIT)
            print_after(p, " = ", dictionary->children[i + 1]);
    }
    put(p, "}");
}

static void print_dense_array(const printer *p, const ord_term *array)
{
    const ord_term *type = array->children[0];
    print_after(p, "<", type);
    for (size_t i = 0; i < array->num_ints && !is_full(p); i++) {
        put(p, i ? ", " : ": ");
        if (ord_type_width(type) == 1)
            put(p, array->ints[i] ? "true" : "false");
        else
            put_integer(p, type, array->ints[i]);
    }
    print_list(p, array->num_children > 1 ? ": " : "", children_from(array, 1), print_bare_number,
               ">");
}

static void print_elements(const printer *p, const ord_term *elements)
{
    put(p, "<");
    print_text(p, elements);
    print_after(p, "> : ", elements->children[0]);
}

static void print_strided(const printer *p, const ord_term *layout)
{
    size_t rank = layout->num_ints - 1;
    put(p, "<[");
    for (size_t i = 0; i < rank && !is_full(p); i++)
        put_size(p, i ? ", " : "", layout->ints[i]);
    put(p, "]");
    if (layout->ints[rank])
        put_size(p, ", offset: ", layout->ints[rank]);
    put(p, ">");
}

static void put_affine_names(const printer *p, const char *letter, int64_t count)
{
    for (int64_t i = 0; i < count && !is_full(p); i++) {
        if (i)
            put(p, ", ");
        put_int(p, letter, i);
    }
}

static void print_affine(const printer *p, const ord_term *term)
{
    put(p, "<(");
    put_affine_names(p, "d", term->ints[0]);
    put(p, term->ints[1] ? ")[" : ")");
    put_affine_names(p, "s", term->ints[1]);
    put(p, term->ints[1] ? "]" : "");
    print_list(p, term->kind == ORD_ATTR_AFFINE_MAP ? " -> (" : " : (", children_from(term, 0),
               print, ")>");
}

static int binding_power(const ord_term *expression)
{
    if (expression->kind != ORD_PART_OPERATOR || expression->num_children == 1)
        return 3;
    char sign = expression->text[0];
    return expression->text[1] == '=' ? 0 : sign == '+' || sign == '-' ? 1 : 2;
}

static void print_operator(const printer *p, const ord_term *expression)
{
    for (size_t i = 0; i < expression->num_children; i++) {
        if (i + 1 == expression->num_children) {
            put(p, i ? " " : "");
            print_text(p, expression);
            put(p, i ? " " : "");
        }
        /* Operators group to the left, so one of equal power on the right needs brackets. */
        bool bracketed =
            binding_power(expression->children[i]) < binding_power(expression) + (int)i;
        put(p, bracketed ? "(" : "");
        print(p, expression->children[i]);
        put(p, bracketed ? ")" : "");
    }
}

static void print_first_int(const printer *p, const ord_term *term)
{
    put_int(p, "", term->ints[0]);
}

static void print_distinct(const printer *p, const ord_term *term)
{
    put(p, "[");
    if (!is_full(p))
        ord_buffer_unsigned(p->out, (uint64_t)term->ints[0]);
    put(p, "]<");
    if (term->children[0]->kind != ORD_ATTR_UNIT)
        print(p, term->children[0]);
    put(p, ">");
}

static void print_location_form(const printer *p, const ord_term *location);

static void print_inner_location(const printer *p, const ord_term *location)
{
    if (!is_full(p) && !print_alias(p, location))
        print_location_form(p, location);
}

static void print_file_location(const printer *p, const ord_term *location)
{
    put_quoted(p, location->children[0]);
    for (size_t i = 1; i < location->num_ints; i++)
        put_int(p, i != 3 ? ":" : location->num_ints == 4 ? " to :" : " to ", location->ints[i]);
}

static void print_location_form(const printer *p, const ord_term *location)
{
    const ord_term *const *children = location->children;
    switch (location->ints[0]) {
    case ORD_LOCATION_FILE:
        print_file_location(p, location);
        break;
    case ORD_LOCATION_NAME:
        put_quoted(p, children[0]);
        if (children[1])
            print_list(p, "(", children_from(location, 1), print_inner_location, ")");
        break;
    case ORD_LOCATION_CALLSITE:
        print_list(p, "callsite(", (ord_terms){children, 1}, print_inner_location, " at ");
        print_list(p, "", children_from(location, 1), print_inner_location, ")");
        break;
    case ORD_LOCATION_FUSED:
        put(p, "fused");
        print_after(p, "<", children[0]);
        print_list(p, children[0] ? ">[" : "[", children_from(location, 1), print_inner_location,
                   "]");
        break;
    case ORD_LOCATION_DIALECT:
        print(p, children[0]);
        break;
    default:
        put(p, "unknown");
    }
}

static void print_location(const printer *p, const ord_term *location)
{
    put(p, "(");
    print_location_form(p, location);
    put(p, ")");
}

static const struct {
    const char *keyword;
    print_fn *rest;
} spellings[] = {
    [ORD_TYPE_INTEGER] = {"", print_integer_type},
    [ORD_TYPE_INDEX] = {"index", NULL},
    [ORD_TYPE_FLOAT] = {"", print_text},
    [ORD_TYPE_NONE] = {"none", NULL},
    [ORD_TYPE_COMPLEX] = {"complex", print_members},
    [ORD_TYPE_TUPLE] = {"tuple", print_members},
    [ORD_TYPE_FUNCTION] = {"", print_function},
    [ORD_TYPE_VECTOR] = {"vector", print_shaped},
    [ORD_TYPE_TENSOR] = {"tensor", print_shaped},
    [ORD_TYPE_UNRANKED_TENSOR] = {"tensor", print_shaped},
    [ORD_TYPE_MEMREF] = {"memref", print_shaped},
    [ORD_TYPE_UNRANKED_MEMREF] = {"memref", print_shaped},
    [ORD_TYPE_DIALECT] = {"!", print_dialect},
    [ORD_ATTR_UNIT] = {"unit", NULL},
    [ORD_ATTR_INTEGER] = {"", print_number},
    [ORD_ATTR_FLOAT] = {"", print_number},
    [ORD_ATTR_STRING] = {"", print_string},
    [ORD_ATTR_SYMBOL_REF] = {"", print_symbol_ref},
    [ORD_ATTR_ARRAY] = {"", print_array},
    [ORD_ATTR_DICTIONARY] = {"", print_dictionary},
    [ORD_ATTR_DENSE_ARRAY] = {"array", print_dense_array},
    [ORD_ATTR_DENSE] = {"dense", print_elements},
    [ORD_ATTR_DENSE_RESOURCE] = {"dense_resource", print_elements},
    [ORD_ATTR_SPARSE] = {"sparse", print_elements},
    [ORD_ATTR_STRIDED] = {"strided", print_strided},
    [ORD_ATTR_AFFINE_MAP] = {"affine_map", print_affine},
    [ORD_ATTR_AFFINE_SET] = {"affine_set", print_affine},
    [ORD_ATTR_DISTINCT] = {"distinct", print_distinct},
    [ORD_ATTR_LOCATION] = {"loc", print_location},
    [ORD_ATTR_DIALECT] = {"#", print_dialect},
    [ORD_PART_DIMENSION] = {"d", print_first_int},
    [ORD_PART_SYMBOL] = {"s", print_first_int},
    [ORD_PART_CONSTANT] = {"", print_first_int},
    [ORD_PART_OPERATOR] = {"", print_operator},
    [ORD_PART_TEXT] = {"", print_text},
    [ORD_PART_ALIAS] = {"", print_body_alias},
    [ORD_PART_PARAMETERS] = {"", print_parameters},
};

static void print_in_place(const printer *p, const ord_term *term)
{
    if (*spellings[term->kind].keyword)
        put(p, spellings[term->kind].keyword);
    if (spellings[term->kind].rest)
        spellings[term->kind].rest(p, term);
}

static void print(const printer *p, const ord_term *term)
{
    if (!is_full(p) && !print_alias(p, term))
        print_in_place(p, term);
}

void ord_term_print(ord_buffer *out, const ord_term *term, const ord_aliases *aliases, size_t limit)
{
    print(&(printer){out, aliases, limit}, term);
}

void ord_term_print_definition(ord_buffer *out, const ord_term *term, const ord_aliases *aliases)
{
    print_in_place(&(printer){out, aliases, SIZE_MAX}, term);
}

void ord_location_print(ord_buffer *out, const ord_term *location, const ord_aliases *aliases)
{
    print_list(&(printer){out, aliases, SIZE_MAX}, "loc(", ORD_TERMS(location),
               print_inner_location, ")");
}

const char *ord_term_show(ord_arena *arena, const ord_term *term)
{
    ord_buffer text = {.arena = arena};
    ord_term_print(&text, term, NULL, ORD_EXCERPT_LENGTH + 1);
    return ord_excerpt(arena, (ord_span){text.items, text.count});
}
