/* The grammar of ops, regions and blocks. Ops whose regions are being read wait on a stack of
 * their own, so nesting costs no recursion. */
#include "registry/registry.h"
#include "text/recall.h"

/* `%name:count` before the equals sign, or `%name#number` in an operand list. */
typedef struct named {
    ord_token name;
    size_t number;
} named;

typedef struct open_op {
    ord_op *op;                        /* NULL for the top level. */
    size_t results, operands, regions; /* Where its items start on the stacks. */
    ord_region *region;
    ord_scope scope;
} open_op;

typedef struct op_parser {
    ord_parser p;
    ord_source source;
    ORD_VEC(open_op) open;
    ORD_VEC(named) names;
    ORD_VEC(ord_region *) regions;
    ORD_VEC(ord_block *) successors;
    ORD_VEC(ord_value *) arguments;
    size_t deepest;
} op_parser;

static open_op *innermost(op_parser *o)
{
    return &o->open.items[o->open.count - 1];
}

static void parse_result_names(op_parser *o)
{
    ord_parser *p = &o->p;
    do {
        named result = {ord_parse_token(p, ORD_TOKEN_VALUE, "result list", "'%name'"), 1};
        if (ord_parse_accept(p, ':')) {
            if (ord_parse_at(p, ORD_TOKEN_INTEGER) && !ord_magnitude_of(p->lexer.token.span).bits)
                ord_parse_unexpected(p, "result group", "at least one result");
            result.number = (size_t)ord_parse_natural(p, "result group", INT32_MAX);
        }
        ORD_PUSH(&p->scratch, o->names, result);
    } while (ord_parse_accept(p, ','));
    ord_parse_expect(p, '=', "result list");
}

static ord_op *parse_op_name(op_parser *o)
{
    ord_parser *p = &o->p;
    ord_token token = p->lexer.token;
    /* A custom op leaves out its dialect only inside another op, or if it is a builtin one. */
    if (token.kind == ORD_TOKEN_WORD &&
        (o->open.count > 1 || memchr(token.span.text, '.', token.span.length) ||
         ord_span_is(token.span, "module") ||
         ord_span_is(token.span, "unrealized_conversion_cast")))
        ord_parse_fail(
            p, ORD_E_CUSTOM_SYNTAX, token.at, "op", "generic syntax",
            ord_format(&p->scratch, "%s in custom syntax", ord_parse_quote(p, token.span)));
    if (token.kind != ORD_TOKEN_STRING)
        ord_parse_unexpected(p, "op", o->open.count > 1 ? "an op, a block or '}'" : "an op");
    ord_spelling *known = ord_recall_token(p);
    if (!known->term) {
        const ord_term *name = known->term = ord_parse_string(p, token.span);
        if (!name->length || strlen(name->text) != name->length)
            ord_parse_unexpected(p, "op", "a name that is not empty and holds no NUL");
        known->info = ord_context_find(p->module->context, ord_term_span(name));
    }
    ord_lexer_next(&p->lexer);
    return ord_op_create_as(p->module, known->term, known->info);
}

static void parse_operand_names(op_parser *o)
{
    ord_parser *p = &o->p;
    ord_parse_expect(p, '(', "operand list");
    for (size_t count = 0; ord_parse_more(p, &count, ')', "operand list");) {
        named use = {ord_parse_token(p, ORD_TOKEN_VALUE, "operand list", "'%name'"), 0};
        if (ord_parse_at(p, ORD_TOKEN_HASH)) {
            p->lexer.cursor = p->lexer.token.span.text + 1;
            ord_parse_take(p);
            use.number = (size_t)ord_parse_natural(p, "result number", INT32_MAX);
        }
        ORD_PUSH(&p->scratch, o->names, use);
    }
}

static void parse_successors(op_parser *o, ord_op *op)
{
    ord_parser *p = &o->p;
    o->successors.count = 0;
    do {
        ord_token name = ord_parse_token(p, ORD_TOKEN_BLOCK, "successor list", "'^name'");
        ORD_PUSH(&p->scratch, o->successors, ord_names_use_block(p, name, op->block->region));
    } while (ord_parse_accept(p, ','));
    ord_parse_expect(p, ']', "successor list");
    ord_op_splice_successors(op, 0, 0, o->successors.items, o->successors.count);
}

/* Pushes the types, and returns how many belong to operands. */
static size_t parse_op_type(ord_parser *p)
{
    ord_parse_expect(p, ':', "op");
    if (ord_parse_at(p, '('))
        return ord_parse_signature(p);
    ord_position at = p->lexer.token.at;
    const ord_term *type = ord_parse_type(p);
    if (type->kind != ORD_TYPE_FUNCTION)
        ord_parse_fail(p, ORD_E_SYNTAX, at, "op", "a function type", ord_parse_show(p, type));
    for (size_t i = 0; i < type->num_children; i++)
        ord_parse_push(p, type->children[i]);
    return ord_type_inputs(type).count;
}

static void check_type_count(ord_parser *p, ord_position at, const char *what, size_t values,
                             size_t types)
{
    if (values != types)
        ord_parse_fail(p, ORD_E_SYNTAX, at, ord_format(&p->scratch, "types for the op's %s", what),
                       ord_format(&p->scratch, "%zu", values),
                       ord_format(&p->scratch, "%zu", types));
}

static void bind_operands(op_parser *o, const open_op *open, ord_terms types, ord_position at)
{
    ord_op *op = open->op;
    check_type_count(&o->p, at, "operands", o->names.count - open->operands, types.count);
    op->num_operands = (uint32_t)types.count;
    op->operands = ord_arena_take(&op->module->arena, types.count, sizeof(ord_value *));
    for (size_t i = 0; i < types.count; i++) {
        named use = o->names.items[open->operands + i];
        ord_names_use_value(&o->p, use.name, use.number, types.items[i], &op->operands[i]);
    }
}

static void bind_results(op_parser *o, const open_op *open, ord_terms types, ord_position at)
{
    ord_parser *p = &o->p;
    ord_op *op = open->op;
    size_t num_named = 0;
    for (size_t i = open->results; i < open->operands; i++)
        num_named += o->names.items[i].number;
    if (num_named)
        check_type_count(p, at, "results", num_named, types.count);
    if (types.count > p->result_budget)
        ord_parse_past_limit(p, "number of results in the module",
                             o->source.length + ORD_SPARE_RESULTS);
    p->result_budget -= types.count;

    op->num_results = (uint32_t)types.count;
    op->results = ord_arena_take(&p->module->arena, types.count, sizeof(ord_value *));
    for (uint32_t i = 0; i < op->num_results; i++) {
        ord_value *value = op->results[i] = ord_value_create(p->module, types.items[i]);
        value->op = op;
        value->index = i;
    }
    for (size_t i = open->results, first = 0; i < open->operands; i++) {
        named group = o->names.items[i];
        ord_names_define_values(p, group.name, op->results + first, group.number);
        first += group.number;
    }
}

/* Reads what follows the regions. */
static void finish_op(op_parser *o, open_op open)
{
    ord_parser *p = &o->p;
    ord_op *op = open.op;
    if (o->regions.count > open.regions)
        ord_op_splice_regions(op, 0, 0, o->regions.items + open.regions,
                              o->regions.count - open.regions);
    o->regions.count = open.regions;
    if (ord_parse_at(p, '{')) {
        op->attributes = ord_parse_attribute(p);
        if (!op->attributes->num_children)
            op->attributes = NULL;
    }
    ord_position at = p->lexer.token.at;
    size_t mark = p->terms.count, num_operands = parse_op_type(p);
    ord_terms types = ord_parse_pop(p, mark);
    bind_operands(o, &open, (ord_terms){types.items, num_operands}, at);
    bind_results(o, &open, (ord_terms){types.items + num_operands, types.count - num_operands}, at);
    o->names.count = open.results;
    if (ord_parse_at(p, ORD_TOKEN_WORD))
        ord_parse_trailing_location(p, &op->location);
}

static void open_region(op_parser *o)
{
    ord_parse_expect(&o->p, '{', "region");
    open_op *open = innermost(o);
    open->region = ord_region_create(o->p.module);
    open->scope = ord_names_open(&o->p);
    ORD_PUSH(&o->p.scratch, o->regions, open->region);
}

static void close_region(op_parser *o)
{
    ord_parser *p = &o->p;
    ord_names_close(p, innermost(o)->scope);
    if (ord_parse_accept(p, ',')) {
        open_region(o);
        return;
    }
    ord_parse_expect(p, ')', "region list");
    finish_op(o, o->open.items[--o->open.count]);
}

static void check_nesting(op_parser *o, size_t depth)
{
    o->deepest = ORD_MAX(o->deepest, depth);
    if (depth > ORD_MAX_REGION_DEPTH)
        ord_parse_past_limit(&o->p, "nesting depth of regions", ORD_MAX_REGION_DEPTH);
}

/* Reads a whole op, or as far as the start of its first region. */
static void start_op(op_parser *o)
{
    ord_parser *p = &o->p;
    open_op open = {.results = o->names.count, .regions = o->regions.count};
    if (ord_parse_at(p, ORD_TOKEN_VALUE))
        parse_result_names(o);
    ord_position at = p->lexer.token.at;
    ord_op *op = open.op = parse_op_name(o);
    op->at = at;

    ord_region *region = innermost(o)->region;
    if (!region->last) {
        ord_region_insert(region, NULL, ord_block_create(p->module));
        region->last->at = at;
    }
    ord_block_insert(region->last, NULL, op);

    open.operands = o->names.count;
    parse_operand_names(o);
    if (ord_parse_accept(p, '['))
        parse_successors(o, op);
    if (ord_parse_accept(p, '<')) {
        op->properties = ord_parse_attribute(p);
        ord_parse_expect(p, '>', "properties");
    }
    if (!ord_parse_accept(p, '(')) {
        finish_op(o, open);
        return;
    }
    check_nesting(o, o->open.count);
    ORD_PUSH(&p->scratch, o->open, open);
    open_region(o);
}

static void parse_block_header(op_parser *o)
{
    ord_parser *p = &o->p;
    ord_region *region = innermost(o)->region;
    ord_token label = ord_parse_take(p);
    ord_block *block = ord_names_define_block(p, label, region);
    block->at = label.at;
    ord_region_insert(region, NULL, block);

    size_t mark = o->names.count, count = 0;
    o->arguments.count = 0;
    if (ord_parse_accept(p, '('))
        while (ord_parse_more(p, &count, ')', "block arguments")) {
            named argument = {ord_parse_token(p, ORD_TOKEN_VALUE, "block arguments", "'%name'"), 1};
            ord_parse_expect(p, ':', "block argument");
            ord_value *value = ord_value_create(p->module, ord_parse_type(p));
            ord_parse_trailing_location(p, &value->location);
            ORD_PUSH(&p->scratch, o->names, argument);
            ORD_PUSH(&p->scratch, o->arguments, value);
        }
    ord_parse_expect(p, ':', "block label");
    ord_block_splice_arguments(block, 0, 0, o->arguments.items, count);
    for (size_t i = 0; i < count; i++)
        ord_names_define_values(p, o->names.items[mark + i].name, block->arguments + i, 1);
    o->names.count = mark;
}

static void parse_next_item(op_parser *o)
{
    ord_parser *p = &o->p;
    bool is_top = o->open.count == 1;
    if (is_top && (ord_parse_at(p, ORD_TOKEN_HASH) || ord_parse_at(p, ORD_TOKEN_BANG)))
        ord_parse_alias_definition(p);
    else if (is_top && ord_parse_at(p, ORD_TOKEN_OPEN_METADATA))
        ord_parse_resources(p);
    else if (!is_top && ord_parse_at(p, ORD_TOKEN_BLOCK))
        parse_block_header(o);
    else if (!is_top && ord_parse_accept(p, '}'))
        close_region(o);
    else
        start_op(o);
}

static void choose_root(op_parser *o, ord_region *top)
{
    ord_op *root = top->first->first;
    if (ord_op_is(root, "builtin.module") && !root->next) {
        ord_op_detach(root);
    } else {
        check_nesting(o, o->deepest + 1);
        root = ord_module_op_create(o->p.module, top);
        root->at = (ord_position){ORD_MAX(o->source.first_line, 1), 1};
    }
    ord_module_set_root(o->p.module, root);
}

static void parse_module(void *data)
{
    op_parser *o = data;
    ord_parser *p = &o->p;
    ord_region *top = ord_region_create(p->module);
    ord_region_insert(top, NULL, ord_block_create(p->module));
    ORD_PUSH(&p->scratch, o->open, (open_op){.region = top});
    while (o->open.count > 1 || !ord_parse_at(p, ORD_TOKEN_END))
        parse_next_item(o);
    ord_names_close(p, (ord_scope){0});
    ord_names_finish(p);
    ord_parse_resolve_locations(p);
    if (p->has_name_errors)
        ord_arena_raise(&p->scratch, ORD_INVALID);
    choose_root(o, top);
}

ord_status ord_module_parse_named(const ord_context *context, ord_source source, ord_report *report,
                                  ord_module **module, ord_written_names *names)
{
    *module = ord_module_create(context);
    if (!*module)
        return ORD_NO_MEMORY;
    op_parser o = {.p = {.module = *module, .report = report, .written = names}, .source = source};
    ord_status status = ord_parse_run(&o.p, source, parse_module, &o);
    if (status != ORD_OK) {
        ord_module_destroy(*module);
        *module = NULL;
        if (names)
            *names = (ord_written_names){0};
    }
    return status;
}

ord_status ord_module_parse(const ord_context *context, ord_source source, ord_report *report,
                            ord_module **module)
{
    return ord_module_parse_named(context, source, report, module, NULL);
}
