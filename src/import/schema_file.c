/* From the JSON of a stored schema to an ord_schema. A member that is left out is empty or false,
 * and one that this version does not know is passed over. */
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "import/schema_file.h"
#include "import/schema_links.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Shared traits are copied for each op, so a small file could ask for much memory. */
enum { MOST_TRAIT_ARGUMENTS = 1024 };

typedef struct reader {
    ord_schema *schema;
    ord_arena *arena;
    const char *fault; /* The first. */
    /* What the file's own indices stand for. */
    ORD_VEC(const ord_schema_enum *) enums;
    ORD_VEC(const ord_schema_rule *) rules;
    ORD_VEC(ord_schema_trait) traits;
} reader;

static void refuse(reader *r, const char *key, const char *wanted)
{
    if (!r->fault)
        r->fault = ord_format(r->arena, "\"%s\" should be %s", key, wanted);
}

static const char *copy(reader *r, const json_t *value, const char *key)
{
    if (value && !json_is_string(value))
        refuse(r, key, "text");
    return json_is_string(value)
               ? ord_arena_text(r->arena, json_string_value(value), json_string_length(value))
               : "";
}

static const char *text(reader *r, const json_t *entry, const char *key)
{
    return copy(r, json_object_get(entry, key), key);
}

static const char *text_or_null(reader *r, const json_t *entry, const char *key)
{
    return json_object_get(entry, key) ? text(r, entry, key) : NULL;
}

static const char *name_of(reader *r, const json_t *entry, const char *key)
{
    const char *name = text(r, entry, key);
    if (!*name)
        refuse(r, key, "a name");
    return name;
}

static bool flag(reader *r, const json_t *entry, const char *key)
{
    const json_t *value = json_object_get(entry, key);
    if (value && !json_is_boolean(value))
        refuse(r, key, "true or false");
    return json_is_true(value);
}

static const json_t *list(reader *r, const json_t *entry, const char *key)
{
    const json_t *value = json_object_get(entry, key);
    if (value && !json_is_array(value))
        refuse(r, key, "a list");
    return value;
}

static ord_words words(reader *r, const json_t *entry, const char *key)
{
    ord_words result = {0};
    const json_t *values = list(r, entry, key);
    for (size_t i = 0; i < json_array_size(values); i++)
        ORD_PUSH(r->arena, result, copy(r, json_array_get(values, i), key));
    return result;
}

/* The place of the member among `choices`, which ends with NULL. Left out, it is the first. */
static unsigned choice(reader *r, const json_t *entry, const char *key, const char *const *choices)
{
    const json_t *value = json_object_get(entry, key);
    for (unsigned i = 0; json_is_string(value) && choices[i]; i++)
        if (strcmp(json_string_value(value), choices[i]) == 0)
            return i;
    if (value)
        refuse(r, key, ord_format(r->arena, "a word such as \"%s\"", choices[0]));
    return 0;
}

static bool is_index(reader *r, const json_t *value, const char *key, size_t count)
{
    bool is_well = json_is_integer(value) && (uint64_t)json_integer_value(value) < count;
    if (!is_well)
        refuse(r, key, ord_format(r->arena, "an index below %zu", count));
    return is_well;
}

/* Returns what has that name, which is `item` if nothing had. */
static void *enter(ord_map *map, const char *name, void *item)
{
    void **place = ord_map_at(map, ord_span_of(name));
    if (!*place)
        *place = item;
    return *place;
}

static void read_enum(reader *r, const json_t *entry)
{
    ord_schema_enum *made = ORD_NEW(r->arena, ord_schema_enum, 1);
    made->cpp_class = name_of(r, entry, "class");
    made->attribute_class = text(r, entry, "attribute_class");
    made->separator = text_or_null(r, entry, "separator");
    const json_t *width = json_object_get(entry, "width"), *cases = list(r, entry, "cases");
    if (json_integer_value(width) < 1 || json_integer_value(width) > 64)
        refuse(r, "width", "from 1 to 64");
    made->width = (unsigned)json_integer_value(width);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *pair = json_array_get(cases, i), *value = json_array_get(pair, 1);
        if (!json_is_integer(value))
            refuse(r, "cases", "pairs of a spelling and a number");
        ORD_PUSH(r->arena, made->cases,
                 (ord_schema_case){copy(r, json_array_get(pair, 0), "cases"),
                                   json_integer_value(value)});
    }
    ord_schema_enum *kept = enter(&r->schema->enums_by_class, made->cpp_class, made);
    if (kept == made)
        ORD_PUSH(r->arena, r->schema->enums, made);
    if (*kept->attribute_class)
        enter(&r->schema->enums_by_class, kept->attribute_class, kept);
    ORD_PUSH(r->arena, r->enums, kept);
}

static void read_rule(reader *r, const json_t *entry)
{
    ord_schema_rule *made = ORD_NEW(r->arena, ord_schema_rule, 1);
    made->index = r->schema->rules.count;
    made->summary = text(r, entry, "summary");
    made->predicate = name_of(r, entry, "predicate");
    made->cpp_class = text(r, entry, "class");
    const json_t *index = json_object_get(entry, "enum");
    if (index && is_index(r, index, "enum", r->enums.count))
        made->enumeration = r->enums.items[json_integer_value(index)];
    const char *key = ord_format(r->arena, "%s\n%s\n%p\n%s", made->predicate, made->cpp_class,
                                 (const void *)made->enumeration, made->summary);
    ord_schema_rule *kept = enter(&r->schema->rules_by_text, key, made);
    if (kept == made)
        ORD_PUSH(r->arena, r->schema->rules, made);
    ORD_PUSH(r->arena, r->rules, kept);
}

static void read_trait(reader *r, const json_t *entry)
{
    static const char *const kinds[] = {"native", "interface", "relation", NULL};
    ord_schema_trait made = {.name = name_of(r, entry, "name")};
    made.kind = (ord_schema_trait_kind)choice(r, entry, "kind", kinds);
    made.arguments = words(r, entry, "arguments");
    if (made.arguments.count > MOST_TRAIT_ARGUMENTS)
        refuse(r, "arguments", ord_format(r->arena, "at most %d", MOST_TRAIT_ARGUMENTS));
    made.summary = text(r, entry, "summary");
    made.predicate = text(r, entry, "predicate");
    made.dependent_traits = words(r, entry, "dependent_traits");
    made.is_structural = flag(r, entry, "structural");
    ORD_PUSH(r->arena, r->traits, made);
}

static void read_dialect(reader *r, const json_t *entry)
{
    ord_schema_dialect *made = ORD_NEW(r->arena, ord_schema_dialect, 1);
    made->name = name_of(r, entry, "name");
    made->cpp_namespace = text(r, entry, "namespace");
    ord_schema_dialect *kept = enter(&r->schema->dialects_by_name, made->name, made);
    if (kept == made)
        ORD_PUSH(r->arena, r->schema->dialects, made);
    ord_words cpp_ops = words(r, entry, "cpp_ops");
    for (size_t i = 0; i < cpp_ops.count; i++)
        ORD_PUSH(r->arena, kept->cpp_ops, cpp_ops.items[i]);
    ord_words spellings = words(r, entry, "spellings");
    ord_map seen = {.arena = r->arena};
    for (size_t i = 0; i < kept->spellings.count; i++)
        enter(&seen, kept->spellings.items[i], kept);
    for (size_t i = 0; i < spellings.count; i++)
        if (!ord_map_get(&seen, ord_span_of(spellings.items[i])))
            ORD_PUSH(r->arena, kept->spellings, spellings.items[i]);
}

static void read_term(reader *r, const json_t *entry)
{
    static const char *const kinds[] = {"attribute", "type", NULL};
    ord_schema_term *made = ORD_NEW(r->arena, ord_schema_term, 1);
    made->cpp_class = name_of(r, entry, "class");
    made->dialect = name_of(r, entry, "dialect");
    made->mnemonic = text(r, entry, "mnemonic");
    made->is_type = choice(r, entry, "kind", kinds);
    made->format = text(r, entry, "format");
    made->has_custom_format = flag(r, entry, "custom_format");
    made->traits = words(r, entry, "traits");
    const json_t *parameters = list(r, entry, "parameters");
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        const json_t *item = json_array_get(parameters, i);
        ord_schema_parameter parameter = {.name = text(r, item, "name")};
        parameter.cpp_class = name_of(r, item, "class");
        parameter.is_optional = flag(r, item, "optional");
        parameter.default_value = text(r, item, "default");
        parameter.is_self_type = flag(r, item, "self_type");
        ORD_PUSH(r->arena, made->parameters, parameter);
    }
    if (enter(&r->schema->terms_by_class, made->cpp_class, made) == made)
        ORD_PUSH(r->arena, r->schema->terms, made);
}

static void read_fields(reader *r, const json_t *entry, const char *key, ord_field_kind kind,
                        ord_schema_op *op)
{
    static const char *const arities[] = {"single", "optional", "variadic", NULL};
    const json_t *fields = list(r, entry, key);
    for (size_t i = 0; i < json_array_size(fields); i++) {
        const json_t *item = json_array_get(fields, i), *rule = json_object_get(item, "rule");
        ord_schema_field field = {.name = text(r, item, "name"), .kind = kind};
        if (kind == ORD_FIELD_ATTRIBUTE && !*field.name)
            refuse(r, key, "named");
        field.arity = (ord_arity)choice(r, item, "arity", arities);
        field.split_by = text_or_null(r, item, "split_by");
        field.is_property = flag(r, item, "property");
        if (is_index(r, rule, "rule", r->rules.count))
            field.rule = r->rules.items[json_integer_value(rule)];
        ORD_PUSH(r->arena, op->fields, field);
    }
}

static void read_op(reader *r, const json_t *entry)
{
    ord_schema_op *made = ORD_NEW(r->arena, ord_schema_op, 1);
    made->name = name_of(r, entry, "name");
    made->cpp_class = text(r, entry, "class");
    read_fields(r, entry, "operands", ORD_FIELD_OPERAND, made);
    read_fields(r, entry, "results", ORD_FIELD_RESULT, made);
    read_fields(r, entry, "attributes", ORD_FIELD_ATTRIBUTE, made);
    read_fields(r, entry, "regions", ORD_FIELD_REGION, made);
    read_fields(r, entry, "successors", ORD_FIELD_SUCCESSOR, made);
    const json_t *traits = list(r, entry, "traits");
    for (size_t i = 0; i < json_array_size(traits); i++) {
        const json_t *index = json_array_get(traits, i);
        if (!is_index(r, index, "traits", r->traits.count))
            return;
        /* Which op a class stands for depends on the namespace of its user. */
        ord_schema_trait trait = r->traits.items[json_integer_value(index)];
        trait.arguments.capacity = trait.arguments.count;
        if (trait.arguments.count)
            trait.arguments.items = ord_arena_copy(r->arena, trait.arguments.items,
                                                   trait.arguments.count, sizeof(const char *));
        ORD_PUSH(r->arena, made->traits, trait);
    }
    made->has_verifier = flag(r, entry, "verifier");
    made->has_region_verifier = flag(r, entry, "region_verifier");
    made->examples = words(r, entry, "examples");
    if (enter(&r->schema->ops_by_name, made->name, made) != made)
        return;
    enter(&r->schema->ops_by_class, made->cpp_class, made);
    ORD_PUSH(r->arena, r->schema->ops, made);
}

/* Each refers only to those before it. */
static const struct {
    const char *key;
    void (*read)(reader *r, const json_t *entry);
} sections[] = {{"dialects", read_dialect}, {"enums", read_enum}, {"rules", read_rule},
                {"traits", read_trait},     {"terms", read_term}, {"ops", read_op}};

#define REMAKE "make it again with `ordeal schema`"

static const char *read_sections(ord_schema *schema, const json_t *root, const char *name)
{
    reader r = {.schema = schema, .arena = schema->arena};
    json_int_t format = json_integer_value(json_object_get(root, "format"));
    if (format > ORD_SCHEMA_FORMAT)
        return ord_format(r.arena,
                          "%s: its format is %lld, and this ordeal reads %d; use a later ordeal, "
                          "or " REMAKE,
                          name, (long long)format, ORD_SCHEMA_FORMAT);
    if (format < 1 || !json_is_array(json_object_get(root, "ops")))
        return ord_format(r.arena,
                          "%s: not a schema, which has a \"format\" and a list of \"ops\"%s", name,
                          json_object_get(root, "!instanceof")
                              ? "; give the .td file itself, not what llvm-tblgen made of it"
                              : "");
    for (size_t i = 0; i < ORD_COUNT(sections); i++) {
        const json_t *entries = list(&r, root, sections[i].key);
        if (r.fault)
            return ord_format(r.arena, "%s: damaged schema: %s; " REMAKE, name, r.fault);
        for (size_t j = 0; j < json_array_size(entries); j++) {
            sections[i].read(&r, json_array_get(entries, j));
            if (r.fault)
                return ord_format(r.arena, "%s: damaged schema: in %s[%zu], %s; " REMAKE, name,
                                  sections[i].key, j, r.fault);
        }
    }
    ord_schema_link(schema);
    return NULL;
}

ord_schema *ord_schema_create(ord_arena *arena)
{
    ord_schema *schema = ORD_NEW(arena, ord_schema, 1);
    schema->arena = arena;
    schema->ops_by_name = schema->ops_by_class = schema->terms_by_class = schema->enums_by_class =
        schema->dialects_by_name = schema->rules_by_text = (ord_map){.arena = arena};
    return schema;
}

static const char *too_large(ord_schema *schema, const char *name)
{
    return ord_format(schema->arena, "%s: a schema may have at most %d MB", name,
                      ORD_MAX_SCHEMA_BYTES >> 20);
}

const char *ord_schema_add(ord_schema *schema, ord_span bytes, const char *name)
{
    if (bytes.length > ORD_MAX_SCHEMA_BYTES)
        return too_large(schema, name);
    bytes = ord_without_byte_order_mark(bytes);
    json_error_t error;
    json_t *root = json_loadb(bytes.text, bytes.length, 0, &error);
    if (!root)
        return ord_format(schema->arena, "%s:%d:%d: damaged schema: %s; " REMAKE, name, error.line,
                          error.column, ord_excerpt(schema->arena, ord_span_of(error.text)));
    const char *fault = read_sections(schema, root, name);
    json_decref(root);
    return fault;
}

const char *ord_schema_add_file(ord_schema *schema, const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return ord_format(schema->arena, "%s: %s", path, strerror(errno));
    if (facts.st_size > ORD_MAX_SCHEMA_BYTES)
        return too_large(schema, path);
    char *bytes = ORD_NEW(schema->arena, char, (size_t)facts.st_size + 1);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return ord_format(schema->arena, "%s: %s", path, strerror(errno));
    size_t length = fread(bytes, 1, (size_t)facts.st_size, file);
    fclose(file);
    return ord_schema_add(schema, (ord_span){bytes, length}, path);
}

bool ord_is_schema(const char *path)
{
    /* Looking into a pipe would take its first bytes away. */
    char head[256] = "";
    struct stat facts;
    FILE *file = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    ord_span start = {head, fread(head, 1, sizeof head - 1, file)};
    fclose(file);
    const char *at = ord_without_byte_order_mark(start).text;
    at += strspn(at, " \t\r\n");
    /* IR may open with resources, `{-#`. */
    return at[0] == '{' && at[1] != '-';
}
