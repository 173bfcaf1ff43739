/* New spellings from old: one part changed, one inside another, or inside a builtin type. */
#include "spelling/spelling.h"
#include "text/lexer.h"

typedef enum part_kind { TYPE, ATTRIBUTE, SHAPE, INTEGER, FLOAT, STRING, WORD, LIST } part_kind;

typedef struct part {
    part_kind kind;
    size_t start, end;
} part;

typedef ORD_VEC(part) parts;

static bool is_builtin_type(ord_span word)
{
    static const char *const names[] = {"index",  "none",   "bf16",    "tf32", "vector",
                                        "tensor", "memref", "complex", "tuple"};
    for (size_t i = 0; i < ORD_COUNT(names); i++)
        if (ord_span_is(word, names[i]))
            return true;
    size_t at = ord_span_starts(word, "si") || ord_span_starts(word, "ui");
    return word.length > at + 1 && strchr("if", word.text[at]) && ord_is_digit(word.text[at + 1]);
}

/* Past "4x?x" or "4 x ", or else `at`. */
static size_t past_shape(const char *text, size_t at)
{
    for (;;) {
        size_t end = at + strspn(text + at, "0123456789?*");
        if (end == at || text[end + (text[end] == ' ')] != 'x')
            return at;
        at = end + (text[end] == ' ') + 1;
        at += text[at] == ' ';
    }
}

/* Those of nested terms too, each after the term itself. */
static parts parts_of(ord_arena *arena, const char *text)
{
    parts found = {0};
    for (size_t at = ord_past_word(text, 1), next; text[at]; at = ORD_MAX(next, at + 1)) {
        char c = text[at];
        size_t end = ord_past_piece(text, at);
        next = ord_past_word(text, at + (c == '!' || c == '#' || c == '@'));
        part p = {WORD, at, next};
        if (past_shape(text, at) > at)
            p = (part){SHAPE, at, next = past_shape(text, at)};
        else if (c == '"')
            p = (part){STRING, at, next = end};
        else if (c == '!' || c == '#' || is_builtin_type((ord_span){text + at, next - at}))
            p = (part){c == '#' ? ATTRIBUTE : TYPE, at, end};
        else if (ord_is_digit(c))
            p.kind = memchr(text + at, '.', next - at) ? FLOAT : INTEGER;
        else if (c == '(' || c == '[' || c == '{')
            p = (part){LIST, at + 1, ORD_MAX(at + 1, ord_past_group(text, at) - 1)};
        else if (!ord_is_word_start(c) || ord_text_starts(text + next, " ="))
            continue;
        if (ord_text_starts(text + at, "distinct["))
            next = ord_past_group(text, ord_past_group(text, next));
        else
            ORD_PUSH(arena, found, p);
    }
    return found;
}

static bool has_case(const ord_schema_enum *enumeration, const ord_kin *kin, ord_span word)
{
    size_t count = ord_enum_belongs(enumeration, kin->dialect) ? enumeration->cases.count : 0;
    for (size_t i = 0; i < count; i++)
        if (ord_span_is(word, enumeration->cases.items[i].spelling))
            return true;
    return false;
}

static const char *draw_sibling(ord_speller *s, const ord_kin *kin, ord_span word)
{
    if (ord_span_is(word, "true") || ord_span_is(word, "false"))
        return *word.text == 't' ? "false" : "true";
    const ord_schema_enum *chosen = NULL;
    for (size_t i = 0, seen = 0; i < s->schema->enums.count; i++)
        if (has_case(s->schema->enums.items[i], kin, word) && ord_random_keeps(&s->random, &seen))
            chosen = s->schema->enums.items[i];
    return chosen ? chosen->cases.items[ord_random_below(&s->random, chosen->cases.count)].spelling
                  : NULL;
}

void ord_propose_siblings(ord_speller *s, ord_kin *kin)
{
    enum { MOST_CASES = 32 };
    const char *text = kin->kept.items[0]->printed;
    parts found = parts_of(s->arena, text);
    for (size_t i = 0; i < found.count && found.items[i].kind != ATTRIBUTE; i++) {
        part p = found.items[i];
        ord_span word = {text + p.start, p.end - p.start};
        if (*word.text == '!')
            break;
        for (size_t j = 0; p.kind == WORD && j < s->schema->enums.count; j++) {
            const ord_schema_enum *each = s->schema->enums.items[j];
            size_t count = has_case(each, kin, word) ? ORD_MIN(each->cases.count, MOST_CASES) : 0;
            for (size_t k = 0; k < count; k++)
                ord_propose(
                    s, kin,
                    ord_spliced(s->arena, text, p.start, p.end, each->cases.items[k].spelling));
        }
    }
}

static const char *draw_other(ord_speller *s, const ord_kin *kin, part_kind kind, ord_span old)
{
    static const char *const floats[] = {"0.0", "1.0", "2.5", "-1.0"};
    static const char *const strings[] = {"\"\"", "\"a\""};
    switch (kind) {
    case TYPE:
        return ord_one_in(&s->random, 3) ? ord_draw_neighbour(s, kin, true)
                                         : ord_draw_builtin_type(s);
    case ATTRIBUTE:
        return ord_draw_neighbour(s, kin, false);
    case SHAPE:
        return ord_draw_shape(s);
    case INTEGER:
        return ord_draw_integer(s);
    case FLOAT:
        return ORD_PICK(&s->random, floats);
    case STRING:
        return ORD_PICK(&s->random, strings);
    case WORD:
        return draw_sibling(s, kin, old);
    case LIST:
        break;
    }
    return !old.length                 ? ord_draw_builtin_type(s)
           : ord_one_in(&s->random, 2) ? ""
                                       : ord_format(s->arena, "%.*s, %.*s", (int)old.length,
                                                    old.text, (int)old.length, old.text);
}

void ord_propose_varied(ord_speller *s, ord_kin *kin, const char *text)
{
    enum { ATTEMPTS = 4 };
    parts found = parts_of(s->arena, text);
    for (size_t i = 0; found.count && i < ATTEMPTS; i++) {
        part p = found.items[ord_random_below(&s->random, found.count)];
        const char *other = draw_other(s, kin, p.kind, (ord_span){text + p.start, p.end - p.start});
        if (other && ord_propose(s, kin, ord_spliced(s->arena, text, p.start, p.end, other)))
            return;
    }
}

/* The first type in a spelling; its end is 0 if there is none. One of the same dialect may go by
 * its mnemonic alone, and is then a word. */
static part held_type(const ord_speller *s, const ord_kin *kin, const char *text)
{
    parts found = parts_of(s->arena, text);
    for (size_t i = 0; i < found.count; i++) {
        part p = found.items[i];
        const char *head = ord_format(s->arena, "!%s.%.*s", kin->dialect->name,
                                      (int)(p.end - p.start), text + p.start);
        if (p.kind == TYPE || (p.kind == WORD && p.start == ord_past_word(text, 1) + 1 &&
                               ord_map_get(&s->kins_by_head, ord_span_of(head))))
            return (part){p.kind, p.start, ord_past_piece(text, p.start)};
    }
    return (part){0};
}

static ord_guess *propose_around(ord_speller *s, ord_kin *kin, const char *text, const char *inner)
{
    part p = held_type(s, kin, text);
    const char *prefix = ord_format(s->arena, "!%s.", kin->dialect->name);
    if (!p.end || !inner)
        return NULL;
    if (p.kind == WORD && ord_text_starts(inner, prefix))
        inner += strlen(prefix);
    return ord_propose(s, kin, ord_spliced(s->arena, text, p.start, p.end, inner));
}

static const char *draw_usual(ord_speller *s, const ord_kin *kin)
{
    const char *text = NULL;
    for (size_t i = 0, seen = 0; i < kin->kept.count; i++)
        if (kin->kept.items[i]->is_usual && ord_random_keeps(&s->random, &seen))
            text = kin->kept.items[i]->printed;
    return text;
}

void ord_propose_usual(ord_speller *s, ord_kin *kin)
{
    enum { DRAWS = 3 };
    ord_map seen = {.arena = s->arena};
    for (size_t i = 0; i < kin->kept.count; i++) {
        const char *model = kin->kept.items[i]->printed;
        size_t at = kin->kept.items[i]->is_usual ? held_type(s, kin, model).start : 0;
        ord_span head = {model + at, ord_past_word(model + at, 1)};
        ord_kin *inner = at ? ord_map_get(&s->kins_by_head, head) : NULL;
        if (!inner || ord_map_get(&seen, head))
            continue;
        *ord_map_at(&seen, head) = inner;
        for (size_t j = 0; j < DRAWS; j++) {
            const char *text = draw_usual(s, kin);
            ord_guess *guess = propose_around(s, kin, text, draw_usual(s, inner));
            if (guess)
                guess->is_usual = true;
        }
    }
}

void ord_propose_nestings(ord_speller *s, ord_kin *kin)
{
    static const char *const common[] = {"i32", "f32", "i64",   "i1",           "f64",
                                         "i8",  "f16", "index", "complex<f32>", "vector<4xf32>"};
    const char *text = NULL;
    for (size_t i = 0; !text && i < kin->kept.count; i++)
        if (held_type(s, kin, kin->kept.items[i]->printed).end)
            text = kin->kept.items[i]->printed;
    for (size_t i = 0; text && i < ORD_COUNT(common); i++)
        propose_around(s, kin, text, common[i]);
    for (size_t i = 0; text && i < s->kins.count; i++) {
        const ord_kin *other = s->kins.items[i];
        bool has_parameters = other->kept.count && strchr(other->kept.items[0]->printed, '<');
        if (other->is_type && other->kept.count && ord_kins_are_related(s, kin, other) &&
            (other->dialect == kin->dialect || has_parameters))
            propose_around(s, kin, text, other->kept.items[0]->printed);
    }
}

void ord_propose_nested(ord_speller *s, ord_kin *kin)
{
    const char *text = kin->kept.items[ord_random_below(&s->random, kin->kept.count)]->printed;
    propose_around(s, kin, text, ord_draw_neighbour(s, kin, true));
}

/* Does a predicate name both? A function that looks for an attribute is named after it. */
static bool is_named_with(const ord_speller *s, const ord_kin *kin, const char *container)
{
    const char *name = ord_bare_class(kin->cpp_class);
    const char *space = ord_format(s->arena, "%s::", ord_bare_class(kin->dialect->cpp_namespace));
    if (!*name)
        return false;
    if (!kin->is_type && ord_has_suffix(name, "Attr"))
        name = ord_format(s->arena, "%.*s(", (int)(strlen(name) - strlen("Attr")), name);
    else
        name = ord_format(s->arena, "%s%s", space, name);
    for (size_t i = 0; i < s->schema->rules.count; i++) {
        const char *predicate = s->schema->rules.items[i]->predicate;
        if (strstr(predicate, space) && strstr(predicate, name) && strstr(predicate, container))
            return true;
    }
    return false;
}

static bool has_trait_like(const ord_kin *kin, const char *word)
{
    for (size_t i = 0; kin->term && i < kin->term->traits.count; i++)
        if (strstr(kin->term->traits.items[i], word))
            return true;
    return strstr(ord_bare_class(kin->cpp_class), word);
}

void ord_propose_containers(ord_speller *s, ord_kin *kin)
{
    enum { MOST_HELD = 8 };
    static const struct {
        bool holds_type;
        const char *cpp_class, *trait, *openings[6];
    } containers[] = {
        {true, "mlir::VectorType", "VectorElement", {"vector<4x"}},
        {true, "mlir::RankedTensorType", "TensorElement", {"tensor<4x", "tensor<4x4x"}},
        {true, "mlir::MemRefType", "MemRefElement", {"memref<4x"}},
        {false, "mlir::MemRefType", "Space", {"memref<4xf32, ", "memref<4x4xf16, "}},
        {false,
         "mlir::RankedTensorType",
         "TensorEncoding",
         {"tensor<8xf32, ", "tensor<?xf64, ", "tensor<8x8xf32, ", "tensor<?x?xf64, ",
          "tensor<8x8x8xf32, "}},
    };
    for (size_t i = 0; i < ORD_COUNT(containers); i++) {
        const char *named = strstr(containers[i].cpp_class, "Tensor");
        named = named ? named : ord_bare_class(containers[i].cpp_class);
        if (containers[i].holds_type != kin->is_type ||
            !(has_trait_like(kin, containers[i].trait) || is_named_with(s, kin, named)))
            continue;
        ord_kin *outer = ORD_NEW(s->arena, ord_kin, 1);
        *outer = (ord_kin){
            kin->dialect,        "", containers[i].cpp_class, .is_type = true, .is_wanted = true,
            .is_container = true};
        ORD_PUSH(s->arena, s->kins, outer);
        for (size_t j = 0; j < ORD_MIN(kin->kept.count, kin->is_type ? 2 : MOST_HELD); j++)
            for (const char *const *opening = containers[i].openings; *opening; opening++)
                ord_propose(s, outer,
                            ord_format(s->arena, "%s%s>", *opening, kin->kept.items[j]->printed));
    }
}
