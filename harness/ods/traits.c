/* Traits, interfaces and relations, as entries of a schema. */
#include "ods/records.h"

#include <ctype.h>

typedef struct gathering {
    ord_ods *ods;
    ord_map seen;
    ORD_VEC(const json_t *) traits;
} gathering;

/* In the order of mlir-tblgen: an interface comes after its bases. */
static void gather(gathering *g, const json_t *list, unsigned depth)
{
    for (size_t i = 0; i < json_array_size(list) && depth < 256; i++) {
        const json_t *trait = ord_ods_record(g->ods, json_array_get(list, i));
        void **seen = ord_map_at(&g->seen, ord_span_of(ord_text_field(trait, "!name")));
        if (*seen || !trait)
            continue;
        *seen = g;
        bool is_list = ord_ods_is(trait, "TraitList");
        gather(g, json_object_get(trait, is_list ? "traits" : "baseInterfaces"), depth + 1);
        if (!is_list)
            ORD_PUSH(g->ods->scratch, g->traits, trait);
    }
}

static gathering flatten(ord_ods *ods, const json_t *list)
{
    gathering g = {.ods = ods, .seen = {.arena = ods->scratch}};
    gather(&g, list, 0);
    return g;
}

static void add_once(json_t *list, json_t *value)
{
    size_t i = 0;
    while (i < json_array_size(list) && !json_equal(json_array_get(list, i), value))
        i++;
    if (i == json_array_size(list))
        json_array_append(list, value);
    json_decref(value);
}

static const char *name_of(ord_ods *ods, const json_t *trait)
{
    const char *whole = ord_text_field(trait, "trait");
    const json_t *classes = json_object_get(trait, "!superclasses");
    if (ord_ods_is(trait, "PredTrait")) {
        size_t i = json_array_size(classes) - 1;
        if (i && json_is_string(json_array_get(classes, i)) &&
            strcmp(json_string_value(json_array_get(classes, i)), "StructuralOpTrait") == 0)
            i--;
        return json_string_value(json_array_get(classes, i));
    }
    size_t end = strcspn(whole, "<"), start;
    if (end > strlen("::Trait") && strcmp(whole + end - strlen("::Trait"), "::Trait") == 0)
        end -= strlen("::Trait");
    for (start = end; start && whole[start - 1] != ':';)
        start--;
    const char *name = ord_ods_code(ods, ord_arena_text(ods->scratch, whole + start, end - start));
    return *name ? name : ord_text_field(trait, "!name");
}

/* Of "HasParent<A, B>::Impl". */
static json_t *template_arguments(ord_ods *ods, const char *whole)
{
    json_t *arguments = json_array();
    const char *start = strchr(whole, '<');
    int depth = 0;
    for (const char *at = start; at && *at && (depth || at == start); at++) {
        depth += (*at == '<') - (*at == '>');
        if (depth && (depth > 1 || *at != ','))
            continue;
        const char *argument =
            ord_ods_code(ods, ord_arena_text(ods->scratch, start + 1, (size_t)(at - start - 1)));
        if (*argument)
            json_array_append_new(arguments, json_string(argument));
        if (!depth)
            break;
        start = at;
    }
    return arguments;
}

static json_t *mentioned_fields(const char *predicate)
{
    json_t *names = json_array();
    for (const char *at = predicate; (at = strchr(at, '$'));) {
        const char *start = ++at;
        while (isalnum((unsigned char)*at) || *at == '_')
            at++;
        if (at > start && *start != '_')
            add_once(names, json_stringn(start, (size_t)(at - start)));
    }
    return names;
}

json_t *ord_ods_trait_names(ord_ods *ods, const json_t *traits)
{
    json_t *names = json_array();
    gathering g = flatten(ods, traits);
    for (size_t i = 0; i < g.traits.count; i++)
        add_once(names, json_string(name_of(ods, g.traits.items[i])));
    return names;
}

static json_t *entry_of(ord_ods *ods, const json_t *trait)
{
    json_t *entry = json_object();
    ord_ods_put_text(entry, "name", name_of(ods, trait));
    if (ord_ods_is(trait, "PredTrait")) {
        const char *predicate = ord_ods_predicate(ods, ord_ods_member(ods, trait, "predicate"));
        ord_ods_put_text(entry, "kind", "relation");
        ord_ods_put(entry, "arguments", mentioned_fields(predicate));
        ord_ods_put_text(entry, "summary", ord_text_field(trait, "summary"));
        ord_ods_put_text(entry, "predicate", predicate);
    } else if (ord_ods_is(trait, "InterfaceTrait")) {
        ord_ods_put_text(entry, "kind", "interface");
    } else {
        ord_ods_put(entry, "arguments", template_arguments(ods, ord_text_field(trait, "trait")));
    }
    ord_ods_put(entry, "dependent_traits",
                ord_ods_trait_names(ods, json_object_get(trait, "dependentTraits")));
    ord_ods_put(entry, "structural", json_boolean(ord_ods_is(trait, "StructuralOpTrait")));
    return entry;
}

json_t *ord_ods_op_traits(ord_ods *ods, const json_t *op)
{
    json_t *indices = json_array();
    gathering g = flatten(ods, json_object_get(op, "traits"));
    for (size_t i = 0; i < g.traits.count; i++)
        add_once(indices,
                 json_integer(ord_ods_share(&ods->traits, entry_of(ods, g.traits.items[i]), NULL)));
    return indices;
}
