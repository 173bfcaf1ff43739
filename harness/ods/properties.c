/* A property is a C++ value, which generic syntax writes as an attribute. This states which
 * attributes its conversion takes, in the words that ODS uses for constraints on attributes. */
#include "ods/records.h"

#define ISA(cpp_class) "(::llvm::isa<::mlir::" cpp_class ">($_self))"
#define ARRAY "::llvm::cast<::mlir::ArrayAttr>($_self)"
#define NUMBER "::llvm::cast<::mlir::IntegerAttr>($_self).getValue().getZExtValue()"

enum { DEEPEST = 16 };

/* No evaluator knows this name. */
static const ord_ods_form unknown = {"(convertFromAttribute($_self))", "mlir::Attribute", NULL};

/* The storage types for which MLIR has a `convertFromAttribute`. */
static const struct {
    const char *storage;
    ord_ods_form form;
} plain_forms[] = {
    {"int64_t", {ISA("IntegerAttr"), "mlir::IntegerAttr", NULL}},
    {"int32_t", {ISA("IntegerAttr"), "mlir::IntegerAttr", NULL}},
    {"bool", {ISA("BoolAttr"), "mlir::BoolAttr", NULL}},
    {"std::string", {ISA("StringAttr"), "mlir::StringAttr", NULL}},
    {"llvm::SmallVector<int64_t>", {ISA("DenseI64ArrayAttr"), "mlir::DenseI64ArrayAttr", NULL}},
    {"llvm::SmallVector<int32_t>", {ISA("DenseI32ArrayAttr"), "mlir::DenseI32ArrayAttr", NULL}},
};

static ord_ods_form plain_form(ord_ods *ods, const char *storage)
{
    for (size_t i = 0; i < ORD_COUNT(plain_forms); i++)
        if (strcmp(ord_ods_class(ods, storage), plain_forms[i].storage) == 0)
            return plain_forms[i].form;
    return unknown;
}

/* The record of the element is lost, so it is known by its storage, and by the piece of its
 * conversion that stands in the whole. */
static ord_ods_form array_form(ord_ods *ods, const json_t *property, bool is_optional)
{
    const char *storage = ord_text_field(property, "storageType"), *open = strchr(storage, '<');
    const char *element = unknown.predicate;
    if (open && open[1] && !strchr(open + 1, '<') &&
        strstr(ord_text_field(property, "convertFromAttribute"), "return convertFromAttribute("))
        element =
            plain_form(ods, ord_arena_text(ods->scratch, open + 1, strlen(open) - 2)).predicate;
    const char *predicate =
        ord_format(ods->scratch,
                   "(" ISA("ArrayAttr") ")%s && (::llvm::all_of(" ARRAY
                                        ", [&](::mlir::Attribute attr) { return attr && (%s); }))",
                   is_optional ? " && ((" ARRAY ".size() <= 1))" : "",
                   ord_ods_replace(ods, element, "$_self", "attr"));
    return (ord_ods_form){predicate, "mlir::ArrayAttr", NULL};
}

static ord_ods_form enum_form(ord_ods *ods, const json_t *property)
{
    ord_ods_form form = {.cpp_class = "mlir::IntegerAttr"};
    form.enumeration = ord_ods_member(ods, property, "enum");
    const char *number = ord_format(ods->scratch, "static_cast<%s>(" NUMBER ")",
                                    ord_text_field(form.enumeration, "underlyingType"));
    const json_t *cases = json_object_get(form.enumeration, "enumerants");
    const json_t *bits = json_object_get(form.enumeration, "validBits");
    ord_buffer test = {.arena = ods->scratch};
    if (bits)
        ord_buffer_format(&test, "((%s & ~%lld) == 0)", number,
                          (long long)json_integer_value(bits));
    for (size_t i = 0; !bits && i < json_array_size(cases); i++) {
        const json_t *one = ord_ods_record(ods, json_array_get(cases, i));
        ord_buffer_format(&test, "%s(%s == %lld)", i ? " || " : "", number,
                          (long long)json_integer_value(json_object_get(one, "value")));
    }
    form.predicate = ord_format(ods->scratch, "(" ISA("IntegerAttr") ") && (%s)",
                                test.count ? ord_buffer_text(&test) : "false");
    const char *other = ord_text_field(ord_ods_member(ods, property, "attrForm"), "storageType");
    if (*other)
        form.predicate =
            ord_format(ods->scratch, "(%s) || ((::llvm::isa<%s>($_self)))", form.predicate, other);
    if (ord_ods_bit(property, "storeInCustomAttribute"))
        form.cpp_class = other;
    return form;
}

static ord_ods_form base_form(ord_ods *ods, const json_t *property)
{
    const char *conversion = ord_ods_code(ods, ord_text_field(property, "convertFromAttribute"));
    if (ord_text_starts(conversion, "return convertFromAttribute($_storage,"))
        return plain_form(ods, ord_text_field(property, "storageType"));
    if (ord_ods_is(property, "EnumProp"))
        return enum_form(ods, property);
    if (ord_ods_is(property, "_cls_UnitProp"))
        return (ord_ods_form){"(" ISA("UnitAttr") ") || (" ISA("BoolAttr") ")", "mlir::UnitAttr",
                              NULL};
    if (ord_ods_is(property, "OptionalProp") || ord_ods_is(property, "ArrayProp"))
        return array_form(ods, property, ord_ods_is(property, "OptionalProp"));
    return unknown;
}

static const char *predicate_of(ord_ods *ods, const json_t *property)
{
    return ord_ods_predicate(ods, ord_ods_member(ods, property, "predicate"));
}

ord_ods_form ord_ods_attribute_form(ord_ods *ods, const json_t *property)
{
    const json_t *base = property;
    for (unsigned depth = 0; depth < DEEPEST && ord_ods_member(ods, base, "baseProperty"); depth++)
        base = ord_ods_member(ods, base, "baseProperty");
    ord_ods_form form = base_form(ods, base);
    /* What else it demands is of the C++ value, and stays unknown. */
    const char *demand = predicate_of(ods, property);
    if (strcmp(demand, form.enumeration ? predicate_of(ods, base) : "true") != 0)
        form.predicate = ord_format(ods->scratch, "(%s) && (%s)", form.predicate,
                                    ord_ods_replace(ods, demand, "$_self", "storage($_self)"));
    return form;
}
