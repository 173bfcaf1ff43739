/* Constraints and enums, as entries of a schema. */
#include "ods/records.h"

static const char *in_namespace(ord_ods *ods, const json_t *record, const char *key)
{
    return ord_ods_class(ods,
                         ord_format(ods->scratch, "%s::%s", ord_text_field(record, "cppNamespace"),
                                    ord_text_field(record, key)));
}

json_int_t ord_ods_enum(ord_ods *ods, const json_t *enumeration)
{
    const char *cpp_class = in_namespace(ods, enumeration, "className");
    json_t *entry = json_object(), *cases = json_array();
    ord_ods_put_text(entry, "class", cpp_class);
    if (ord_ods_bit(enumeration, "genSpecializedAttr"))
        ord_ods_put_text(entry, "attribute_class",
                         in_namespace(ods, enumeration, "specializedAttrClassName"));
    /* Before MLIR 21, only the attribute under an enum had a width. */
    const json_t *sized = json_object_get(enumeration, "bitwidth")
                              ? enumeration
                              : ord_ods_member(ods, enumeration, "valueType");
    json_int_t width = json_integer_value(json_object_get(sized, "bitwidth"));
    ord_ods_put(entry, "width", json_integer(width >= 1 && width <= 64 ? width : 64));
    ord_ods_put_text(entry, "separator", ord_text_field(enumeration, "separator"));
    const json_t *enumerants = json_object_get(enumeration, "enumerants");
    for (size_t i = 0; i < json_array_size(enumerants); i++) {
        const json_t *one = ord_ods_record(ods, json_array_get(enumerants, i));
        json_array_append_new(cases, json_pack("[sI]", ord_text_field(one, "str"),
                                               json_integer_value(json_object_get(one, "value"))));
    }
    ord_ods_put(entry, "cases", cases);
    return ord_ods_share(&ods->enums, entry, cpp_class);
}

/* Under whatever makes it optional, confines it or gives it a default. */
static const json_t *enumeration_of(const ord_ods *ods, const json_t *attribute)
{
    for (unsigned depth = 0; attribute && depth < 64; depth++) {
        if (json_object_get(attribute, "enumerants"))
            return attribute;
        if (json_object_get(ord_ods_member(ods, attribute, "enum"), "enumerants"))
            return ord_ods_member(ods, attribute, "enum");
        attribute = ord_ods_member(ods, attribute, "baseAttr");
    }
    return NULL;
}

static ord_ods_form form_of(ord_ods *ods, const json_t *constraint)
{
    if (ord_ods_is(constraint, "Property"))
        return ord_ods_attribute_form(ods, constraint);
    const char *predicate = ord_ods_predicate(ods, ord_ods_member(ods, constraint, "predicate"));
    if (ord_ods_is(constraint, "Attr"))
        return (ord_ods_form){predicate, ord_text_field(constraint, "storageType"),
                              enumeration_of(ods, constraint)};
    const char *cpp_class = ord_text_field(constraint, "cppType");
    return (ord_ods_form){
        predicate, *cpp_class ? cpp_class : ord_text_field(constraint, "cppClassName"), NULL};
}

json_int_t ord_ods_rule(ord_ods *ods, const json_t *constraint)
{
    ord_span name = ord_span_of(ord_text_field(constraint, "!name"));
    const json_int_t *known = ord_map_get(&ods->known, name);
    if (known)
        return *known;
    ord_ods_form form = form_of(ods, constraint);
    json_t *entry = json_object();
    ord_ods_put_text(entry, "summary", ord_text_field(constraint, "summary"));
    ord_ods_put_text(entry, "predicate", form.predicate);
    ord_ods_put_text(entry, "class", ord_ods_class(ods, form.cpp_class));
    if (form.enumeration)
        ord_ods_put(entry, "enum", json_integer(ord_ods_enum(ods, form.enumeration)));
    json_int_t index = ord_ods_share(&ods->rules, entry, NULL);
    *ord_map_at(&ods->known, name) = ord_arena_copy(ods->scratch, &index, 1, sizeof index);
    return index;
}
