/* Spellings drawn from a definition: its `assemblyFormat`, and its parameters' C++ types. */
#include "spelling/spelling.h"
#include "text/lexer.h"

typedef struct drawing {
    ord_speller *s;
    ord_kin *kin;
    bool is_plain;
    const char *only_case; /* What the one parameter is to be; or NULL. */
    bool lacks_value;      /* A parameter's own class has no spelling yet. */
    bool *is_used;         /* By parameter. */
    ord_buffer out;
} drawing;

/* The values of builtin classes, the plainest first. A class matches by its ending. */
static const struct {
    const char *cpp_class, *values[6];
} stock[] = {
    {"bool", {"false", "true"}},
    {"BoolAttr", {"true", "false"}},
    {"StringRef", {"\"a\"", "\"b\"", "\"\""}},
    {"string", {"\"a\"", "\"b\"", "\"\""}},
    {"StringAttr", {"\"a\"", "\"b\"", "\"\""}},
    {"float", {"1.0", "0.0", "-2.5"}},
    {"double", {"1.0", "0.0", "-2.5"}},
    {"APFloat", {"1.0", "0.0", "-2.5"}},
    {"FloatAttr", {"1.0 : f32", "0.0 : f64"}},
    {"IntegerAttr", {"1 : i32", "4 : i64", "0 : i32", "-1 : i64", "2 : index"}},
    {"UnitAttr", {"unit"}},
    {"TypeAttr", {"i32", "f32", "vector<4xf32>"}},
    {"SymbolRefAttr", {"@f", "@g"}},
    {"DistinctAttr", {"distinct[0]<>"}},
    {"DenseI32ArrayAttr", {"[1, 1]", "[1]", "[2, 8]", "[1, 0]", "[1, 1, 1]", "[]"}},
    {"DenseI64ArrayAttr", {"[0]", "[1]", "[0, 1]", "[]"}},
    {"DenseI16ArrayAttr", {"[0]", "[1]", "[0, 1]", "[]"}},
    {"AxesAttr", {"[0]", "[1]", "[0, 1]", "[]"}},
    {"ArrayAttr", {"[]", "[1, 2]", "[\"a\"]"}},
    {"DictionaryAttr", {"{}", "{a = 1}"}},
    {"AffineMap", {"(d0) -> (d0)", "(d0, d1) -> (d1, d0)", "() -> ()"}},
    {"AffineMapAttr", {"affine_map<(d0) -> (d0)>", "affine_map<(d0, d1) -> (d1, d0)>"}},
    {"ElementsAttr", {"dense<1> : tensor<4xi32>", "dense<1.0> : vector<4xf32>"}},
    {"TypedAttr", {"1 : i32", "1.0 : f32"}},
    {"Loc", {"loc(unknown)"}},
    {"LocationAttr", {"loc(unknown)"}},
    {"Attribute", {"1 : i32", "\"a\"", "3 : i64", "[]", "unit"}},
    {"IntegerType", {"i32", "i1", "i8", "i64"}},
    {"FloatType", {"f32", "f16", "f64"}},
    {"ComplexType", {"complex<f32>", "complex<f64>"}},
    {"FunctionType", {"() -> ()", "(i32) -> i32"}},
    {"VectorType", {"vector<4xf32>", "vector<64x128xf32>", "vector<4x4xi32>", "vector<[4]xi8>"}},
    {"TensorType", {"tensor<4xf32>", "tensor<?x4xi32>", "tensor<f32>"}},
    {"ShapedType", {"tensor<4xf32>", "vector<4xi32>", "memref<?xf32>"}},
    {"MemRefType",
     {"memref<4xf32>", "memref<64x64xf16, 3>", "memref<32x32xf32, 3>", "memref<?xi8>",
      "memref<f32>"}},
};

const char *ord_draw_builtin_type(ord_speller *s)
{
    static const char *const types[] = {
        "i1",  "i8",   "i16",   "i32",  "i32", "i64",           "f16",           "f32",
        "f32", "bf16", "index", "none", "f64", "vector<4xf32>", "vector<2xi32>", "complex<f32>"};
    return ORD_PICK(&s->random, types);
}

const char *ord_draw_integer(ord_speller *s)
{
    static const char *const integers[] = {"0", "1", "1",  "2",  "2", "3",
                                           "4", "8", "16", "32", "-1"};
    return ORD_PICK(&s->random, integers);
}

const char *ord_draw_shape(ord_speller *s)
{
    static const char *const shapes[] = {"4x",   "?x",    "1x",     "16x",    "4x4x", "?x?x",
                                         "4x?x", "8x16x", "16x16x", "2x3x4x", "0x",   ""};
    return ORD_PICK(&s->random, shapes);
}

bool ord_enum_belongs(const ord_schema_enum *enumeration, const ord_schema_dialect *dialect)
{
    return enumeration->cases.count &&
           ord_text_starts(enumeration->cpp_class, dialect->cpp_namespace);
}

static const char *draw_kept(ord_speller *s, const ord_kin *kin, bool is_plain)
{
    return kin->kept.items[is_plain ? 0 : ord_random_below(&s->random, kin->kept.count)]->printed;
}

const char *ord_draw_neighbour(ord_speller *s, const ord_kin *kin, bool is_type)
{
    const ord_kin *chosen = NULL;
    for (size_t i = 0, seen = 0; i < s->kins.count; i++) {
        const ord_kin *other = s->kins.items[i];
        if (!other->kept.count || other->is_type != is_type || other->is_container ||
            !ord_kins_are_related(s, kin, other))
            continue;
        /* Those of many spellings are the dialect's pointers and containers, and matter most. */
        size_t weight = other->kept.count > 1 ? (other->kept.count > 12 ? 8 : 2) : 1;
        seen += weight;
        if (ord_random_below(&s->random, seen) < weight)
            chosen = other;
    }
    return chosen ? draw_kept(s, chosen, false) : NULL;
}

/* How likely it is that the term is of a base class or has an interface of that name. */
static size_t likeness(const ord_kin *user, const ord_kin *kin, const char *name)
{
    if (kin->term && ord_words_have(kin->term->traits, name))
        return SIZE_MAX;
    return kin->dialect != user->dialect                           ? 0
           : strncmp(ord_bare_class(kin->cpp_class), name, 2) == 0 ? 2
                                                                   : 1;
}

static const char *draw_of_base(drawing *d, const char *name, bool is_type)
{
    const ord_kin *chosen = NULL;
    for (size_t i = 0, seen = 0, best = 1; i < d->s->kins.count; i++) {
        const ord_kin *other = d->s->kins.items[i];
        size_t score = other->kept.count && other->is_type == is_type && !other->is_container
                           ? likeness(d->kin, other, name)
                           : 0;
        seen = score > best ? 0 : seen;
        best = ORD_MAX(best, score);
        if (score == best && ord_random_keeps(&d->s->random, &seen))
            chosen = other;
    }
    return chosen ? draw_kept(d->s, chosen, d->is_plain) : NULL;
}

/* What a list or an optional holds. */
static const char *element_class(ord_arena *arena, const char *cpp_class)
{
    const char *open = strrchr(cpp_class, '<'), *start = open ? open + 1 : cpp_class;
    return ord_arena_text(arena, start, strcspn(start, ",>"));
}

static bool is_list(const ord_schema_parameter *parameter)
{
    return strstr(parameter->cpp_class, "ArrayRef<") || strstr(parameter->cpp_class, "ector<");
}

static const ord_schema_enum *enum_of(const drawing *d, const ord_schema_parameter *parameter)
{
    const ord_schema *schema = d->s->schema;
    const char *name = element_class(d->s->arena, parameter->cpp_class);
    if (ord_has_suffix(name, "Attr"))
        return NULL;
    if (parameter->enumeration)
        return parameter->enumeration->cases.count ? parameter->enumeration : NULL;
    for (size_t i = 0; i < schema->enums.count; i++)
        if (ord_enum_belongs(schema->enums.items[i], d->kin->dialect) &&
            strcmp(ord_bare_class(schema->enums.items[i]->cpp_class), ord_bare_class(name)) == 0)
            return schema->enums.items[i];
    return NULL;
}

/* A case that is no keyword is written as a string. */
static const char *spell_case(ord_arena *arena, const ord_schema_enum *enumeration, size_t index)
{
    const char *text = enumeration->cases.items[index].spelling;
    return ord_is_word_start(*text) && !text[ord_past_word(text, 0)]
               ? text
               : ord_format(arena, "\"%s\"", text);
}

static const char *draw_case(drawing *d, const ord_schema_enum *enumeration)
{
    ord_speller *s = d->s;
    size_t first = d->is_plain ? 0 : ord_random_below(&s->random, enumeration->cases.count);
    size_t second = ord_random_below(&s->random, enumeration->cases.count);
    const char *text = spell_case(s->arena, enumeration, first);
    return d->is_plain || !enumeration->separator
               ? text
               : ord_format(s->arena, "%s%s%s", text, enumeration->separator,
                            spell_case(s->arena, enumeration, second));
}

static const char *draw_stock(drawing *d, const char *name)
{
    for (size_t i = 0; i < ORD_COUNT(stock); i++) {
        if (!ord_has_suffix(name, stock[i].cpp_class) ||
            (strcmp(stock[i].cpp_class, "TypeAttr") == 0 && strcmp(name, "TypeAttr") != 0))
            continue;
        size_t count = 0;
        while (count < ORD_COUNT(stock[i].values) && stock[i].values[count])
            count++;
        return stock[i].values[d->is_plain ? 0 : ord_random_below(&d->s->random, count)];
    }
    return NULL;
}

static const char *draw_element(drawing *d, const ord_schema_parameter *parameter)
{
    ord_speller *s = d->s;
    const char *cpp_class = element_class(s->arena, parameter->cpp_class);
    const char *name = ord_bare_class(cpp_class), *text = NULL;
    const ord_schema_enum *enumeration = enum_of(d, parameter);
    if (enumeration)
        return draw_case(d, enumeration);
    const ord_kin *kin = ord_kin_of_class(s, d->kin, cpp_class);
    if (kin) {
        d->lacks_value |= !kin->kept.count;
        return kin->kept.count ? draw_kept(s, kin, d->is_plain) : "";
    }
    bool is_any_type = strcmp(name, "Type") == 0;
    if (!d->is_plain && (is_any_type || strcmp(name, "Attribute") == 0) &&
        ord_one_in(&s->random, 2))
        text = ord_draw_neighbour(s, d->kin, is_any_type);
    if (!text && is_any_type)
        text = d->is_plain ? "i32" : ord_draw_builtin_type(s);
    text = text ? text : draw_stock(d, name);
    bool is_attr = strstr(name, "Attr"), is_type = !is_attr && strstr(name, "Type");
    if (!text && (is_attr || is_type || strstr(name, "Interface")))
        text = draw_of_base(d, name, is_type);
    /* A typedef of an integer can have any name. */
    if (!text || (ord_has_suffix(name, "Type") && !is_any_type && ord_one_in(&s->random, 8)))
        text = d->is_plain ? "1" : ord_draw_integer(s);
    return text;
}

static void put(drawing *d, const char *piece)
{
    bool is_apart =
        d->out.count && !strchr("<([", d->out.items[d->out.count - 1]) && !strchr(">)],", *piece);
    ord_buffer_format(&d->out, "%s%s", is_apart ? " " : "", piece);
}

static void put_value(drawing *d, const ord_schema_parameter *parameter)
{
    static const size_t lengths[] = {0, 1, 1, 2, 2, 3};
    size_t count = is_list(parameter) && !d->is_plain ? ORD_PICK(&d->s->random, lengths) : 1;
    d->is_used[parameter - d->kin->term->parameters.items] = true;
    for (size_t i = 0; i < count; i++) {
        put(d, i ? "," : "");
        put(d, d->only_case ? d->only_case : draw_element(d, parameter));
    }
}

typedef ORD_VEC(const ord_schema_parameter *) parameters;

static bool takes_optional(drawing *d, size_t choices)
{
    return d->only_case || (!d->is_plain && ord_one_in(&d->s->random, 2 + choices / 4));
}

static bool is_shape(const ord_schema_parameter *parameter)
{
    return is_list(parameter) && strstr(parameter->cpp_class, "int64_t") &&
           (strstr(parameter->name, "hape") || strstr(parameter->name, "dims"));
}

/* What C++ parses is mostly its parameters in order, of which the last few may be left out. */
static void put_guess(drawing *d, parameters list)
{
    size_t count = d->is_plain ? list.count : 1 + ord_random_below(&d->s->random, list.count);
    bool needs_comma = false;
    for (size_t i = 0; i < ORD_MIN(count, list.count); i++) {
        const ord_schema_parameter *parameter = list.items[i];
        bool is_extra = strcmp(parameter->cpp_class, "bool") == 0 ||
                        (d->kin->is_type && ord_has_suffix(parameter->cpp_class, "Attr"));
        if (i && (parameter->is_optional || is_extra) && !takes_optional(d, 0))
            continue;
        put(d, needs_comma ? "," : "");
        needs_comma = !is_shape(parameter);
        if (needs_comma)
            put_value(d, parameter);
        else
            put(d, d->is_plain ? "4x" : ord_draw_shape(d->s));
    }
}

static void put_list(drawing *d, parameters list, bool has_keys)
{
    for (size_t i = 0, count = 0; i < list.count; i++) {
        if (has_keys && list.items[i]->is_optional && !takes_optional(d, list.count))
            continue;
        put(d, count++ ? "," : "");
        if (has_keys)
            put(d, ord_format(d->s->arena, "%s =", list.items[i]->name));
        put_value(d, list.items[i]);
    }
}

/* Those that a part of a format names, or all for `params`. */
static parameters named_in(drawing *d, ord_span part)
{
    const ord_schema_term *term = d->kin->term;
    const char *text = ord_span_copy(d->s->arena, part).text;
    parameters list = {0};
    for (size_t at = 0, end; text[at]; at = ORD_MAX(end, at + 1)) {
        end = ord_past_word(text, at);
        ord_span word = {text + at, end - at};
        end = ord_span_is(word, "ref") ? ord_past_group(text, end) : end;
        for (size_t i = 0; word.length && i < term->parameters.count; i++)
            if (ord_span_is(word, "params") ||
                (*word.text == '$' &&
                 ord_span_is(ord_span_from(word, word.text + 1), term->parameters.items[i].name)))
                ORD_PUSH(d->s->arena, list, &term->parameters.items[i]);
    }
    return list;
}

/* Takes the parentheses that `rest` opens with, and returns what they hold. */
static ord_span take_group(ord_span *rest)
{
    size_t end = 0;
    for (size_t depth = 0, quotes = 0; end < rest->length; end++) {
        quotes += rest->text[end] == '`';
        depth += quotes % 2 == 0 && rest->text[end] == '(';
        depth -= quotes % 2 == 0 && rest->text[end] == ')';
        if (!depth)
            break;
    }
    if (!end)
        return (ord_span){rest->text, 0};
    ord_span inside = {rest->text + 1, end - 1};
    *rest = ord_span_trim(ord_span_from(*rest, rest->text + ORD_MIN(end + 1, rest->length)));
    return inside;
}

static void put_format(drawing *d, ord_span rest, size_t depth);

static void put_optional(drawing *d, ord_span *rest, size_t depth)
{
    ord_span first = take_group(rest), second = {"", 0};
    if (ord_span_starts(*rest, ":")) {
        *rest = ord_span_trim(ord_span_from(*rest, rest->text + 1));
        second = take_group(rest);
    }
    bool is_anchored = ord_span_find(first, "^");
    put_format(d, takes_optional(d, 0) == is_anchored ? first : second, depth + 1);
}

static void put_directive(drawing *d, ord_span *rest)
{
    const char *start = rest->text;
    ord_span word = {start, ORD_MIN(ord_past_word(start, 0), rest->length)};
    const char *open = ord_span_is(word, "custom") ? ord_span_find(*rest, "(") : NULL;
    *rest = ord_span_from(*rest, open ? open : start + word.length);
    bool has_arguments = *start != '$' && ord_span_starts(*rest, "(");
    parameters list = named_in(d, has_arguments ? take_group(rest) : word);
    if (open)
        put_guess(d, list);
    else
        put_list(d, list, ord_span_is(word, "struct"));
}

static void put_format(drawing *d, ord_span rest, size_t depth)
{
    enum { DEEPEST = 16 };
    while (depth < DEEPEST && (rest = ord_span_trim(rest)).length) {
        const char *end = *rest.text == '`' ? memchr(rest.text + 1, '`', rest.length - 1) : NULL;
        if (end) {
            const char *literal =
                ord_arena_text(d->s->arena, rest.text + 1, (size_t)(end - rest.text - 1));
            put(d, *literal == '\\' || *literal == ' ' ? "" : literal);
            rest = ord_span_from(rest, end + 1);
        } else if (*rest.text == '(') {
            put_optional(d, &rest, depth);
        } else if (ord_is_word_part(*rest.text)) {
            put_directive(d, &rest);
        } else {
            rest = ord_span_from(rest, rest.text + 1);
        }
    }
}

static ord_guess *propose(drawing d)
{
    ord_arena *arena = d.s->arena;
    const ord_schema_term *term = d.kin->term;
    d.out.arena = arena;
    d.is_used = ORD_NEW(arena, bool, term->parameters.count + 1);
    if (*term->format) {
        put_format(&d, ord_span_of(term->format), 0);
    } else if (term->has_custom_format && term->parameters.count) {
        put(&d, "<");
        put_guess(&d, named_in(&d, ord_span_of("params")));
        put(&d, ">");
    }
    const char *text = ord_spelled(arena, d.kin, ord_tidied(arena, ord_buffer_text(&d.out)));
    /* The type of a typed attribute is a parameter that its format leaves out. */
    for (size_t i = 0; !term->is_type && i < term->parameters.count; i++)
        if (!d.is_used[i] && strcmp(term->parameters.items[i].name, "type") == 0)
            text = ord_format(arena, "%s : %s", text, draw_element(&d, &term->parameters.items[i]));
    return d.lacks_value ? NULL : ord_propose(d.s, d.kin, text);
}

ord_guess *ord_propose_drawn(ord_speller *s, ord_kin *kin, bool is_plain)
{
    return kin->term ? propose((drawing){s, kin, .is_plain = is_plain}) : NULL;
}

bool ord_propose_cases(ord_speller *s, ord_kin *kin)
{
    enum { COMBINATIONS = 3 };
    drawing d = {s, kin, .is_plain = true};
    const ord_schema_enum *enumeration = kin->term && kin->term->parameters.count == 1
                                             ? enum_of(&d, kin->term->parameters.items)
                                             : NULL;
    for (size_t i = 0; enumeration && i < enumeration->cases.count; i++) {
        d.only_case = spell_case(s->arena, enumeration, i);
        ord_guess *guess = propose(d);
        if (guess)
            guess->is_likely = true;
    }
    for (size_t i = 0; enumeration && enumeration->separator && i < COMBINATIONS; i++)
        ord_propose_drawn(s, kin, false);
    return enumeration != NULL;
}
