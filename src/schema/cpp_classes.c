/* Which terms are of a C++ class, and which are the same. */
#include "schema/cpp.h"
#include "schema/cpp_names.h"
#include "text/lexer.h"

/* ---- The two spellings of a dialect term: `#d.name<...>` and `#d<name ...>` ---- */

static ord_span mnemonic_of(const ord_term *term)
{
    const char *dot = memchr(term->text, '.', term->length);
    if (dot)
        return ord_span_from(ord_term_span(term), dot + 1);
    if (term->num_children < 2 || term->children[1]->kind != ORD_PART_TEXT)
        return ord_span_of("");
    ord_span word = {term->children[1]->text + 1, 0};
    word.text += strspn(word.text, " \t\n");
    while (ord_is_word_part(word.text[word.length]))
        word.length++;
    return word;
}

ord_span ord_cpp_body(const ord_term *term)
{
    if (term->num_children < 2)
        return ord_span_of("");
    ord_span body = ord_term_plain_body(term), mnemonic = mnemonic_of(term);
    if (!body.text)
        return body;
    return memchr(term->text, '.', term->length)
               ? ord_term_span(term->children[1])
               : ord_span_from(body, mnemonic.text + mnemonic.length);
}

static bool is_in_dialect(const ord_schema_term *definition, const ord_term *term)
{
    return term->kind == (definition->is_type ? ORD_TYPE_DIALECT : ORD_ATTR_DIALECT) &&
           definition->dialect[0] == term->text[0] &&
           ord_span_is(ord_dialect_part(ord_term_span(term)), definition->dialect);
}

const ord_schema_term *ord_cpp_definition(const ord_schema *schema, const ord_term *term)
{
    ord_span mnemonic = ord_term_is_of_dialect(term) ? mnemonic_of(term) : (ord_span){0};
    for (size_t i = 0; mnemonic.length && i < schema->terms.count; i++) {
        const ord_schema_term *definition = schema->terms.items[i];
        if (definition->mnemonic[0] == mnemonic.text[0] && is_in_dialect(definition, term) &&
            ord_span_is(mnemonic, definition->mnemonic))
            return definition;
    }
    return NULL;
}

/* ---- Sameness ---- */

static ord_truth same_dialect_terms(const ord_term *a, const ord_term *b)
{
    ord_span left = mnemonic_of(a), right = mnemonic_of(b);
    if (!ord_span_equal(ord_dialect_part(ord_term_span(a)), ord_dialect_part(ord_term_span(b))))
        return ORD_NO;
    return !left.length || !right.length || ord_span_equal(left, right) ? ORD_UNKNOWN : ORD_NO;
}

ord_truth ord_terms_same(const ord_term *a, const ord_term *b)
{
    /* A type that a predicate has made has no meaning. */
    if (a == b || (a && b && a->meaning && ord_term_equal(a, b)))
        return ORD_YES;
    if (!a || !b) /* A layout that does nothing is dropped. */
        return (a ? a : b)->kind == ORD_ATTR_AFFINE_MAP ? ORD_UNKNOWN : ORD_NO;
    if (a->kind != b->kind)
        return ORD_NO;
    if (ord_term_is_of_dialect(a))
        return same_dialect_terms(a, b);
    if (!ord_term_is_type(a))
        return ord_term_holds_dialect_term(a) && ord_term_holds_dialect_term(b) ? ORD_UNKNOWN
                                                                                : ORD_NO;
    if (a->num_children != b->num_children ||
        !ord_ints_equal((ord_ints){a->ints, a->num_ints}, (ord_ints){b->ints, b->num_ints}) ||
        !ord_span_equal(ord_term_span(a), ord_term_span(b)))
        return ORD_NO;
    ord_truth all = ORD_YES;
    for (size_t i = 0; i < a->num_children && all != ORD_NO; i++)
        all = ord_truth_both(all, ord_terms_same(a->children[i], b->children[i]));
    return all;
}

/* ---- Builtin classes ---- */

static bool is_scalar(const ord_term *type, const char *name)
{
    if (type->kind == ORD_TYPE_FLOAT)
        return strcmp(type->text, name) == 0;
    size_t width = 0;
    for (const char *digit = name + 1; name[0] == 'i' && *digit; digit++)
        width = 10 * width + (size_t)(*digit - '0');
    return name[0] == 'i' && ord_type_is_signless(type) && ord_type_width(type) == width;
}

static ord_truth is_named(const ord_cpp_class *of, const ord_term *type)
{
    return ord_truth_of(is_scalar(type, of->detail));
}

static ord_truth has_type(const ord_cpp_class *of, const ord_term *attr)
{
    return ord_truth_of(is_scalar(ord_attr_type(attr), of->detail));
}

static ord_truth has_elements(const ord_cpp_class *of, const ord_term *attr)
{
    unsigned kind = ord_type_element(ord_attr_type(attr))->kind;
    if (kind == ORD_TYPE_DIALECT)
        return ORD_UNKNOWN;
    return ord_truth_of(of->detail[0] == 'f' ? kind == ORD_TYPE_FLOAT : kind <= ORD_TYPE_INDEX);
}

static ord_truth has_scalability(const ord_cpp_class *of, const ord_term *vector)
{
    bool is_scalable = false;
    for (size_t i = 0; i < ord_type_shape(vector).count; i++)
        is_scalable |= ord_type_is_scalable(vector, i);
    return ord_truth_of(is_scalable == (of->name[0] == 'S'));
}

static ord_truth is_flat(const ord_cpp_class *of, const ord_term *symbol)
{
    (void)of;
    return ord_truth_of(symbol->num_children == 1);
}

static ord_truth is_case(const ord_cpp_class *of, const ord_term *attr)
{
    const ord_schema_enum *e = of->enumeration;
    if (!ord_type_is_signless(attr->children[0]) || ord_type_width(attr->children[0]) != e->width)
        return ORD_NO;
    uint64_t mask = e->width < 64 ? (UINT64_C(1) << e->width) - 1 : UINT64_MAX;
    uint64_t value = (uint64_t)attr->ints[0] & mask, stray = value;
    for (size_t i = 0; i < e->cases.count; i++) {
        if (((uint64_t)e->cases.items[i].value & mask) == value)
            return ORD_YES;
        stray &= ~(uint64_t)e->cases.items[i].value;
    }
    /* ODS writes the mask of a bit enum as an `unsigned`. */
    return !e->separator || (uint32_t)stray ? ORD_NO : stray ? ORD_UNKNOWN : ORD_YES;
}

#define T(kind) ORD_KIND(ORD_TYPE_##kind)
#define A(kind) ORD_KIND(ORD_ATTR_##kind)
#define TYPES (ORD_KIND(ORD_TYPE_DIALECT + 1) - 1)
#define TENSORS (T(TENSOR) | T(UNRANKED_TENSOR))
#define MEMREFS (T(MEMREF) | T(UNRANKED_MEMREF))
#define ELEMENTS (A(DENSE) | A(DENSE_RESOURCE) | A(SPARSE))
// clang-format off
#define CLASS(n, k) {.name = (n), .kinds = (k)}
#define SOME(n, k, f, d) {.name = (n), .kinds = (k), .refine = (f), .detail = (d)}
#define FLOAT(n, d) SOME(n "Type", T(FLOAT), is_named, d)
#define SMALL(n) FLOAT("Float" n, "f" n)
#define ARRAY(n, d) SOME("Dense" n "ArrayAttr", A(DENSE_ARRAY), has_type, d)
#define OPEN(n, k, d) {.name = (n), .kinds = (k), .dialect_kind = (d)}

static const ord_cpp_class builtin_classes[] = {
    CLASS("Type", TYPES), CLASS("TypeAttr", TYPES), CLASS("Attribute", UINT64_MAX),
    CLASS("IntegerType", T(INTEGER)), CLASS("IndexType", T(INDEX)), CLASS("NoneType", T(NONE)),
    CLASS("ComplexType", T(COMPLEX)), CLASS("TupleType", T(TUPLE)),
    CLASS("FunctionType", T(FUNCTION)), CLASS("VectorType", T(VECTOR)),
    SOME("FixedVectorType", T(VECTOR), has_scalability, NULL),
    SOME("ScalableVectorType", T(VECTOR), has_scalability, NULL),
    CLASS("TensorType", TENSORS), CLASS("RankedTensorType", T(TENSOR)),
    CLASS("UnrankedTensorType", T(UNRANKED_TENSOR)), CLASS("BaseMemRefType", MEMREFS),
    CLASS("MemRefType", T(MEMREF)), CLASS("UnrankedMemRefType", T(UNRANKED_MEMREF)),
    OPEN("FloatType", T(FLOAT), T(DIALECT)),
    OPEN("ShapedType", T(VECTOR) | TENSORS | MEMREFS, T(DIALECT)),
    OPEN("ValueSemantics", T(VECTOR) | TENSORS, T(DIALECT)),
    OPEN("PtrLikeTypeInterface", MEMREFS, T(DIALECT)),
    FLOAT("BFloat16", "bf16"), FLOAT("FloatTF32", "tf32"), SMALL("16"), SMALL("32"), SMALL("64"),
    SMALL("80"), SMALL("128"), SMALL("8E5M2"), SMALL("8E4M3"), SMALL("8E4M3FN"),
    SMALL("8E5M2FNUZ"), SMALL("8E4M3FNUZ"), SMALL("8E4M3B11FNUZ"), SMALL("8E3M4"),
    SMALL("8E8M0FNU"), SMALL("6E2M3FN"), SMALL("6E3M2FN"), SMALL("4E2M1FN"),

    CLASS("UnitAttr", A(UNIT)), CLASS("IntegerAttr", A(INTEGER)), CLASS("FloatAttr", A(FLOAT)),
    SOME("BoolAttr", A(INTEGER), has_type, "i1"), CLASS("StringAttr", A(STRING)),
    CLASS("SymbolRefAttr", A(SYMBOL_REF)), SOME("FlatSymbolRefAttr", A(SYMBOL_REF), is_flat, NULL),
    CLASS("ArrayAttr", A(ARRAY)), CLASS("DictionaryAttr", A(DICTIONARY)),
    CLASS("DenseArrayAttr", A(DENSE_ARRAY)), ARRAY("Bool", "i1"), ARRAY("I8", "i8"),
    ARRAY("I16", "i16"), ARRAY("I32", "i32"), ARRAY("I64", "i64"), ARRAY("F32", "f32"),
    ARRAY("F64", "f64"), CLASS("DenseElementsAttr", A(DENSE)),
    SOME("DenseIntElementsAttr", A(DENSE), has_elements, "i"),
    SOME("DenseFPElementsAttr", A(DENSE), has_elements, "f"),
    CLASS("DenseResourceElementsAttr", A(DENSE_RESOURCE)), CLASS("SparseElementsAttr", A(SPARSE)),
    CLASS("StridedLayoutAttr", A(STRIDED)), CLASS("AffineMapAttr", A(AFFINE_MAP)),
    CLASS("IntegerSetAttr", A(AFFINE_SET)), CLASS("DistinctAttr", A(DISTINCT)),
    OPEN("ElementsAttr", ELEMENTS, A(DIALECT)),
    OPEN("TypedAttr", ELEMENTS | A(INTEGER) | A(FLOAT) | A(STRING), A(DIALECT)),
    OPEN("MemRefLayoutAttrInterface", A(STRIDED) | A(AFFINE_MAP), A(DIALECT)),
    OPEN("LocationAttr", A(LOCATION), A(DIALECT)),
};
// clang-format on

/* ---- Looking up names ---- */

static ord_cpp_class builtin_named(const char *name)
{
    for (size_t i = 0; i < ORD_COUNT(builtin_classes); i++)
        if (builtin_classes[i].name[0] == name[0] && strcmp(builtin_classes[i].name, name) == 0)
            return builtin_classes[i];
    return (ord_cpp_class){.name = name};
}

const ord_schema_enum *ord_cpp_enum_named(const ord_schema *schema, const char *scope,
                                          ord_span name)
{
    return ord_cpp_look_up(ord_span_of(scope), name, ord_cpp_find_in_map, &schema->enums_by_class);
}

/* With no scope, a bare name may be that of any dialect's class. */
static bool may_be_hidden(const ord_schema *schema, const char *name)
{
    for (size_t i = 0; i < schema->terms.count; i++) {
        const ord_schema_term *term = schema->terms.items[i];
        if (strcmp(term->dialect, "builtin") != 0 &&
            strcmp(ord_bare_class(term->cpp_class), name) == 0)
            return true;
    }
    return false;
}

ord_cpp_class ord_cpp_class_named(const ord_schema *schema, const char *scope, ord_span name)
{
    ord_cpp_class found = {.name = ord_bare_class(name.text)};
    const ord_schema_term *definition =
        ord_cpp_look_up(ord_span_of(scope), name, ord_cpp_find_in_map, &schema->terms_by_class);
    if (definition && strcmp(definition->dialect, "builtin") != 0) {
        found.definition = definition;
        return found;
    }
    ord_span space = ord_span_before(name, found.name);
    if (ord_span_is(space, "::mlir::") || ord_span_is(space, "mlir::") ||
        (!space.length && (*scope || !may_be_hidden(schema, found.name))))
        found = builtin_named(found.name);
    if (found.kinds)
        return found;
    const ord_schema_enum *e = ord_cpp_enum_named(schema, scope, name);
    if (e && strcmp(ord_bare_class(e->attribute_class), found.name) == 0) {
        found.enumeration = e;
        found.kinds = A(INTEGER);
        found.refine = is_case;
    }
    return found;
}

bool ord_cpp_class_is_known(const ord_cpp_class *of)
{
    return of->kinds || of->definition;
}

/* ---- Membership ---- */

static ord_truth is_instance(const ord_schema *schema, const ord_schema_term *definition,
                             const ord_term *term)
{
    if (!is_in_dialect(definition, term))
        return ORD_NO;
    if (*definition->mnemonic && ord_span_is(mnemonic_of(term), definition->mnemonic))
        return ORD_YES;
    /* What no definition spells is read by the dialect's own code, and may be anything. */
    return ord_cpp_definition(schema, term) ? ORD_NO : ORD_UNKNOWN;
}

static ord_truth implements(const ord_schema *schema, const ord_cpp_class *of, const ord_term *term)
{
    const ord_schema_term *definition = ord_cpp_definition(schema, term);
    if (definition && ord_words_have(definition->traits, of->name))
        return ORD_YES;
    /* A dialect attaches its own interfaces to others' terms, but not the builtin ones. Locations
     * are told by a base class, which a schema does not have. */
    return definition && of->dialect_kind && !(of->kinds & A(LOCATION)) ? ORD_NO : ORD_UNKNOWN;
}

ord_truth ord_cpp_isa(const ord_schema *schema, const ord_cpp_class *of, const ord_term *term)
{
    if (of->definition)
        return is_instance(schema, of->definition, term);
    if (of->kinds & ORD_KIND(term->kind))
        return of->refine ? of->refine(of, term) : ORD_YES;
    return !of->kinds || (of->dialect_kind & ORD_KIND(term->kind)) ? implements(schema, of, term)
                                                                   : ORD_NO;
}

ord_truth ord_cpp_is_a(const ord_schema *schema, const ord_term *term, const char *name)
{
    ord_cpp_class of = builtin_named(name);
    return ord_cpp_isa(schema, &of, term);
}

const ord_term *ord_cpp_element_or_self(const ord_schema *schema, const ord_term *type)
{
    bool is_hidden =
        type->kind == ORD_TYPE_DIALECT && ord_cpp_is_a(schema, type, "ShapedType") != ORD_NO;
    return is_hidden ? NULL : ord_type_element(type);
}
