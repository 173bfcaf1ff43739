/* Guessing a term that meets a rule, from the classes and numbers that its predicate names. */
#include "schema/cpp.h"
#include "schema/import.h"

/* What a predicate mentions, but under a negation. */
typedef struct clues {
    ord_arena *arena;
    uint64_t state;
    ORD_VEC(const ord_cpp_class *) classes;
    ORD_VEC(const ord_cpp *) lists;
    ORD_VEC(int64_t) numbers;
    ord_words scalars;
    bool names_scalable;
} clues;

static size_t draw(clues *c, size_t bound)
{
    c->state = ord_hash_join(c->state, bound);
    return (size_t)(c->state >> 16) % bound;
}

#define CONTAINERS                                                                                 \
    (ORD_KIND(ORD_TYPE_VECTOR) | ORD_KIND(ORD_TYPE_TENSOR) | ORD_KIND(ORD_TYPE_MEMREF))

/* The type for which a call such as isSignlessInteger(8) or isF32() is true, or NULL. */
static const char *scalar_of(clues *c, const ord_cpp *call)
{
    const char *name = call->function->name;
    if (strstr(name, "Integer") && name[0] == '.' && call->num_parts == 2)
        return ord_format(c->arena, "%si%lld",
                          strstr(name, "Unsigned") ? "u"
                          : strstr(name, "Signed") ? "s"
                                                   : "",
                          (long long)call->parts[1]->value.number);
    size_t length = strlen(name);
    if (!ord_text_starts(name, ".is") || !strchr(name, 'F') || name[length - 1] > '9')
        return NULL;
    char *type = ord_format(c->arena, "%s", name + strlen(".is"));
    for (char *at = type; *at; at++)
        *at |= ' ';
    return type;
}

static void gather(clues *c, const ord_cpp *node)
{
    for (size_t i = 0; node->form == ORD_CPP_ISA && i < node->num_classes; i++) {
        const ord_cpp_class *of = &node->classes[i];
        c->names_scalable |= strcmp(of->name, "ScalableVectorType") == 0;
        if (of->kinds == ORD_KIND(ORD_TYPE_FLOAT) && of->detail)
            ORD_PUSH(c->arena, c->scalars, of->detail);
        else if (!(of->kinds & ORD_KIND(ORD_TYPE_INTEGER)))
            ORD_PUSH(c->arena, c->classes, of);
    }
    const char *scalar = node->form == ORD_CPP_CALL ? scalar_of(c, node) : NULL;
    if (scalar)
        ORD_PUSH(c->arena, c->scalars, scalar);
    if (node->form == ORD_CPP_CALL && strstr(node->function->name, "Scalable"))
        c->names_scalable = true;
    if (node->form == ORD_CPP_LIST)
        ORD_PUSH(c->arena, c->lists, node);
    if (node->form == ORD_CPP_CONSTANT && node->value.number > 0)
        ORD_PUSH(c->arena, c->numbers, node->value.number);
    for (size_t i = 0; !scalar && node->form != ORD_CPP_NOT && i < node->num_parts; i++)
        gather(c, node->parts[i]);
}

static long long draw_number(clues *c)
{
    return c->numbers.count && draw(c, 4) ? c->numbers.items[draw(c, c->numbers.count)]
                                          : 1 << draw(c, 5);
}

static const char *draw_scalar(clues *c)
{
    return c->scalars.count ? c->scalars.items[draw(c, c->scalars.count)]
           : draw(c, 2)     ? "i32"
                            : "f32";
}

static const char *spell_container(clues *c, uint64_t kinds)
{
    bool is_vector = kinds & ORD_KIND(ORD_TYPE_VECTOR);
    ord_buffer text = {.arena = c->arena};
    ord_buffer_put(&text, is_vector                           ? "vector<"
                          : kinds & ORD_KIND(ORD_TYPE_TENSOR) ? "tensor<"
                                                              : "memref<");
    const ord_cpp *list =
        c->lists.count && draw(c, 4) ? c->lists.items[draw(c, c->lists.count)] : NULL;
    long long rank = list ? (long long)list->num_parts : draw(c, 2) ? draw_number(c) : 1;
    for (long long i = 0; i < (rank > 6 ? 1 : rank); i++)
        ord_buffer_format(&text, is_vector && c->names_scalable ? "[%lld]x" : "%lldx",
                          list ? (long long)list->parts[i]->value.number : draw_number(c));
    ord_buffer_format(&text, "%s>", draw_scalar(c));
    return ord_buffer_text(&text);
}

static const ord_schema_term *implementer(clues *c, const ord_schema *schema, const char *interface)
{
    for (size_t i = 0, start = draw(c, schema->terms.count + 1); i < schema->terms.count; i++) {
        const ord_schema_term *term = schema->terms.items[(start + i) % schema->terms.count];
        if (ord_words_have(term->traits, interface))
            return term;
    }
    return NULL;
}

static const char *spell(clues *c, const ord_schema *schema, const ord_schema_term *term)
{
    ord_arena *arena = c->arena;
    const char *name =
        ord_format(arena, "%c%s.%s", term->is_type ? '!' : '#', term->dialect, term->mnemonic);
    const ord_schema_enum *e =
        term->parameters.count == 1 ? term->parameters.items->enumeration : NULL;
    if (e && e->cases.count) {
        const char *word = e->cases.items[draw(c, e->cases.count)].spelling;
        return strchr(term->format, '<')
                   ? ord_format(arena, "%s<%s>", name, word)
                   : ord_format(arena, "%c%s<%s %s>", name[0], term->dialect, term->mnemonic, word);
    }
    const char *only = term->parameters.count == 1 ? term->parameters.items->cpp_class : "";
    if ((strcmp(only, "unsigned") == 0 || ord_text_starts(only, "int")) && draw(c, 4))
        return ord_format(arena, "%s<%lld>", name, draw_number(c));
    bool needs_body = false;
    for (size_t i = 0; i < term->parameters.count; i++)
        needs_body |= !term->parameters.items[i].is_optional;
    const ord_schema_dialect *dialect =
        ord_map_get(&schema->dialects_by_name, ord_span_of(term->dialect));
    for (size_t i = 0, start = draw(c, UINT16_MAX);
         needs_body && dialect && i < dialect->spellings.count; i++) {
        const char *text = dialect->spellings.items[(start + i) % dialect->spellings.count];
        if (ord_text_starts(text, name) && text[strlen(name)] == '<')
            return text;
    }
    return needs_body ? ord_format(arena, "%s<i32>", name) : name;
}

const char *ord_guess_spelling(ord_arena *arena, const ord_imported_rule *rule, uint64_t seed)
{
    clues c = {.arena = arena, .state = seed};
    gather(&c, rule->predicate);
    if (!c.classes.count || (c.scalars.count && !draw(&c, 4)))
        return c.scalars.count ? draw_scalar(&c) : NULL;
    const ord_cpp_class *of = c.classes.items[draw(&c, c.classes.count)];
    const ord_schema_enum *e = of->enumeration;
    if (e && e->cases.count)
        return ord_format(arena, "%lld : i%u",
                          (long long)e->cases.items[draw(&c, e->cases.count)].value, e->width);
    if (of->kinds & CONTAINERS)
        return spell_container(&c, of->kinds);
    if (of->kinds == ORD_KIND(ORD_ATTR_INTEGER)) {
        long long number = draw_number(&c);
        return ord_format(arena, "%lld : %s", number, draw_scalar(&c));
    }
    const ord_builtin_base *base;
    for (size_t i = 0; (base = ord_builtin_base_at(i)); i++)
        if (base->kinds & of->kinds)
            return base->example;
    const ord_schema_term *term =
        of->definition ? of->definition : implementer(&c, rule->schema, of->name);
    return term && *term->mnemonic ? spell(&c, rule->schema, term) : NULL;
}
