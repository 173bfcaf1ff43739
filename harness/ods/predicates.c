/* Flattening a tree of predicates into the C++ that mlir-tblgen would generate. */
#include "ods/records.h"

/* Trees share their branches, so a short file can define a vast one. */
enum { LONGEST_PREDICATE = 1 << 20, DEEPEST_PREDICATE = 1000 };
/* No evaluator knows this name. */
#define UNKNOWN "(unknown())"

typedef struct substitution {
    const char *pattern, *replacement;
    const struct substitution *outer;
} substitution;

typedef struct flattening {
    ord_ods *ods;
    ord_buffer code;
    size_t work;
} flattening;

const char *ord_ods_replace(ord_ods *ods, const char *text, const char *pattern, const char *by)
{
    if (!*pattern || !strstr(text, pattern))
        return text;
    ord_buffer result = {.arena = ods->scratch};
    for (const char *at; result.count <= LONGEST_PREDICATE && (at = strstr(text, pattern));
         text = at + strlen(pattern)) {
        ord_buffer_add(&result, text, (size_t)(at - text));
        ord_buffer_put(&result, by);
    }
    ord_buffer_put(&result, text);
    return ord_buffer_text(&result);
}

static bool is_too_large(const flattening *f)
{
    return f->code.count > LONGEST_PREDICATE || f->work > 16 * (size_t)LONGEST_PREDICATE;
}

static void put_leaf(flattening *f, const char *text, const substitution *innermost)
{
    for (const substitution *s = innermost; s && !is_too_large(f); s = s->outer) {
        text = ord_ods_replace(f->ods, text, s->pattern, s->replacement);
        f->work += strlen(text) + 1;
    }
    ord_buffer_put(&f->code, text);
}

static void flatten(flattening *f, const json_t *node, const substitution *around, unsigned depth)
{
    f->work += 16;
    if (is_too_large(f))
        return;
    const char *kind = ord_text_field(json_object_get(node, "kind"), "def");
    if (!*kind || depth > DEEPEST_PREDICATE) {
        const char *leaf = ord_text_field(node, "predExpr");
        put_leaf(f, *leaf ? leaf : UNKNOWN, around);
        return;
    }
    bool is_and = strcmp(kind, "PredCombinerAnd") == 0;
    bool is_not = strcmp(kind, "PredCombinerNot") == 0;
    substitution own = {ord_text_field(node, "pattern"), ord_text_field(node, "replacement"),
                        around};
    const json_t *children = json_object_get(node, "children");
    size_t count = json_array_size(children);
    if (!count)
        ord_buffer_put(&f->code, is_and ? "true" : "false");
    put_leaf(f, is_not ? "!(" : ord_text_field(node, "prefix"), is_not ? NULL : around);
    for (size_t i = 0; i < count; i++) {
        ord_buffer_put(&f->code, count == 1 ? "" : !i ? "(" : is_and ? " && (" : " || (");
        flatten(f, ord_ods_record(f->ods, json_array_get(children, i)),
                *own.pattern ? &own : around, depth + 1);
        ord_buffer_put(&f->code, count == 1 ? "" : ")");
    }
    put_leaf(f, is_not ? ")" : ord_text_field(node, "suffix"), is_not ? NULL : around);
}

const char *ord_ods_predicate(ord_ods *ods, const json_t *predicate)
{
    if (!predicate)
        return "true";
    flattening f = {ods, {.arena = ods->scratch}, 0};
    flatten(&f, predicate, NULL, 0);
    return is_too_large(&f) ? UNKNOWN : ord_ods_code(ods, ord_buffer_text(&f.code));
}
