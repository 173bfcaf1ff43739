/* The functions and methods of MLIR that predicates call. Where C++ would assert, or only a
 * dialect has the answer, the result is unknown. */
#include "schema/cpp.h"

static const ord_term *term_at(const ord_cpp_call *c, size_t index)
{
    ord_cpp_value value = c->arguments[index];
    return value.kind == ORD_CPP_TERM || value.kind == ORD_CPP_GOT ? value.term : NULL;
}

static const ord_term *type_at(const ord_cpp_call *c, size_t index)
{
    const ord_term *term = term_at(c, index);
    return term && ord_term_is_type(term) ? term : NULL;
}

static const ord_term *ranked_at(const ord_cpp_call *c, size_t index)
{
    const ord_term *type = type_at(c, index);
    return type && ord_type_is_ranked(type) ? type : NULL;
}

static bool is_int(const ord_cpp_call *c, size_t index)
{
    return c->arguments[index].kind == ORD_CPP_INT;
}

static ord_cpp_value count_of(size_t count)
{
    return ord_cpp_int((int64_t)count);
}

/* ---- Scalar types ---- */

enum { SIGNLESS = 1, SIGNED = 2, UNSIGNED = 4, INTEGER = 7, INDEX = 8, FLOAT = 16 };

static ord_cpp_value is_scalar(const ord_cpp_call *c)
{
    const ord_term *type = type_at(c, 0);
    if (!type || (c->count > 1 && !is_int(c, 1)))
        return ORD_CPP_UNDECIDED;
    if (type->kind == ORD_TYPE_DIALECT && (c->variant & FLOAT)) {
        ord_truth is_float = ord_cpp_is_a(c->run->schema, type, "FloatType");
        return ord_cpp_bool(is_float == ORD_NO || c->count == 1 ? is_float : ORD_UNKNOWN);
    }
    int sort = type->kind == ORD_TYPE_INTEGER ? 1 << type->ints[1]
               : type->kind == ORD_TYPE_INDEX ? INDEX
               : type->kind == ORD_TYPE_FLOAT ? FLOAT
                                              : 0;
    return ord_cpp_int((sort & c->variant) &&
                       (c->count == 1 || (int64_t)ord_type_width(type) == c->arguments[1].number));
}

/* isF32(), isBF16() and the like are named for the type. */
static ord_cpp_value is_float_named(const ord_cpp_call *c)
{
    const ord_term *type = type_at(c, 0);
    if (!type)
        return ORD_CPP_UNDECIDED;
    const char *name = c->node->function->name + strlen(".is");
    bool is_same = type->kind == ORD_TYPE_FLOAT && type->length == strlen(name);
    for (size_t i = 0; is_same && i < type->length; i++)
        is_same = type->text[i] == (name[i] | ' ');
    return ord_cpp_int(is_same);
}

static ord_cpp_value get_width(const ord_cpp_call *c)
{
    const ord_term *type = type_at(c, 0);
    type = type && c->variant ? ord_type_element(type) : type;
    /* The width of tf32 differs between versions. */
    bool has_width = type && (type->kind == ORD_TYPE_INTEGER ||
                              (type->kind == ORD_TYPE_FLOAT && type->text[0] != 't'));
    return has_width ? count_of(ord_type_width(type)) : ORD_CPP_UNDECIDED;
}

/* ---- Types that hold others ---- */

static ord_cpp_value get_element(const ord_cpp_call *c)
{
    const ord_term *term = term_at(c, 0);
    if (term && term->kind >= ORD_ATTR_DENSE && term->kind <= ORD_ATTR_SPARSE)
        term = ord_attr_type(term);
    bool has_one = term && (ord_type_is_shaped(term) || term->kind == ORD_TYPE_COMPLEX);
    return ord_cpp_term(has_one ? term->children[0] : NULL);
}

static ord_cpp_value get_element_or_self(const ord_cpp_call *c)
{
    const ord_term *term =
        c->arguments[0].kind == ORD_CPP_VALUE ? c->arguments[0].term : term_at(c, 0);
    if (term && !ord_term_is_type(term))
        term = term->kind == ORD_ATTR_DENSE_ARRAY || term->kind == ORD_ATTR_DIALECT
                   ? NULL
                   : ord_attr_type(term);
    return ord_cpp_term(term ? ord_cpp_element_or_self(c->run->schema, term) : NULL);
}

static ord_cpp_value has_shape(const ord_cpp_call *c)
{
    const ord_term *type = type_at(c, 0);
    if (!type || !ord_type_is_shaped(type))
        return ORD_CPP_UNDECIDED;
    return ord_cpp_int(ord_type_is_ranked(type) &&
                       !(c->variant && ord_ints_num_dynamic(ord_type_shape(type))));
}

enum { SHAPE, RANK, DIMENSION, ELEMENTS, DYNAMIC, FLAGS, ANY_SCALABLE, ALL_SCALABLE };

static ord_cpp_value count_elements(ord_ints shape)
{
    int64_t product = 1;
    for (size_t i = 0; i < shape.count; i++)
        if (shape.items[i] < 0 || __builtin_mul_overflow(product, shape.items[i], &product))
            return ORD_CPP_UNDECIDED;
    return ord_cpp_int(product);
}

static ord_cpp_value get_shape(const ord_cpp_call *c)
{
    const ord_term *type = ranked_at(c, 0);
    if (!type || (c->variant == DIMENSION && !is_int(c, 1)))
        return ORD_CPP_UNDECIDED;
    ord_ints shape = ord_type_shape(type);
    ord_cpp_value range = ord_cpp_range(ORD_CPP_INTS, shape.items, shape.count);
    return c->variant == SHAPE       ? range
           : c->variant == RANK      ? count_of(shape.count)
           : c->variant == DIMENSION ? ord_cpp_item(range, (size_t)c->arguments[1].number)
           : c->variant == DYNAMIC   ? count_of(ord_ints_num_dynamic(shape))
                                     : count_elements(shape);
}

static ord_cpp_value get_scalability(const ord_cpp_call *c)
{
    const ord_term *type = type_at(c, 0);
    if (!type || type->kind != ORD_TYPE_VECTOR)
        return ORD_CPP_UNDECIDED;
    size_t rank = ord_type_shape(type).count, scalable = 0;
    if (c->variant == FLAGS)
        return ord_cpp_range(ORD_CPP_INTS, rank ? type->ints + rank : NULL, rank);
    for (size_t i = 0; i < rank; i++)
        scalable += ord_type_is_scalable(type, i);
    return ord_cpp_int(scalable && (c->variant == ANY_SCALABLE || scalable == rank));
}

static ord_cpp_value is_strided(const ord_cpp_call *c)
{
    const ord_term *type = type_at(c, 0);
    bool is_plainly = type && type->kind == ORD_TYPE_MEMREF &&
                      (!ord_type_layout(type) || ord_type_layout(type)->kind == ORD_ATTR_STRIDED);
    return is_plainly ? ord_cpp_int(true) : ORD_CPP_UNDECIDED;
}

static ord_cpp_value get_signature(const ord_cpp_call *c)
{
    const ord_term *type = type_at(c, 0);
    const ord_op *op = c->arguments[0].kind == ORD_CPP_OP ? c->run->op : NULL;
    if (op && c->variant)
        return ord_cpp_range(ORD_CPP_VALUES, op->results, op->num_results);
    if (!type || type->kind != ORD_TYPE_FUNCTION)
        return ORD_CPP_UNDECIDED;
    ord_terms terms = c->variant ? ord_type_results(type) : ord_type_inputs(type);
    return ord_cpp_range(ORD_CPP_TERMS, terms.items, terms.count);
}

/* Each float type is a class of its own. */
static ord_cpp_value get_type_id(const ord_cpp_call *c)
{
    const ord_term *type = type_at(c, 0);
    if (!type || type->kind == ORD_TYPE_DIALECT)
        return ORD_CPP_UNDECIDED;
    return ord_cpp_int(type->kind == ORD_TYPE_FLOAT ? (int64_t)type->hash : type->kind);
}

/* ---- Making types, which last for the run and belong to no module ---- */

static ord_cpp_value make(ord_cpp_run *run, ord_term model, const ord_term *element)
{
    if (run->num_made == ORD_CPP_MAX_MADE)
        return ORD_CPP_UNDECIDED;
    const ord_term **children = run->made[run->num_made].children;
    for (size_t i = 0; i < model.num_children; i++)
        children[i] = i ? model.children[i] : element;
    model.children = children;
    model.meaning = 0;
    run->made[run->num_made].term = model;
    return ord_cpp_term(&run->made[run->num_made++].term);
}

static ord_cpp_value make_integer(const ord_cpp_call *c)
{
    int64_t *ints = is_int(c, 1) ? ord_cpp_room(c->run, 2) : NULL;
    if (!ints)
        return ORD_CPP_UNDECIDED;
    ints[0] = c->arguments[1].number;
    ints[1] = ORD_SIGNLESS;
    return make(c->run,
                (ord_term){.kind = ORD_TYPE_INTEGER, .ints = ints, .num_ints = 2, .text = ""},
                NULL);
}

static ord_cpp_value make_vector(const ord_cpp_call *c)
{
    ord_cpp_value shape = c->arguments[0], flags = c->count > 2 ? c->arguments[2] : shape;
    bool fits = shape.kind == ORD_CPP_INTS && flags.kind == ORD_CPP_INTS &&
                flags.count == shape.count && type_at(c, 1);
    int64_t *ints = fits ? ord_cpp_room(c->run, 2 * shape.count) : NULL;
    if (!ints)
        return ORD_CPP_UNDECIDED;
    for (size_t i = 0; i < shape.count; i++) {
        ints[i] = ord_cpp_item(shape, i).number;
        ints[shape.count + i] = c->count > 2 && ord_cpp_item(flags, i).number;
    }
    ord_term model = {.kind = ORD_TYPE_VECTOR, .ints = ints, .num_children = 1, .text = ""};
    model.num_ints = (uint32_t)(2 * shape.count);
    return make(c->run, model, type_at(c, 1));
}

/* clone(element), or cloneWith({}, element), in which `{}` keeps the shape. */
static ord_cpp_value make_with_element(const ord_cpp_call *c)
{
    const ord_term *type = type_at(c, 0), *element = type_at(c, c->count - 1);
    bool keeps_shape =
        c->count == 2 || (c->node->parts[1]->form == ORD_CPP_LIST && !c->node->parts[1]->num_parts);
    return type && element && ord_type_is_shaped(type) && keeps_shape ? make(c->run, *type, element)
                                                                      : ORD_CPP_UNDECIDED;
}

/* ---- Attributes ---- */

static ord_cpp_value get_type(const ord_cpp_call *c)
{
    ord_cpp_value value = c->arguments[0];
    if (value.kind == ORD_CPP_VALUES)
        return ord_cpp_range(ORD_CPP_TYPES, value.items, value.count);
    if (value.kind == ORD_CPP_VALUE)
        return ord_cpp_term(value.term);
    const ord_term *attr = term_at(c, 0);
    bool is_typed = attr && attr->kind != ORD_ATTR_DENSE_ARRAY && attr->kind != ORD_ATTR_DIALECT;
    return ord_cpp_term(is_typed ? ord_attr_type(attr) : NULL);
}

static ord_cpp_value get_value(const ord_cpp_call *c)
{
    const ord_term *attr = term_at(c, 0);
    if (attr && attr->kind == ORD_ATTR_INTEGER)
        return (ord_cpp_value){.kind = ORD_CPP_APINT, .term = attr};
    if (attr && attr->kind == ORD_ATTR_STRING)
        return ord_cpp_range(ORD_CPP_TEXT, attr->text, attr->length);
    if (attr && attr->kind == ORD_ATTR_ARRAY)
        return ord_cpp_as_range(c->arguments[0]);
    return ord_cpp_term(type_at(c, 0));
}

enum { SEXT, ZEXT, NEGATIVE, NON_NEGATIVE, POSITIVE, ZERO, POWER_OF_2 };

static ord_cpp_value read_integer(const ord_cpp_call *c)
{
    const ord_term *attr =
        c->arguments[0].kind == ORD_CPP_APINT ? c->arguments[0].term : term_at(c, 0);
    if (!attr || attr->kind != ORD_ATTR_INTEGER)
        return ORD_CPP_UNDECIDED;
    const ord_term *type = attr->children[0];
    size_t width = type->kind == ORD_TYPE_INDEX ? 64 : ord_type_width(type);
    if (!width || width > 64)
        return ORD_CPP_UNDECIDED;
    uint64_t top = UINT64_C(1) << (width - 1), bits = (uint64_t)attr->ints[0] & (top | (top - 1));
    int64_t value = (int64_t)((bits ^ top) - top);
    if (c->variant == ZEXT)
        return bits > INT64_MAX ? ORD_CPP_UNDECIDED : ord_cpp_int((int64_t)bits);
    return ord_cpp_int(c->variant == SEXT           ? value
                       : c->variant == NEGATIVE     ? value < 0
                       : c->variant == NON_NEGATIVE ? value >= 0
                       : c->variant == POSITIVE     ? value > 0
                       : c->variant == ZERO         ? value == 0
                                                    : bits && !(bits & (bits - 1)));
}

/* ---- Ranges ---- */

enum { SIZE, EMPTY, FRONT, BACK, WHOLE, DROP_FRONT, DROP_BACK };

static ord_cpp_value get_size(const ord_cpp_call *c)
{
    ord_cpp_value range = ord_cpp_as_range(c->arguments[0]);
    const ord_term *term = term_at(c, 0);
    if (term && term->kind == ORD_ATTR_DENSE_ARRAY)
        range.count = term->num_ints + term->num_children - 1;
    else if (!ord_cpp_is_range(range) && range.kind != ORD_CPP_TEXT)
        return ORD_CPP_UNDECIDED;
    return c->variant == SIZE ? count_of(range.count) : ord_cpp_int(!range.count);
}

static ord_cpp_value get_part(const ord_cpp_call *c)
{
    ord_cpp_value range = ord_cpp_as_range(c->arguments[0]);
    if (c->variant == FRONT || c->variant == BACK)
        return ord_cpp_item(range, c->variant == FRONT ? 0 : range.count - 1);
    if (c->variant == WHOLE)
        return ord_cpp_is_range(range) ? range : ORD_CPP_UNDECIDED;
    if (range.kind != ORD_CPP_INTS || !range.count)
        return ORD_CPP_UNDECIDED;
    return ord_cpp_range(ORD_CPP_INTS, (const int64_t *)range.items + (c->variant == DROP_FRONT),
                         range.count - 1);
}

static ord_cpp_value has_items(const ord_cpp_call *c)
{
    ord_cpp_value range = ord_cpp_as_range(c->arguments[0]);
    if (!ord_cpp_is_range(range) || !is_int(c, 1))
        return ORD_CPP_UNDECIDED;
    int64_t count = (int64_t)range.count, wanted = c->arguments[1].number;
    return ord_cpp_int(count == wanted || (count < wanted ? -1 : 1) == c->variant);
}

static ord_cpp_value is_contained(const ord_cpp_call *c)
{
    ord_cpp_value range = ord_cpp_as_range(c->arguments[0]);
    if (!ord_cpp_is_range(range) || range.count > c->run->fuel)
        return ORD_CPP_UNDECIDED;
    c->run->fuel -= range.count;
    ord_truth any = ORD_NO;
    for (size_t i = 0; i < range.count && any != ORD_YES; i++) {
        ord_truth truth = ord_cpp_equal(ord_cpp_item(range, i), c->arguments[1]);
        any = truth == ORD_NO ? any : truth;
    }
    return ord_cpp_bool(any);
}

static ord_cpp_value is_sorted(const ord_cpp_call *c)
{
    ord_cpp_value range = ord_cpp_as_range(c->arguments[0]);
    if (range.kind != ORD_CPP_INTS)
        return ORD_CPP_UNDECIDED;
    const int64_t *items = range.items;
    size_t sorted = 1;
    while (sorted < range.count && items[sorted - 1] <= items[sorted])
        sorted++;
    return ord_cpp_int(sorted >= range.count);
}

static ord_cpp_value are_equal(const ord_cpp_call *c)
{
    return ord_cpp_bool(ord_cpp_equal(c->arguments[0], c->arguments[1]));
}

static ord_cpp_value repeat(const ord_cpp_call *c)
{
    if (!is_int(c, 0) || c->arguments[0].number < 0 || !type_at(c, 1))
        return ORD_CPP_UNDECIDED;
    return (ord_cpp_value){
        .kind = ORD_CPP_TERMS, .term = type_at(c, 1), .count = (size_t)c->arguments[0].number};
}

static ord_cpp_value to_bool(const ord_cpp_call *c)
{
    return ord_cpp_bool(ord_cpp_truth(c->arguments[0]));
}

/* ---- The op ---- */

enum { OF_RESULTS = 1, COUNT = 2, AS_TYPES = 4 };

static ord_cpp_value get_values(const ord_cpp_call *c)
{
    const ord_op *op = c->run->op;
    if (c->arguments[0].kind != ORD_CPP_OP || !op || (c->count > 1 && !is_int(c, 1)))
        return ORD_CPP_UNDECIDED;
    ord_cpp_kind kind = c->variant & AS_TYPES ? ORD_CPP_TYPES : ORD_CPP_VALUES;
    ord_cpp_value range = c->variant & OF_RESULTS
                              ? ord_cpp_range(kind, op->results, op->num_results)
                              : ord_cpp_range(kind, op->operands, op->num_operands);
    return c->variant & COUNT ? count_of(range.count)
           : c->count > 1     ? ord_cpp_item(range, (size_t)c->arguments[1].number)
                              : range;
}

/* No function reads a context, so any value will do for one. */
static ord_cpp_value get_context(const ord_cpp_call *c)
{
    (void)c;
    return (ord_cpp_value){.kind = ORD_CPP_OP};
}

// clang-format off
static const ord_cpp_function functions[] = {
    {".isInteger", is_scalar, 1, 2, INTEGER},
    {".isSignlessInteger", is_scalar, 1, 2, SIGNLESS},
    {".isSignedInteger", is_scalar, 1, 2, SIGNED},
    {".isUnsignedInteger", is_scalar, 1, 2, UNSIGNED},
    {".isSignless", is_scalar, 1, 1, SIGNLESS},
    {".isSigned", is_scalar, 1, 1, SIGNED},
    {".isUnsigned", is_scalar, 1, 1, UNSIGNED},
    {".isIndex", is_scalar, 1, 1, INDEX},
    {".isFloat", is_scalar, 1, 2, FLOAT},
    {".isIntOrIndex", is_scalar, 1, 1, INTEGER | INDEX},
    {".isIntOrFloat", is_scalar, 1, 1, INTEGER | FLOAT},
    {".isIntOrIndexOrFloat", is_scalar, 1, 1, INTEGER | INDEX | FLOAT},
    {".isSignlessIntOrIndex", is_scalar, 1, 1, SIGNLESS | INDEX},
    {".isSignlessIntOrFloat", is_scalar, 1, 1, SIGNLESS | FLOAT},
    {".isSignlessIntOrIndexOrFloat", is_scalar, 1, 1, SIGNLESS | INDEX | FLOAT},
    {".isF16", is_float_named, 1, 1, 0}, {".isBF16", is_float_named, 1, 1, 0},
    {".isF32", is_float_named, 1, 1, 0}, {".isTF32", is_float_named, 1, 1, 0},
    {".isF64", is_float_named, 1, 1, 0}, {".isF80", is_float_named, 1, 1, 0},
    {".isF128", is_float_named, 1, 1, 0},
    {".getWidth", get_width, 1, 1, false},
    {".getIntOrFloatBitWidth", get_width, 1, 1, false},
    {".getElementTypeBitWidth", get_width, 1, 1, true},
    {".getElementType", get_element, 1, 1, 0},
    {"getElementTypeOrSelf", get_element_or_self, 1, 1, 0},
    {".hasRank", has_shape, 1, 1, false},
    {".hasStaticShape", has_shape, 1, 1, true},
    {".getShape", get_shape, 1, 1, SHAPE},
    {".getRank", get_shape, 1, 1, RANK},
    {".getDimSize", get_shape, 2, 2, DIMENSION},
    {".getNumElements", get_shape, 1, 1, ELEMENTS},
    {".getNumDynamicDims", get_shape, 1, 1, DYNAMIC},
    {".getScalableDims", get_scalability, 1, 1, FLAGS},
    {".isScalable", get_scalability, 1, 1, ANY_SCALABLE},
    {".allDimsScalable", get_scalability, 1, 1, ALL_SCALABLE},
    {".isStrided", is_strided, 1, 1, 0},
    {".getInputs", get_signature, 1, 1, false},
    {".getResults", get_signature, 1, 1, true},
    {".getTypeID", get_type_id, 1, 1, 0},
    {"IntegerType::get", make_integer, 2, 2, 0},
    {"VectorType::get", make_vector, 2, 3, 0},
    {".clone", make_with_element, 2, 2, 0},
    {".cloneWith", make_with_element, 3, 3, 0},

    {".getType", get_type, 1, 1, 0}, {".getTypes", get_type, 1, 1, 0},
    {".getValue", get_value, 1, 1, 0},
    {".getInt", read_integer, 1, 1, SEXT}, {".getSInt", read_integer, 1, 1, SEXT},
    {".getSExtValue", read_integer, 1, 1, SEXT},
    {".getUInt", read_integer, 1, 1, ZEXT}, {".getZExtValue", read_integer, 1, 1, ZEXT},
    {".isNegative", read_integer, 1, 1, NEGATIVE},
    {".isNonNegative", read_integer, 1, 1, NON_NEGATIVE},
    {".isStrictlyPositive", read_integer, 1, 1, POSITIVE},
    {".isZero", read_integer, 1, 1, ZERO},
    {".isPowerOf2", read_integer, 1, 1, POWER_OF_2},

    {".size", get_size, 1, 1, SIZE}, {".empty", get_size, 1, 1, EMPTY},
    {".front", get_part, 1, 1, FRONT}, {".back", get_part, 1, 1, BACK},
    {".drop_front", get_part, 1, 1, DROP_FRONT}, {".drop_back", get_part, 1, 1, DROP_BACK},
    {".asArrayRef", get_part, 1, 1, WHOLE}, {".getBlocks", get_part, 1, 1, WHOLE},
    {"hasNItems", has_items, 2, 2, 0},
    {"hasNItemsOrLess", has_items, 2, 2, -1}, {"hasNItemsOrMore", has_items, 2, 2, 1},
    {"is_contained", is_contained, 2, 2, 0},
    {"is_sorted", is_sorted, 1, 1, 0},
    {"equal", are_equal, 2, 2, 0},
    {"SmallVector", repeat, 2, 2, 0},
    {"bool", to_bool, 1, 1, 0},

    {".getOperand", get_values, 2, 2, 0}, {".getResult", get_values, 2, 2, OF_RESULTS},
    {".getOperands", get_values, 1, 1, 0},
    {".getOperandTypes", get_values, 1, 1, AS_TYPES},
    {".getResultTypes", get_values, 1, 1, AS_TYPES | OF_RESULTS},
    {".getNumOperands", get_values, 1, 1, COUNT},
    {".getNumResults", get_values, 1, 1, COUNT | OF_RESULTS},
    {".getContext", get_context, 1, 1, 0},
};
// clang-format on

const ord_cpp_function *ord_cpp_function_named(ord_span name, bool is_method)
{
    for (size_t i = 0; name.length && i < ORD_COUNT(functions); i++) {
        const char *known = functions[i].name;
        if ((known[0] == '.') == is_method && known[is_method] == name.text[0] &&
            ord_span_is(name, known + is_method))
            return &functions[i];
    }
    return NULL;
}
