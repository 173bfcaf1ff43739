/* From IRDL to the tables that a dialect in C has. */
#include "ir/walk.h"
#include "irdl/irdl.h"
#include "registry/definition.h"
#include "support/limits.h"
#include "text/lexer.h"
#include "text/print.h"
#include "transform/script.h"

typedef struct reader {
    const ord_module *source;
    const ord_predicate *predicates;
    ord_report *report;
    ord_module *module; /* A copy of the source, whose context knows IRDL's ops. */
    ord_dialect *dialect;
    ord_arena *arena, scratch;
    ord_map symbols;
    ord_irdl_choices choices;
    ord_constraint **constraints; /* By value id. */
    bool *is_used;
    /* Of the definition that is being read. */
    ORD_VEC(ord_field) fields;
    unsigned num_variables;
} reader;

static const ord_trait *const irdl_traits[] = {&ord_trait_no_properties, NULL};

_Noreturn static void fail(reader *r, const ord_op *op, const char *code, const char *subject,
                           const char *wanted, const char *actual)
{
    ord_report_add(r->report, &r->report->entries, code, op->at,
                   ord_format(&r->scratch, "'%s' %s",
                              ord_excerpt(&r->scratch, ord_term_span(op->name)), subject),
                   wanted, actual);
    ord_arena_raise(&r->scratch, strcmp(code, ORD_E_LIMIT) == 0 ? ORD_PAST_LIMIT : ORD_INVALID);
}

_Noreturn static void refuse(reader *r, const ord_op *op, const char *subject, const char *wanted,
                             const char *actual, const char *fix)
{
    fail(r, op, ORD_E_BAD_DEFINITION, subject, wanted,
         ord_format(&r->scratch, "%s; %s", actual, fix));
}

_Noreturn static void pass_limit(reader *r, const ord_op *op, const char *subject, int limit)
{
    fail(r, op, ORD_E_LIMIT, subject, ord_format(&r->scratch, "at most the limit of %d", limit),
         "more");
}

static const char *show(reader *r, const ord_term *term)
{
    return term ? ord_term_show(&r->scratch, term) : "none";
}

static void locate(reader *r, const void *address, const ord_op *op)
{
    ord_position *at = ord_arena_copy(r->arena, &op->at, 1, sizeof op->at);
    *ord_map_at(&r->dialect->positions, ORD_ADDRESS_KEY(address)) = at;
}

static const char *keep_name(reader *r, const ord_op *op, const ord_term *name)
{
    ord_span text = ord_term_span(name);
    /* tblgen-to-irdl writes a type's or an attribute's sign before its name. */
    if ((ord_op_is(op, "irdl.type") || ord_op_is(op, "irdl.attribute")) &&
        (*text.text == '!' || *text.text == '#'))
        text = ord_span_from(text, text.text + 1);
    if (!ord_irdl_takes_name(text))
        refuse(r, op, "name", "lowercase letters, digits and single underscores after them",
               show(r, name), "rename it");
    return ord_span_copy(r->arena, text).text;
}

static const char *full_name(reader *r, const ord_op *definition)
{
    const ord_op *dialect = ord_op_owner(definition);
    const char *prefix = keep_name(r, dialect, ord_op_peek_attr(dialect, "sym_name"));
    return ord_format(r->arena, "%s.%s", prefix,
                      keep_name(r, definition, ord_op_peek_attr(definition, "sym_name")));
}

/* ---- Constraints ---- */

/* In IRDL every constraint is a variable. Only one that is matched twice needs to be. */
static const ord_constraint *use(reader *r, const ord_value *value, bool is_repeated)
{
    ord_constraint *c = r->constraints[value->id];
    if ((r->is_used[value->id] || is_repeated) && !c->variable && !c->is) {
        if (r->num_variables == ORD_MAX_VARIABLE)
            pass_limit(r, value->op, "constraints of one definition that are used twice",
                       ORD_MAX_VARIABLE);
        c->variable = ++r->num_variables;
    }
    r->is_used[value->id] = true;
    return c;
}

static const ord_constraint *const *use_operands(reader *r, const ord_op *op)
{
    const ord_constraint **list = ORD_NEW(r->arena, const ord_constraint *, op->num_operands + 1);
    for (size_t i = 0; i < op->num_operands; i++)
        list[i] = use(r, op->operands[i], false);
    return list;
}

/* `@dialect::@name` of an earlier load, with its sign; or NULL. */
static const char *loaded_base(reader *r, const ord_term *reference)
{
    if (reference->num_children != 2)
        return NULL;
    const char *name = ord_format(&r->scratch, "%s.%s", reference->children[0]->text,
                                  reference->children[1]->text);
    for (int is_type = 1; is_type >= 0; is_type--)
        if (ord_context_term(r->source->context, is_type, ord_span_of(name)))
            return ord_format(r->arena, "%c%s", is_type ? '!' : '#', name);
    return NULL;
}

static const char *base_of(reader *r, const ord_op *op, const ord_term *reference)
{
    const ord_op *dialect = ord_op_owner(ord_op_owner(op));
    const ord_op *target = ord_find_symbol(&r->symbols, dialect, reference);
    const char *loaded = target ? NULL : loaded_base(r, reference);
    if (loaded)
        return loaded;
    bool is_type = ord_op_is(target, "irdl.type");
    if (!target || (!is_type && !ord_op_is(target, "irdl.attribute")))
        refuse(r, op, "base", "a type or an attribute of this module or of an earlier one",
               show(r, reference),
               reference->num_children == 2 ? "define it, or load its dialect first"
                                            : "name it as @dialect::@name");
    return ord_format(r->arena, "%c%s", is_type ? '!' : '#', full_name(r, target));
}

static void read_is(reader *r, const ord_op *op, ord_constraint *c)
{
    ord_buffer text = {.arena = r->arena};
    ord_term_print(&text, ord_op_peek_attr(op, "expected"), NULL, ORD_MAX_IRDL_TERM_BYTES + 1);
    if (text.count > ORD_MAX_IRDL_TERM_BYTES)
        pass_limit(r, op, "size in bytes", ORD_MAX_IRDL_TERM_BYTES);
    c->is = ord_buffer_text(&text);
}

static void read_base(reader *r, const ord_op *op, ord_constraint *c)
{
    const ord_term *name = ord_op_peek_attr(op, "base_name"),
                   *reference = ord_op_peek_attr(op, "base_ref");
    if (!name == !reference)
        refuse(r, op, "base", "one of base_name and base_ref", name ? "both" : "neither",
               "give one");
    c->base = name ? ord_span_copy(r->arena, ord_term_span(name)).text : base_of(r, op, reference);
}

static void read_parametric(reader *r, const ord_op *op, ord_constraint *c)
{
    c->base = base_of(r, op, ord_op_peek_attr(op, "base_type"));
    c->parameters = use_operands(r, op);
}

static void read_all_of(reader *r, const ord_op *op, ord_constraint *c)
{
    if (!op->num_operands)
        refuse(r, op, "operands", "at least one constraint", "none", "add one, or use irdl.any");
    c->all_of = use_operands(r, op);
}

static void read_any_of(reader *r, const ord_op *op, ord_constraint *c)
{
    read_all_of(r, op, c);
    *c = (ord_constraint){.any_of = c->all_of};
    ord_irdl_choice choice = ord_irdl_judge_choice(&r->choices, op->operands, op->num_operands);
    if (choice == ORD_CHOICE_HAS_ANY)
        refuse(r, op, "options", "ones that differ in their bases", "an irdl.any",
               "use that by itself");
    if (choice == ORD_CHOICE_REPEATS_BASE)
        refuse(r, op, "options", "ones that differ in their bases",
               "two irdl.parametric of one base", "move the choice into the parameters");
}

static void read_predicate(reader *r, const ord_op *op, ord_constraint *c)
{
    const ord_term *text = ord_op_peek_attr(op, "pred");
    const ord_predicate *predicate = r->predicates;
    while (predicate && predicate->text && !ord_span_is(ord_term_span(text), predicate->text))
        predicate++;
    if (!predicate || !predicate->text || !predicate->constraint)
        refuse(r, op, "predicate", "one that stands for a constraint in C", show(r, text),
               "replace it with other constraints, as C++ cannot run here");
    const ord_constraint *list[] = {predicate->constraint, NULL};
    c->all_of = ord_arena_copy(r->arena, list, ORD_COUNT(list), sizeof *list);
    c->summary = predicate->constraint->summary ? NULL : ord_excerpt(r->arena, ord_term_span(text));
}

static void read_constraint(reader *r, const ord_op *op)
{
    static const struct {
        const char *name;
        void (*read)(reader *r, const ord_op *op, ord_constraint *c);
    } rows[] = {{"irdl.is", read_is},         {"irdl.base", read_base},
                {"irdl.any_of", read_any_of}, {"irdl.parametric", read_parametric},
                {"irdl.all_of", read_all_of}, {"irdl.c_pred", read_predicate}};
    ord_constraint *c = r->constraints[op->results[0]->id] = ORD_NEW(r->arena, ord_constraint, 1);
    locate(r, c, op);
    for (size_t i = 0; i < ORD_COUNT(rows); i++)
        if (ord_op_is(op, rows[i].name))
            rows[i].read(r, op, c);
}

/* ---- Fields ---- */

/* `#irdl<variadicity_array[single, variadic]>`, which is text to the parser. */
static void read_arities(reader *r, const ord_op *op, ord_field *fields)
{
    const ord_term *attr = ord_op_peek_attr(op, "variadicity");
    ord_span body = attr->kind == ORD_ATTR_DIALECT ? ord_term_plain_body(attr) : (ord_span){0};
    ord_lexer lexer = ord_lexer_start((ord_source){body.text ? body.text : "", body.length, 1});
    bool is_sound =
        strcmp(attr->text, "irdl") == 0 && ord_span_is(lexer.token.span, "variadicity_array");
    ord_lexer_next(&lexer);
    is_sound = is_sound && lexer.token.kind == '[';
    for (size_t i = 0; is_sound && i < op->num_operands; i++) {
        is_sound = !i || lexer.token.kind == ',';
        ord_lexer_next(&lexer);
        while (fields[i].arity <= ORD_VARIADIC &&
               !ord_span_is(lexer.token.span, ord_irdl_arities[fields[i].arity]))
            fields[i].arity++;
        is_sound = is_sound && fields[i].arity <= ORD_VARIADIC;
        ord_lexer_next(&lexer);
    }
    if (!op->num_operands)
        ord_lexer_next(&lexer);
    if (!is_sound || lexer.token.kind != ']')
        refuse(r, op, "variadicity",
               "#irdl<variadicity_array[...]>, with an entry for each operand", show(r, attr),
               "write single, optional or variadic for each");
}

static const char *slot_name(reader *r, const ord_op *op, const ord_term *names, size_t index)
{
    if (!names)
        return ord_format(r->arena, "%s_%zu", op->name->text + strlen("irdl."), index);
    const ord_term *name = names->children[index];
    if (ord_op_is(op, "irdl.attributes") && strlen(name->text) == name->length)
        return ord_span_copy(r->arena, ord_term_span(name)).text;
    for (size_t i = 0; i < r->fields.count; i++)
        if (r->fields.items[i].kind != ORD_FIELD_ATTRIBUTE &&
            strcmp(r->fields.items[i].name, name->text) == 0)
            refuse(r, op, "name", "one that no other slot has", show(r, name),
                   "rename one of them");
    return keep_name(r, op, name);
}

static void read_region(reader *r, const ord_op *region, ord_field *field)
{
    const ord_term *blocks = ord_op_peek_attr(region, "numberOfBlocks");
    field->num_blocks = blocks ? (unsigned)ord_attr_int(blocks) : 0;
    if (ord_op_peek_attr(region, "constrainedArguments"))
        field->arguments = use_operands(r, region);
}

static void read_list(reader *r, const ord_op *op, ord_field_kind kind)
{
    const ord_term *names =
        ord_op_peek_attr(op, kind == ORD_FIELD_ATTRIBUTE ? "attributeValueNames" : "names");
    if (names && names->num_children != op->num_operands)
        refuse(r, op, "names", ord_format(&r->scratch, "%u", (unsigned)op->num_operands),
               ord_format(&r->scratch, "%u", (unsigned)names->num_children),
               "give each operand one");
    ord_field *fields = ORD_NEW(&r->scratch, ord_field, op->num_operands);
    if (kind == ORD_FIELD_OPERAND || kind == ORD_FIELD_RESULT)
        read_arities(r, op, fields);
    for (size_t i = 0; i < op->num_operands; i++) {
        fields[i].name = slot_name(r, op, names, i);
        fields[i].kind = kind;
        if (kind == ORD_FIELD_REGION)
            read_region(r, op->operands[i]->op, &fields[i]);
        else
            fields[i].constraint = use(r, op->operands[i], fields[i].arity == ORD_VARIADIC);
        ORD_PUSH(r->arena, r->fields, fields[i]);
    }
}

/* 0 for an op that is no list. */
static ord_field_kind list_kind(const ord_op *op)
{
    for (size_t kind = 0; kind < ORD_COUNT(ord_irdl_lists); kind++)
        if (ord_irdl_lists[kind] && ord_op_is(op, ord_irdl_lists[kind]))
            return (ord_field_kind)kind;
    return 0;
}

static void check_body(reader *r, const ord_op *definition)
{
    size_t parts = 0;
    ORD_EACH_OP (op, definition->regions[0]->first) {
        if (!op->info || !ord_span_starts(ord_term_span(op->name), "irdl.") || op->num_regions)
            refuse(r, op, "place", "a constraint or a list", "another op", "take it out");
        parts += 1 + (size_t)op->num_operands;
    }
    if (parts > ORD_MAX_IRDL_PARTS)
        pass_limit(r, definition, "ops and operands", ORD_MAX_IRDL_PARTS);
}

static const ord_field *read_fields(reader *r, const ord_op *definition)
{
    check_body(r, definition);
    memset(&r->fields, 0, sizeof r->fields);
    r->num_variables = 0;
    unsigned lists = 0;
    ORD_EACH_OP (op, definition->regions[0]->first) {
        ord_field_kind kind = list_kind(op);
        if (kind && lists >> kind & 1)
            refuse(r, op, "list", "one in a definition", "a second", "join them");
        lists |= 1U << kind;
        if (kind)
            read_list(r, op, kind);
        else if (!ord_op_is(op, "irdl.region"))
            read_constraint(r, op);
    }
    ORD_PUSH(r->arena, r->fields, (ord_field){0});
    return r->fields.items;
}

/* ---- Dialects ---- */

static void read_dialect(reader *r, const ord_op *top)
{
    size_t count = 0;
    if (r->dialect->defs.count == ORD_MAX_IRDL_DIALECTS)
        pass_limit(r, top, "number in one module", ORD_MAX_IRDL_DIALECTS);
    ORD_EACH_OP (op, top->regions[0]->first) {
        if (!ord_op_is(op, "irdl.operation") && !ord_op_is(op, "irdl.type") &&
            !ord_op_is(op, "irdl.attribute"))
            refuse(r, op, "place", "the definition of an op, a type or an attribute", "another op",
                   "take it out");
        count++;
    }
    ord_op_def *ops = ORD_NEW(r->arena, ord_op_def, count);
    ord_term_def *types = ORD_NEW(r->arena, ord_term_def, count),
                 *attrs = ORD_NEW(r->arena, ord_term_def, count);
    ord_dialect_def *def = ORD_NEW(r->arena, ord_dialect_def, 1);
    *def = (ord_dialect_def){keep_name(r, top, ord_op_peek_attr(top, "sym_name")), .ops = ops,
                             .types = types, .attributes = attrs};
    locate(r, def, top);
    ORD_EACH_OP (op, top->regions[0]->first) {
        const char *name = full_name(r, op);
        const ord_field *fields = read_fields(r, op);
        if (ord_op_is(op, "irdl.operation")) {
            ops[def->num_ops] = (ord_op_def){.name = name, .fields = fields, .traits = irdl_traits};
            locate(r, &ops[def->num_ops++], op);
        } else {
            ord_term_def *term = ord_op_is(op, "irdl.type") ? &types[def->num_types++]
                                                            : &attrs[def->num_attributes++];
            *term = (ord_term_def){.name = name, .fields = fields};
            locate(r, term, op);
        }
    }
    ORD_PUSH(r->arena, r->dialect->defs, def);
}

static void copy_source(void *data)
{
    reader *r = data;
    ord_module_copy(r->module, r->source, &r->scratch);
}

static void read_dialects(void *data)
{
    reader *r = data;
    r->symbols = r->choices.seen = (ord_map){.arena = &r->scratch, .copy_keys = true};
    r->constraints = ORD_NEW(&r->scratch, ord_constraint *, r->module->num_values);
    r->is_used = ORD_NEW(&r->scratch, bool, r->module->num_values);
    ORD_EACH_NESTED (op, r->module->root)
        if (ord_op_is(op, "irdl.dialect"))
            read_dialect(r, op);
    if (!r->dialect->defs.count)
        refuse(r, r->module->root, "contents", "an irdl.dialect", "none",
               "name a file that defines a dialect");
}

static ord_status read_in(reader *r, ord_context *context)
{
    ord_status status = ord_load_builtin(context, &ord_dialect_irdl, ORD_FROM_STOCK, r->report);
    if (status != ORD_OK)
        return status;
    r->module = ord_module_create(context);
    status = r->module
                 ? ord_try((ord_arena *[]){&r->scratch, &r->module->arena, NULL}, copy_source, r)
                 : ORD_NO_MEMORY;
    if (status == ORD_OK)
        status = ord_module_verify(r->module, 0, r->report);
    if (status == ORD_OK)
        status =
            ord_try((ord_arena *[]){&r->scratch, r->arena, &r->report->arena}, read_dialects, r);
    ord_module_destroy(r->module);
    ord_arena_release(&r->scratch);
    return status;
}

ord_status ord_dialect_from_irdl(const ord_module *module, const ord_predicate *predicates,
                                 ord_report *report, ord_dialect **dialect)
{
    ord_context *context = ord_context_create();
    reader r = {module, predicates, report, .dialect = ord_dialect_create_empty()};
    r.arena = r.dialect ? &r.dialect->arena : NULL;
    ord_status status = context && r.dialect ? read_in(&r, context) : ORD_NO_MEMORY;
    ord_context_destroy(context);
    if (status != ORD_OK)
        ord_dialect_destroy(r.dialect);
    *dialect = status == ORD_OK ? r.dialect : NULL;
    return status;
}
