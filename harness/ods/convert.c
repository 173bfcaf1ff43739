/* Dialects, ops, types and attributes, as entries of a schema; and its stored text. */
#include "import/schema_file.h"
#include "ods/records.h"

/* Returns its name. */
static const char *add_dialect(ord_ods *ods, const json_t *dialect, const json_t *member)
{
    const char *name = ord_text_field(dialect, "name");
    if (!*name)
        return name;
    json_t *entry = json_object_get(ods->dialects, name);
    if (!entry) {
        entry = json_object();
        ord_ods_put_text(entry, "name", name);
        ord_ods_put_text(entry, "namespace",
                         ord_ods_class(ods, ord_text_field(dialect, "cppNamespace")));
        ord_ods_put(entry, "spellings", json_object());
        ord_ods_put(ods->dialects, name, entry);
        ord_ods_find_spellings(ods, ord_text_field(dialect, "description"),
                               json_object_get(entry, "spellings"));
    }
    ord_ods_find_spellings(ods, ord_text_field(member, "description"),
                           json_object_get(entry, "spellings"));
    return name;
}

static const json_t *arguments_of(const json_t *record, const char *dag)
{
    return json_object_get(json_object_get(record, dag), "args");
}

static json_t *named_entry(const json_t *argument)
{
    json_t *entry = json_object();
    const char *name = json_string_value(json_array_get(argument, 1));
    ord_ods_put_text(entry, "name", name ? name : "");
    return entry;
}

/* A property that is left out gets the default of its storage. */
static const char *arity_of(const json_t *constraint)
{
    if (ord_ods_is(constraint, "Variadic") || ord_ods_is(constraint, "VariadicRegion") ||
        ord_ods_is(constraint, "VariadicSuccessor"))
        return "variadic";
    return ord_ods_is(constraint, "Optional") || ord_ods_is(constraint, "Property") ||
                   ord_ods_bit(constraint, "isOptional") ||
                   *ord_text_field(constraint, "defaultValue")
               ? "optional"
               : "";
}

static json_t *fields_of(ord_ods *ods, const json_t *op, const char *dag, bool wants_attributes)
{
    json_t *fields = json_array();
    const json_t *arguments = arguments_of(op, dag);
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const json_t *argument = json_array_get(arguments, i);
        const json_t *constraint = ord_ods_record(ods, json_array_get(argument, 0));
        if (ord_ods_is(constraint, "OpVariable"))
            constraint = ord_ods_member(ods, constraint, "constraint");
        bool is_property = ord_ods_is(constraint, "Property");
        if ((is_property || ord_ods_is(constraint, "Attr")) != wants_attributes ||
            (wants_attributes && !json_is_string(json_array_get(argument, 1))))
            continue;
        json_t *field = named_entry(argument);
        const char *arity = arity_of(constraint);
        const json_t *base = *arity ? ord_ods_member(ods, constraint, "baseType") : NULL;
        ord_ods_put(field, "rule", json_integer(ord_ods_rule(ods, base ? base : constraint)));
        ord_ods_put_text(field, "arity", arity);
        ord_ods_put_text(field, "split_by", ord_text_field(constraint, "segmentAttrName"));
        ord_ods_put(field, "property", json_boolean(is_property));
        json_array_append_new(fields, field);
    }
    return fields;
}

/* The record `Toy_AddOp` is the class `AddOp`. */
static const char *class_of_op(ord_ods *ods, const json_t *op)
{
    const char *name = ord_text_field(op, "!name"), *cut = strchr(name, '_');
    return ord_ods_class(ods, ord_format(ods->scratch, "%s::%s", ord_text_field(op, "cppNamespace"),
                                         cut && cut != name && cut[1] ? cut + 1 : name));
}

static void add_op(ord_ods *ods, const json_t *op)
{
    const json_t *dialect = ord_ods_member(ods, op, "opDialect");
    const char *name = ord_format(ods->scratch, "%s.%s", ord_text_field(dialect, "name"),
                                  ord_text_field(op, "opName"));
    if (json_object_get(ods->ops, name) || !*add_dialect(ods, dialect, op))
        return;
    json_t *entry = json_object();
    ord_ods_put_text(entry, "name", name);
    ord_ods_put_text(entry, "class", class_of_op(ods, op));
    ord_ods_put(entry, "operands", fields_of(ods, op, "arguments", false));
    ord_ods_put(entry, "results", fields_of(ods, op, "results", false));
    ord_ods_put(entry, "attributes", fields_of(ods, op, "arguments", true));
    ord_ods_put(entry, "regions", fields_of(ods, op, "regions", false));
    ord_ods_put(entry, "successors", fields_of(ods, op, "successors", false));
    ord_ods_put(entry, "traits", ord_ods_op_traits(ods, op));
    ord_ods_put(entry, "verifier", json_boolean(ord_ods_bit(op, "hasVerifier")));
    ord_ods_put(entry, "region_verifier", json_boolean(ord_ods_bit(op, "hasRegionVerifier")));
    ord_ods_put(entry, "examples", ord_ods_examples(ods, ord_text_field(op, "description")));
    ord_ods_put(ods->ops, name, entry);
}

static json_t *parameters_of(ord_ods *ods, const json_t *term)
{
    json_t *parameters = json_array();
    const json_t *arguments = arguments_of(term, "parameters");
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const json_t *argument = json_array_get(arguments, i), *type = json_array_get(argument, 0);
        const json_t *record = ord_ods_record(ods, type);
        const char *cpp_class =
            ord_ods_code(ods, json_is_string(type) ? json_string_value(type)
                                                   : ord_text_field(record, "cppType"));
        json_t *entry = named_entry(argument);
        ord_ods_put_text(entry, "class", *cpp_class ? cpp_class : "::mlir::Attribute");
        ord_ods_put(entry, "optional", json_boolean(*ord_text_field(record, "defaultValue")));
        if (!ord_ods_is(record, "OptionalParameter"))
            ord_ods_put_text(entry, "default",
                             ord_ods_code(ods, ord_text_field(record, "defaultValue")));
        ord_ods_put(entry, "self_type",
                    json_boolean(ord_ods_is(record, "AttributeSelfTypeParameter")));
        json_array_append_new(parameters, entry);
    }
    return parameters;
}

static void add_term(ord_ods *ods, const json_t *term)
{
    const char *cpp_class = ord_ods_class(ods, ord_text_field(term, "cppType"));
    if (!*cpp_class || json_object_get(ods->terms, cpp_class))
        return;
    const char *dialect = add_dialect(ods, ord_ods_member(ods, term, "dialect"), term);
    if (!*dialect)
        return;
    json_t *entry = json_object();
    ord_ods_put_text(entry, "class", cpp_class);
    ord_ods_put_text(entry, "kind", ord_ods_is(term, "TypeDef") ? "type" : "attribute");
    ord_ods_put_text(entry, "dialect", dialect);
    ord_ods_put_text(entry, "mnemonic", ord_text_field(term, "mnemonic"));
    ord_ods_put(entry, "parameters", parameters_of(ods, term));
    ord_ods_put_text(entry, "format", ord_ods_code(ods, ord_text_field(term, "assemblyFormat")));
    ord_ods_put(entry, "custom_format", json_boolean(ord_ods_bit(term, "hasCustomAssemblyFormat")));
    ord_ods_put(entry, "traits", ord_ods_trait_names(ods, json_object_get(term, "traits")));
    ord_ods_put(ods->terms, cpp_class, entry);
}

static void add_enum(ord_ods *ods, const json_t *enumeration)
{
    if (*ord_text_field(enumeration, "className"))
        ord_ods_enum(ods, enumeration);
}

/* A type or an attribute that is written in C++ has only its description here. */
static void add_description(ord_ods *ods, const json_t *constraint)
{
    if (!ord_ods_is(constraint, "AttrOrTypeDef"))
        add_dialect(ods, ord_ods_member(ods, constraint, "dialect"), constraint);
}

static const struct {
    const char *ods_class;
    void (*add)(ord_ods *ods, const json_t *record);
} wanted[] = {{"EnumInfo", add_enum},           {"EnumAttrInfo", add_enum},
              {"AttrOrTypeDef", add_term},      {"DialectType", add_description},
              {"DialectAttr", add_description}, {"Op", add_op}};

ord_ods ord_ods_begin(ord_arena *scratch)
{
    return (ord_ods){.scratch = scratch,
                     .enums = {json_array(), json_object()},
                     .rules = {json_array(), json_object()},
                     .traits = {json_array(), json_object()},
                     .dialects = json_object(),
                     .terms = json_object(),
                     .ops = json_object()};
}

void ord_ods_add(ord_ods *ods, const json_t *records)
{
    ods->records = records;
    ods->known = (ord_map){.arena = ods->scratch};
    for (size_t i = 0; i < ORD_COUNT(wanted); i++) {
        const json_t *names =
            json_object_get(json_object_get(records, "!instanceof"), wanted[i].ods_class);
        for (size_t j = 0; j < json_array_size(names); j++)
            if (json_is_string(json_array_get(names, j)))
                wanted[i].add(
                    ods, json_object_get(records, json_string_value(json_array_get(names, j))));
    }
    ord_arena_release(ods->scratch);
}

/* The object's keys or its values, as a list in the order of the keys. */
static json_t *sorted(ord_ods *ods, json_t *object, bool wants_keys)
{
    ord_words keys = {0};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        ORD_PUSH(ods->scratch, keys, json_object_iter_key(at));
    ord_sort_words(keys.items, keys.count);
    json_t *list = json_array();
    for (size_t i = 0; i < keys.count; i++)
        json_array_append_new(list, wants_keys
                                        ? json_string(keys.items[i])
                                        : json_incref(json_object_get(object, keys.items[i])));
    return list;
}

static int append(const char *bytes, size_t length, void *text)
{
    ord_buffer_add(text, bytes, length);
    return 0;
}

/* An entry has a line, for grep and diff. Takes the reference to `entries`. */
static void write_section(ord_buffer *text, const char *key, json_t *entries)
{
    ord_buffer_format(text, ",\n\"%s\":[", key);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        ord_buffer_put(text, i ? ",\n" : "\n");
        json_dump_callback(json_array_get(entries, i), append, text, JSON_COMPACT);
    }
    ord_buffer_put(text, "\n]");
    json_decref(entries);
}

void ord_ods_add_cpp_op(ord_ods *ods, const char *name)
{
    json_t *entry = json_object_getn(ods->dialects, name, strcspn(name, "."));
    if (!entry || json_object_get(ods->ops, name))
        return;
    if (!json_object_get(entry, "cpp_ops"))
        json_object_set_new(entry, "cpp_ops", json_object());
    json_object_set_new(json_object_get(entry, "cpp_ops"), name, json_true());
}

void ord_ods_finish(ord_ods *ods, ord_buffer *text)
{
    json_t *dialects = sorted(ods, ods->dialects, false);
    for (size_t i = 0; i < json_array_size(dialects); i++) {
        json_t *entry = json_array_get(dialects, i);
        json_object_set_new(entry, "spellings",
                            sorted(ods, json_object_get(entry, "spellings"), true));
        if (json_object_get(entry, "cpp_ops"))
            json_object_set_new(entry, "cpp_ops",
                                sorted(ods, json_object_get(entry, "cpp_ops"), true));
    }
    ord_buffer_format(text, "{\"format\":%d", ORD_SCHEMA_FORMAT);
    write_section(text, "dialects", dialects);
    write_section(text, "enums", ods->enums.entries);
    write_section(text, "rules", ods->rules.entries);
    write_section(text, "traits", ods->traits.entries);
    write_section(text, "terms", sorted(ods, ods->terms, false));
    write_section(text, "ops", sorted(ods, ods->ops, false));
    ord_buffer_put(text, "}\n");
    json_t *rest[] = {ods->enums.indices, ods->rules.indices, ods->traits.indices,
                      ods->dialects,      ods->terms,         ods->ops};
    for (size_t i = 0; i < ORD_COUNT(rest); i++)
        json_decref(rest[i]);
    ord_arena_release(ods->scratch);
}
