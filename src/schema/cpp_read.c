/* Reading the C++ of a predicate. What goes wrong spoils only the innermost parentheses. */
#include "schema/cpp.h"
#include "schema/cpp_names.h"
#include "text/lexer.h"

enum { MAX_DEPTH = 200 };

typedef ORD_VEC(const ord_cpp *) nodes;

typedef struct lambda_scope {
    ord_span parameter;
    const struct lambda_scope *outer;
} lambda_scope;

typedef struct reader {
    ord_arena *arena;
    const ord_schema *schema;
    const ord_schema_op *op; /* Or NULL. */
    const char *scope, *at;
    const lambda_scope *lambdas;
    unsigned depth;
    bool has_failed;
} reader;

static const ord_cpp opaque = {.form = ORD_CPP_OPAQUE};

static const ord_cpp *read_expression(reader *r);

/* ---- Tokens ---- */

static bool is_word_part(char c)
{
    return ord_is_word_start(c) || ord_is_digit(c);
}

static char peek(reader *r)
{
    for (;;) {
        while (*r->at == ' ' || *r->at == '\t' || *r->at == '\n' || *r->at == '\r')
            r->at++;
        if (r->at[0] != '/' || (r->at[1] != '/' && r->at[1] != '*'))
            return *r->at;
        const char *close = r->at[1] == '/' ? "\n" : "*/", *end = strstr(r->at + 2, close);
        r->at = end ? end + strlen(close) : r->at + strlen(r->at);
    }
}

static bool accept(reader *r, const char *token)
{
    if (r->has_failed || peek(r) != token[0] || !ord_text_starts(r->at, token))
        return false;
    r->at += strlen(token);
    return true;
}

static const ord_cpp *fail(reader *r)
{
    r->has_failed = true;
    return &opaque;
}

static void expect(reader *r, const char *token)
{
    if (!accept(r, token))
        fail(r);
}

/* With its namespaces. Empty if there is none. */
static ord_span read_name(reader *r)
{
    peek(r);
    const char *start = r->at;
    while (is_word_part(*r->at) || (r->at[0] == ':' && r->at[1] == ':'))
        r->at += *r->at == ':' ? 2 : 1;
    return (ord_span){start, (size_t)(r->at - start)};
}

static void skip_quoted(reader *r)
{
    char quote = *r->at++;
    while (*r->at && *r->at != quote)
        r->at += r->at[0] == '\\' && r->at[1] ? 2 : 1;
    r->at += *r->at != '\0';
}

/* Goes past the bracket that closes the one just before `start`, and forgets any failure. */
static const ord_cpp *skip_group(reader *r, const char *start)
{
    r->at = start;
    size_t open = 1;
    for (char c; open && (c = peek(r));) {
        open += (size_t)(c == '(' || c == '{') - (size_t)(c == ')' || c == '}');
        if (c == '"' || c == '\'')
            skip_quoted(r);
        else
            r->at++;
    }
    r->has_failed = open > 0;
    return &opaque;
}

/* ---- Nodes ---- */

static const ord_cpp *make(reader *r, ord_cpp model, const ord_cpp *const *parts, size_t count)
{
    model.schema = r->schema;
    model.is_known = true;
    for (size_t i = 0; i < count; i++) {
        model.height = ORD_MAX(model.height, parts[i]->height + 1);
        model.is_known &= parts[i]->is_known;
    }
    for (size_t i = 0; i < model.num_classes; i++)
        model.is_known &= ord_cpp_class_is_known(&model.classes[i]);
    if (model.height > MAX_DEPTH)
        return &opaque;
    model.parts = count ? ord_arena_copy(r->arena, parts, count, sizeof *parts) : NULL;
    model.num_parts = count;
    return ord_arena_copy(r->arena, &model, 1, sizeof model);
}

static const ord_cpp *constant(reader *r, ord_cpp_value value)
{
    return make(r, (ord_cpp){.form = ORD_CPP_CONSTANT, .value = value}, NULL, 0);
}

static const ord_cpp *binary(reader *r, const char *sign, const ord_cpp *a, const ord_cpp *b)
{
    return make(r, (ord_cpp){.form = ORD_CPP_OPERATOR, .sign = {sign[0], sign[1]}},
                (const ord_cpp *[]){a, b}, 2);
}

static const ord_cpp *call(reader *r, const ord_cpp_function *function, ord_span name, nodes given)
{
    if (!function || given.count < function->fewest || given.count > function->most)
        return &opaque;
    name = ord_span_copy(r->arena, name);
    ord_cpp model = {.form = ORD_CPP_CALL,
                     .function = function,
                     .value = ord_cpp_range(ORD_CPP_TEXT, name.text, name.length)};
    return make(r, model, given.items, given.count);
}

static const ord_cpp *field_named(reader *r, ord_span name, ord_cpp_form form)
{
    int64_t counts[ORD_FIELD_PARAMETER + 1] = {0};
    for (size_t i = 0; r->op && i < r->op->fields.count; i++) {
        const ord_schema_field *field = &r->op->fields.items[i];
        ord_cpp_value place = {.number = counts[field->kind]++, .items = field->name};
        if (field->kind <= ORD_FIELD_ATTRIBUTE && !field->is_property && *field->name &&
            (form == ORD_CPP_FIELD ? ord_span_is(name, field->name)
                                   : ord_cpp_is_getter(name, field->name)))
            return make(r, (ord_cpp){.form = form, .field_kind = field->kind, .value = place}, NULL,
                        0);
    }
    return &opaque;
}

/* ---- Primary expressions ---- */

/* Adds the items up to `close`. */
static nodes read_items(reader *r, nodes items, const char *close)
{
    if (accept(r, close))
        return items;
    do {
        const ord_cpp *item = read_expression(r);
        ORD_PUSH(r->arena, items, item);
    } while (accept(r, ","));
    expect(r, close);
    return items;
}

static const ord_cpp *read_list(reader *r)
{
    nodes items = read_items(r, (nodes){0}, "}");
    return make(r, (ord_cpp){.form = ORD_CPP_LIST}, items.items, items.count);
}

static const ord_cpp *read_number(reader *r)
{
    uint64_t base = accept(r, "0x") ? 16 : r->at[0] == '0' ? 8 : 10, number = 0;
    for (;; r->at++) {
        uint64_t digit = (uint64_t)ord_hex_value(*r->at);
        if (digit >= base)
            break;
        if (number > (INT64_MAX - digit) / base)
            return fail(r);
        number = number * base + digit;
    }
    size_t suffix = strspn(r->at, "uUlL");
    ord_cpp_value value = ord_cpp_int((int64_t)number);
    value.count = suffix == 1 && (*r->at | ' ') == 'u' && number <= UINT32_MAX; /* For `~`. */
    r->at += suffix;
    return constant(r, value);
}

static const ord_cpp *read_string(reader *r)
{
    const char *start = r->at + 1;
    size_t length = strcspn(start, "\"\\");
    skip_quoted(r);
    if (start[length] != '"')
        return &opaque;
    return constant(r,
                    ord_cpp_range(ORD_CPP_TEXT, ord_arena_text(r->arena, start, length), length));
}

/* [&](Type name) -> bool { return ...; } */
static const ord_cpp *read_lambda(reader *r)
{
    lambda_scope scope = {.outer = r->lambdas};
    r->at += strspn(r->at, "&= ");
    expect(r, "]");
    expect(r, "(");
    while (!r->has_failed && !accept(r, ")")) {
        ord_span word = read_name(r);
        if (word.length)
            scope.parameter = word;
        else if (!accept(r, "&") && !accept(r, "<") && !accept(r, ">"))
            fail(r);
    }
    if (accept(r, "->") && !ord_span_is(read_name(r), "bool"))
        fail(r);
    expect(r, "{");
    if (r->has_failed || !ord_span_is(read_name(r), "return"))
        return fail(r);
    r->lambdas = &scope;
    const ord_cpp *body = read_expression(r);
    r->lambdas = scope.outer;
    expect(r, ";");
    expect(r, "}");
    return make(r, (ord_cpp){.form = ORD_CPP_LAMBDA}, &body, 1);
}

static const ord_cpp *read_placeholder(reader *r)
{
    ord_span name = read_name(r);
    if (ord_span_is(name, "_self"))
        return make(r, (ord_cpp){.form = ORD_CPP_SELF}, NULL, 0);
    if (ord_span_is(name, "_op") || ord_span_is(name, "_ctxt"))
        return constant(r, (ord_cpp_value){.kind = ORD_CPP_OP});
    return field_named(r, name, ORD_CPP_FIELD);
}

/* From just after the '<'. */
static ord_cpp read_classes(reader *r, ord_cpp_form form)
{
    ORD_VEC(ord_cpp_class) classes = {0};
    do {
        ord_span name = ord_span_copy(r->arena, read_name(r));
        ORD_PUSH(r->arena, classes, ord_cpp_class_named(r->schema, r->scope, name));
    } while (accept(r, ","));
    expect(r, ">");
    return (ord_cpp){.form = form, .classes = classes.items, .num_classes = classes.count};
}

static ord_cpp_form form_of_template(ord_span name)
{
    return ord_span_is(name, "isa") || ord_span_is(name, "isa_and_nonnull") ||
                   ord_span_is(name, "isa_and_present") || ord_span_is(name, "hasTrait") ||
                   ord_span_is(name, "hasPromiseOrImplementsInterface")
               ? ORD_CPP_ISA
           : ord_span_is(name, "cast") ? ORD_CPP_CAST
                                       : ORD_CPP_OPAQUE;
}

static ord_span without_library(ord_span name)
{
    static const char *const prefixes[] = {"::", "llvm::", "mlir::", "std::"};
    for (size_t i = 0; i < ORD_COUNT(prefixes); i++)
        if (ord_span_starts(name, prefixes[i]))
            name = ord_span_from(name, name.text + strlen(prefixes[i]));
    return name;
}

static const ord_cpp *convert(reader *r, ord_span type, const ord_cpp *number)
{
    static const struct {
        const char *type;
        int64_t mask;
    } masks[] = {{"uint8_t", UINT8_MAX},
                 {"uint16_t", UINT16_MAX},
                 {"uint32_t", UINT32_MAX},
                 {"unsigned", UINT32_MAX},
                 {"int64_t", -1}};
    /* What getZExtValue() gives is never negative here. */
    if (ord_span_is(type, "uint64_t") && number->form == ORD_CPP_CALL &&
        strcmp(number->function->name, ".getZExtValue") == 0)
        return number;
    for (size_t i = 0; i < ORD_COUNT(masks); i++)
        if (ord_span_is(type, masks[i].type))
            return binary(r, "&", number, constant(r, ord_cpp_int(masks[i].mask)));
    return &opaque;
}

/* From the '<' of a template that only converts, or compares. */
static const ord_cpp *read_template(reader *r, ord_span name)
{
    const char *start = r->at;
    r->at += strcspn(r->at, ">(");
    ord_span argument = without_library(ord_span_trim((ord_span){start, (size_t)(r->at - start)}));
    expect(r, ">");
    if (ord_span_is(name, "ArrayRef") && accept(r, "{"))
        return read_list(r);
    if (ord_span_is(name, "equal_to")) {
        expect(r, "()");
        name = ord_span_of("equal");
    }
    expect(r, "(");
    nodes given = read_items(r, (nodes){0}, ")");
    if (given.count == 1 && ord_span_is(name, "static_cast"))
        return convert(r, argument, given.items[0]);
    if (given.count == 1 && ord_span_is(name, "ArrayRef") && given.items[0]->form == ORD_CPP_LIST)
        return given.items[0];
    return call(r, ord_cpp_function_named(name, false), name, given);
}

static const ord_cpp *read_call(reader *r, ord_span name)
{
    nodes given = read_items(r, (nodes){0}, ")");
    bool is_all = ord_span_is(name, "all_of"), is_none = ord_span_is(name, "none_of");
    if (given.count == 2 && given.items[1]->form == ORD_CPP_LAMBDA &&
        (is_all || is_none || ord_span_is(name, "any_of"))) {
        ord_cpp model = {.form = is_all ? ORD_CPP_ALL_OF : ORD_CPP_ANY_OF};
        const ord_cpp *loop = make(r, model, given.items, 2);
        return is_none ? make(r, (ord_cpp){.form = ORD_CPP_NOT}, &loop, 1) : loop;
    }
    if (!given.count && ord_span_is(name, "getProperties") && accept(r, "."))
        return field_named(r, read_name(r), ORD_CPP_FIELD);
    return given.count ? call(r, ord_cpp_function_named(name, false), name, given)
                       : field_named(r, name, ORD_CPP_GETTER);
}

/* A schema has a case's spelling, which is most often its symbol too. */
static const ord_cpp *case_named(reader *r, ord_span name)
{
    size_t length = name.length;
    while (length && name.text[length - 1] != ':')
        length--;
    const ord_schema_enum *e =
        length > 2 ? ord_cpp_enum_named(r->schema, r->scope, (ord_span){name.text, length - 2})
                   : NULL;
    for (size_t i = 0; e && i < e->cases.count; i++)
        if (ord_span_is(ord_span_from(name, name.text + length), e->cases.items[i].spelling))
            return constant(r, ord_cpp_int(e->cases.items[i].value));
    return &opaque;
}

static const ord_cpp *read_named(reader *r)
{
    ord_span full = read_name(r), name = without_library(full);
    if (!name.length)
        return fail(r);
    int64_t levels = 0;
    for (const lambda_scope *scope = r->lambdas; scope; scope = scope->outer, levels++)
        if (ord_span_equal(scope->parameter, full))
            return make(r, (ord_cpp){.form = ORD_CPP_PARAMETER, .value.number = levels}, NULL, 0);
    if (ord_span_is(name, "true") || ord_span_is(name, "false"))
        return constant(r, ord_cpp_int(name.text[0] == 't'));
    if (form_of_template(name) && accept(r, "<")) {
        ord_cpp model = read_classes(r, form_of_template(name));
        expect(r, "(");
        nodes given = read_items(r, (nodes){0}, ")");
        return given.count == 1 ? make(r, model, given.items, 1) : &opaque;
    }
    /* Nothing that is known is compared by its bare name, so this is no "less than". */
    if (accept(r, "<"))
        return read_template(r, name);
    return accept(r, "(") ? read_call(r, name) : case_named(r, full);
}

static const ord_cpp *read_primary(reader *r)
{
    if (accept(r, "(")) {
        const char *start = r->at;
        const ord_cpp *inner = read_expression(r);
        return accept(r, ")") ? inner : skip_group(r, start);
    }
    if (accept(r, "{"))
        return read_list(r);
    if (accept(r, "["))
        return read_lambda(r);
    if (accept(r, "$"))
        return read_placeholder(r);
    if (r->has_failed)
        return &opaque;
    return ord_is_digit(peek(r)) ? read_number(r) : peek(r) == '"' ? read_string(r) : read_named(r);
}

/* ---- Operators ---- */

static const ord_cpp *read_method(reader *r, const ord_cpp *receiver)
{
    ord_span name = read_name(r);
    if (form_of_template(name) && accept(r, "<")) {
        ord_cpp model = read_classes(r, form_of_template(name));
        expect(r, "()");
        return make(r, model, &receiver, 1);
    }
    if (!accept(r, "("))
        return &opaque;
    nodes given = {0};
    ORD_PUSH(r->arena, given, receiver);
    given = read_items(r, given, ")");
    const ord_schema_term *definition =
        receiver->form == ORD_CPP_CAST ? receiver->classes[0].definition : NULL;
    if (definition)
        return ord_cpp_can_get(definition, name) ? call(r, &ord_cpp_parameter_getter, name, given)
                                                 : &opaque;
    return call(r, ord_cpp_function_named(name, true), name, given);
}

static const ord_cpp *read_postfix(reader *r)
{
    const ord_cpp *node = read_primary(r);
    for (;;) {
        if (accept(r, ".") || accept(r, "->")) {
            node = read_method(r, node);
        } else if (accept(r, "[")) {
            node = binary(r, "[", node, read_expression(r));
            expect(r, "]");
        } else if (node->form == ORD_CPP_LAMBDA && accept(r, "(")) {
            const ord_cpp *parts[] = {node, read_expression(r)};
            expect(r, ")");
            node = make(r, (ord_cpp){.form = ORD_CPP_APPLY}, parts, 2);
        } else {
            return node;
        }
    }
}

static const ord_cpp *read_unary(reader *r)
{
    char sign = peek(r);
    if (r->has_failed || (sign != '!' && sign != '-' && sign != '~'))
        return read_postfix(r);
    if (r->depth == MAX_DEPTH)
        return fail(r);
    r->at++;
    r->depth++;
    const ord_cpp *operand = read_unary(r);
    r->depth--;
    if (sign == '!')
        return make(r, (ord_cpp){.form = ORD_CPP_NOT}, &operand, 1);
    /* Only a literal shows its type. */
    ord_cpp_value value = operand->value;
    if (operand->form != ORD_CPP_CONSTANT || value.kind != ORD_CPP_INT ||
        value.number == INT64_MIN || (sign == '-' && value.count))
        return &opaque;
    return constant(r, ord_cpp_int(sign == '-'   ? -value.number
                                   : value.count ? ~value.number & UINT32_MAX
                                                 : ~value.number));
}

/* From the loosest to the tightest. Within a level, a sign precedes its prefixes. */
static const struct {
    char sign[3];
    unsigned level;
} operators[] = {{"||", 1}, {"&&", 2}, {"|", 3},  {"&", 4}, {"==", 5},
                 {"!=", 5}, {"<=", 6}, {">=", 6}, {"<", 6}, {">", 6},
                 {"+", 7},  {"-", 7},  {"*", 8},  {"/", 8}, {"%", 8}};

static size_t next_operator(reader *r)
{
    char c = peek(r);
    size_t i = c == ')' || r->has_failed ? ORD_COUNT(operators) : 0;
    while (i < ORD_COUNT(operators) && (operators[i].sign[0] != c ||
                                        (operators[i].sign[1] && operators[i].sign[1] != r->at[1])))
        i++;
    return i;
}

static const ord_cpp *read_binary(reader *r, unsigned loosest)
{
    const ord_cpp *left = read_unary(r);
    for (size_t i;
         (i = next_operator(r)) < ORD_COUNT(operators) && operators[i].level >= loosest;) {
        const char *sign = operators[i].sign;
        if (operators[i].level > 2) {
            expect(r, sign);
            left = binary(r, sign, left, read_binary(r, operators[i].level + 1));
            continue;
        }
        /* One node for the whole chain, however long. */
        nodes chain = {0};
        ORD_PUSH(r->arena, chain, left);
        while (accept(r, sign)) {
            const ord_cpp *next = read_binary(r, operators[i].level + 1);
            ORD_PUSH(r->arena, chain, next);
        }
        left = make(r, (ord_cpp){.form = sign[0] == '|' ? ORD_CPP_OR : ORD_CPP_AND}, chain.items,
                    chain.count);
    }
    return left;
}

static const ord_cpp *read_expression(reader *r)
{
    if (r->has_failed || r->depth == MAX_DEPTH)
        return fail(r);
    r->depth++;
    const ord_cpp *parts[3] = {read_binary(r, 1)};
    if (accept(r, "?")) {
        parts[1] = read_expression(r);
        expect(r, ":");
        parts[2] = read_expression(r);
        parts[0] = make(r, (ord_cpp){.form = ORD_CPP_CHOICE}, parts, 3);
    }
    r->depth--;
    return parts[0];
}

const ord_cpp *ord_cpp_read_relation(ord_arena *arena, const ord_schema *schema,
                                     const ord_schema_op *op, const char *predicate)
{
    reader r = {.arena = arena, .schema = schema, .op = op, .scope = "", .at = predicate};
    if (op)
        r.scope = ord_span_copy(arena, ord_cpp_scope_of(op->cpp_class)).text;
    if (!peek(&r))
        return constant(&r, ord_cpp_int(true));
    const ord_cpp *root = read_expression(&r);
    return r.has_failed || peek(&r) ? &opaque : root;
}

const ord_cpp *ord_cpp_read(ord_arena *arena, const ord_schema *schema, const char *predicate)
{
    return ord_cpp_read_relation(arena, schema, NULL, predicate);
}
