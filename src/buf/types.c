/* The types of buffers and pointers: what the parser allows, and reading and making them. */
#include "buf/buf.h"
#include "registry/registry.h"

#define BUFFER "buf.buffer"
#define POINTER "buf.ptr"

static bool is_defined_as(const ord_term *type, const char *name)
{
    return type->kind == ORD_TYPE_DIALECT && strcmp(type->text, name) == 0 &&
           ord_term_parameter_list(type);
}

bool ord_type_is_buffer(const ord_term *type)
{
    return is_defined_as(type, BUFFER);
}

bool ord_type_is_pointer(const ord_term *type)
{
    return is_defined_as(type, POINTER);
}

int64_t ord_buf_lanes(const ord_term *type)
{
    return type->kind == ORD_TYPE_VECTOR ? ord_type_shape(type).items[0] : 1;
}

int64_t ord_buf_bytes(const ord_term *type)
{
    const ord_term *scalar = ord_type_element(type);
    size_t width = scalar->kind == ORD_TYPE_INDEX ? 64 : ord_type_width(scalar);
    return ord_buf_lanes(type) * (int64_t)(width / 8);
}

const ord_term *ord_make_with_lanes(ord_module *module, const ord_term *scalar, int64_t lanes)
{
    if (lanes == 1)
        return scalar;
    return ORD_TERM(module, .kind = ORD_TYPE_VECTOR, .children = ORD_TERMS(scalar),
                    .ints = ORD_INTS(lanes, false));
}

/* ---- Layouts ---- */

static int64_t option(const ord_term *options, const char *key)
{
    const ord_term *value = ord_attr_lookup(options, key);
    return value ? ord_attr_int(value) : 0;
}

static size_t read_list(const ord_term *array, int64_t *list)
{
    ord_terms items = ord_term_items(array);
    for (size_t i = 0; i < items.count; i++)
        list[i] = ord_attr_int(items.items[i]);
    return items.count;
}

ord_buf_layout ord_buf_layout_of(const ord_term *type)
{
    ord_terms parameters = ord_term_items(type);
    ord_buf_layout layout = {.element = parameters.items[0], .scope = ORD_BUF_GLOBAL};
    const ord_term *last = parameters.items[parameters.count - 1];
    if (parameters.count > 1 && parameters.items[1]->kind == ORD_ATTR_ARRAY)
        layout.rank = read_list(parameters.items[1], layout.shape);
    if (last->kind == ORD_ATTR_STRING)
        layout.scope = last->text;
    if (last->kind != ORD_ATTR_DICTIONARY)
        return layout;
    const ord_term *scope = ord_attr_lookup(last, "scope");
    const ord_term *strides = ord_attr_lookup(last, "strides");
    layout.scope = scope ? scope->text : layout.scope;
    layout.has_strides = strides && read_list(strides, layout.strides);
    layout.offset = option(last, "offset");
    layout.align = option(last, "align");
    layout.offset_factor = option(last, "offset_factor");
    return layout;
}

static const ord_term *make_number(ord_module *module, int64_t value)
{
    return ord_make_integer(module, ord_make_integer_type(module, 64, ORD_SIGNLESS), value);
}

static const ord_term *make_list(ord_module *module, const int64_t *list, size_t count)
{
    const ord_term *items[ORD_BUF_MOST_RANK];
    for (size_t i = 0; i < count; i++)
        items[i] = make_number(module, list[i]);
    return ORD_TERM(module, .kind = ORD_ATTR_ARRAY, .children = {items, count});
}

/* NULL for the default. */
static const ord_term *make_scope(ord_module *module, const char *scope)
{
    return strcmp(scope, ORD_BUF_GLOBAL) == 0 ? NULL : ord_make_string(module, ord_span_of(scope));
}

static const ord_term *make_defined(ord_module *module, const char *name, ord_terms parameters)
{
    parameters.count -= !parameters.items[parameters.count - 1];
    return ord_make_defined(module, ord_context_term(module->context, true, ord_span_of(name)),
                            parameters);
}

const ord_term *ord_make_buffer_type(ord_module *module, const ord_buf_layout *layout)
{
    const struct {
        const char *key;
        int64_t value;
    } numbers[] = {{"align", layout->align},
                   {"offset", layout->offset},
                   {"offset_factor", layout->offset_factor}};
    const ord_term *pairs[2 * (ORD_COUNT(numbers) + 2)], *scope = make_scope(module, layout->scope);
    size_t count = 0;
    for (size_t i = 0; i < ORD_COUNT(numbers); i++)
        if (numbers[i].value) {
            pairs[count++] = ord_make_string(module, ord_span_of(numbers[i].key));
            pairs[count++] = make_number(module, numbers[i].value);
        }
    if (scope) {
        pairs[count++] = ord_make_string(module, ord_span_of("scope"));
        pairs[count++] = scope;
    }
    if (layout->has_strides) {
        pairs[count++] = ord_make_string(module, ord_span_of("strides"));
        pairs[count++] = make_list(module, layout->strides, layout->rank);
    }
    const ord_term *options = count ? ord_make_dictionary(module, pairs, count / 2) : NULL;
    const ord_term *shape = make_list(module, layout->shape, layout->rank);
    return make_defined(module, BUFFER, ORD_TERMS(layout->element, shape, options));
}

const ord_term *ord_make_pointer_type(ord_module *module, const ord_buf_layout *layout)
{
    return make_defined(module, POINTER,
                        ORD_TERMS(layout->element, make_scope(module, layout->scope)));
}

bool ord_buf_layouts_equal(const ord_buf_layout *a, const ord_buf_layout *b)
{
    return a->element == b->element && strcmp(a->scope, b->scope) == 0 &&
           ord_ints_equal((ord_ints){a->shape, a->rank}, (ord_ints){b->shape, b->rank}) &&
           ord_ints_equal((ord_ints){a->strides, a->has_strides ? a->rank : 0},
                          (ord_ints){b->strides, b->has_strides ? b->rank : 0}) &&
           a->offset == b->offset && a->align == b->align && a->offset_factor == b->offset_factor;
}

size_t ord_buf_num_dynamic(const ord_buf_layout *layout)
{
    size_t count = 0;
    for (size_t i = 0; i < layout->rank; i++)
        count += layout->shape[i] == ORD_BUF_DYNAMIC;
    return count;
}

bool ord_buf_is_plain(const ord_buf_layout *layout)
{
    return layout->rank == 1 && !layout->has_strides && !layout->offset;
}

static int64_t capped_product(int64_t a, int64_t b)
{
    return b && a > ORD_BUF_MOST_BYTES / b ? ORD_BUF_MOST_BYTES : a * b;
}

/* As if no extent were less than 1, so that an empty buffer's strides are bounded too. */
static int64_t span_if_filled(const ord_buf_layout *layout)
{
    int64_t span = layout->offset + 1, row = 1;
    for (size_t i = layout->rank; i-- > 0;) {
        int64_t extent = ORD_MAX(layout->shape[i], 1);
        span += capped_product(extent - 1, layout->has_strides ? layout->strides[i] : row);
        row = capped_product(row, extent);
    }
    return span;
}

int64_t ord_buf_span(const ord_buf_layout *layout)
{
    for (size_t i = 0; i < layout->rank; i++)
        if (!layout->shape[i])
            return 0;
    return span_if_filled(layout);
}

bool ord_buf_layout_is_allowed(const ord_buf_layout *layout)
{
    return ord_buf_lanes(layout->element) <= ORD_BUF_MOST_LANES &&
           ord_buf_num_dynamic(layout) <= ORD_BUF_MOST_DYNAMIC &&
           capped_product(span_if_filled(layout), ord_buf_bytes(layout->element)) <
               ORD_BUF_MOST_BYTES;
}

/* ---- What the parser allows ---- */

static ord_truth is_element(const ord_term *type, const void *data)
{
    (void)data;
    if (type->kind == ORD_TYPE_VECTOR) {
        if (ord_type_shape(type).count != 1 || ord_type_is_scalable(type, 0) ||
            ord_buf_lanes(type) < 2 || ord_buf_lanes(type) > ORD_BUF_MOST_LANES)
            return ORD_NO;
        type = ord_type_element(type);
    }
    size_t width = ord_type_width(type);
    bool is_wide = width == 16 || width == 32 || width == 64;
    return ord_truth_of(type->kind == ORD_TYPE_INDEX || (type->kind == ORD_TYPE_FLOAT && is_wide) ||
                        (ord_type_is_signless(type) && (is_wide || width == 8)));
}

static bool is_number(const ord_term *attr, int64_t least)
{
    return attr->kind == ORD_ATTR_INTEGER && ord_type_is_signless(attr->children[0]) &&
           ord_type_width(attr->children[0]) == 64 && ord_attr_int(attr) >= least &&
           ord_attr_int(attr) < ORD_BUF_MOST_BYTES;
}

static bool is_list(const ord_term *attr, int64_t least)
{
    bool holds = attr->kind == ORD_ATTR_ARRAY && attr->num_children <= ORD_BUF_MOST_RANK;
    for (size_t i = 0; holds && i < attr->num_children; i++)
        holds = is_number(attr->children[i], least);
    return holds;
}

static ord_truth is_shape(const ord_term *attr, const void *data)
{
    (void)data;
    return ord_truth_of(is_list(attr, ORD_BUF_DYNAMIC));
}

static ord_truth is_scope(const ord_term *attr, const void *data)
{
    (void)data;
    return ord_truth_of(attr->kind == ORD_ATTR_STRING && !ord_attr_type(attr) && attr->length &&
                        strlen(attr->text) == attr->length);
}

static bool is_option(ord_span key, const ord_term *value)
{
    if (ord_span_is(key, "strides"))
        return is_list(value, 0);
    if (ord_span_is(key, "scope"))
        return is_scope(value, NULL) == ORD_YES;
    if (ord_span_is(key, "offset"))
        return is_number(value, 0);
    return (ord_span_is(key, "align") || ord_span_is(key, "offset_factor")) && is_number(value, 1);
}

static ord_truth are_options(const ord_term *attr, const void *data)
{
    (void)data;
    bool holds = attr->kind == ORD_ATTR_DICTIONARY;
    for (size_t i = 0; holds && i < attr->num_children; i += 2)
        holds = is_option(ord_term_span(attr->children[i]), attr->children[i + 1]);
    return ord_truth_of(holds);
}

/* Mutators ask about terms whose parameters nobody has checked. */
static bool has_sound_parameters(ord_terms parameters)
{
    return parameters.count >= 2 && is_element(parameters.items[0], NULL) &&
           is_shape(parameters.items[1], NULL) &&
           (parameters.count == 2 ||
            (parameters.count == 3 && are_options(parameters.items[2], NULL)));
}

static ord_truth has_all_strides(const ord_term *type, const void *data)
{
    (void)data;
    ord_terms parameters = ord_term_items(type);
    if (!has_sound_parameters(parameters))
        return ORD_NO;
    const ord_term *strides = ord_attr_lookup(parameters.items[parameters.count - 1], "strides");
    return ord_truth_of(!strides || !strides->num_children ||
                        strides->num_children == parameters.items[1]->num_children);
}

static ord_truth is_in_limits(const ord_term *type, const void *data)
{
    (void)data;
    if (!has_sound_parameters(ord_term_items(type)))
        return ORD_NO;
    ord_buf_layout layout = ord_buf_layout_of(type);
    return ord_truth_of(ord_buf_layout_is_allowed(&layout));
}

static const ord_constraint element = {
    .summary = "i8, i16, i32, i64, index, bf16, f16, f32 or f64, or a vector of 2 to 1024 of them",
    .test = is_element};
static const ord_constraint shape = {
    .summary = "an array of up to 16 extents, where -1 is a dynamic one", .test = is_shape};
static const ord_constraint scope = {.summary = "the name of a scope", .test = is_scope};
static const ord_constraint options = {
    .summary = "a dictionary of strides and an offset from 0 up, a scope, and an align and an "
               "offset_factor from 1 up",
    .test = are_options};
static const ord_constraint strided = {.summary = "no strides, or one for each extent",
                                       .test = has_all_strides};
static const ord_constraint limited = {
    .summary = "at most 6 dynamic extents, and a span of less than 2^48 bytes",
    .test = is_in_limits};
static const ord_constraint whole = {.all_of = ORD_CONSTRAINTS(&strided, &limited)};

const ord_term_def ord_buf_types[2] = {
    {.name = BUFFER,
     .fields = ORD_FIELDS(ORD_PARAMETER("element", &element), ORD_PARAMETER("shape", &shape),
                          ORD_PARAMETER("options", &options, .arity = ORD_OPTIONAL)),
     .constraint = &whole},
    {.name = POINTER,
     .fields = ORD_FIELDS(ORD_PARAMETER("element", &element),
                          ORD_PARAMETER("scope", &scope, .arity = ORD_OPTIONAL))},
};

const ord_constraint ord_is_buffer = {.summary = "a buffer", .base = "!" BUFFER};
const ord_constraint ord_is_pointer = {.summary = "a pointer", .base = "!" POINTER};
