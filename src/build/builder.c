/* The builder's state: its place, its refusals, and what it takes as its own. */
#include "build/builder.h"
#include "support/limits.h"
#include "text/print.h"
#include "text/read_term.h"

#include <stdlib.h>

static void make_root(void *data)
{
    ord_module *module = data;
    ord_region *body = ord_region_create(module);
    ord_region_insert(body, NULL, ord_block_create(module));
    ord_module_set_root(module, ord_module_op_create(module, body));
}

ord_module *ord_module_create_empty(const ord_context *context)
{
    ord_module *module = context ? ord_module_create(context) : NULL;
    if (module && ord_try((ord_arena *[]){&module->arena, NULL, NULL}, make_root, module) == ORD_OK)
        return module;
    ord_module_destroy(module);
    return NULL;
}

ord_builder *ord_builder_create(ord_module *module, ord_report *report)
{
    ord_builder *b = module && report ? calloc(1, sizeof *b) : NULL;
    if (!b)
        return NULL;
    const ord_op *root = module->root;
    *b = (ord_builder){.module = module,
                       .report = report,
                       .block = root->num_regions ? root->regions[0]->first : NULL};
    return b;
}

void ord_builder_destroy(ord_builder *builder)
{
    if (builder && !builder->is_rewriter)
        free(builder);
}

ord_status ord_builder_status(const ord_builder *builder)
{
    return builder ? builder->status : ORD_NO_MEMORY;
}

bool ord_builder_call(ord_builder *b, const char *subject, void (*body)(void *), void *data)
{
    if (!b)
        return false;
    b->subject = subject;
    ord_status status =
        ord_try((ord_arena *[]){&b->scratch, &b->module->arena, &b->report->arena}, body, data);
    ord_arena_release(&b->scratch);
    b->status = b->status == ORD_OK ? status : b->status;
    return status == ORD_OK;
}

_Noreturn void ord_builder_refuse(ord_builder *b, const char *part, const char *wanted,
                                  const char *actual, const char *fix)
{
    ord_report_add(b->report, &b->report->entries, ORD_E_BAD_CALL, b->at,
                   ord_format(&b->scratch, "%s, %s", b->subject, part), wanted,
                   ord_format(&b->scratch, "%s; %s", actual, fix));
    ord_arena_raise(&b->scratch, ORD_INVALID);
}

void ord_builder_check_writable(ord_builder *b)
{
    if (b->is_read_only)
        ord_builder_refuse(b, "payload", "a transform op that modifies it",
                           "one that only reads it", "declare ord_effects_modifies_payload()");
}

static void check_given(ord_builder *b, const char *part, const void *thing)
{
    if (!thing)
        ord_builder_refuse(b, part, "something", "NULL", "check the call that gave it");
}

ord_op *ord_builder_own_op(ord_builder *b, const char *part, const ord_op *op)
{
    check_given(b, part, op);
    if (op->module != b->module)
        ord_builder_refuse(b, part, "something of the builder's module", "something of another",
                           "build it in this one");
    if (op->is_erased)
        ord_builder_refuse(b, part, "something that is in the module", "something erased",
                           "erase it later");
    return (ord_op *)op;
}

ord_block *ord_builder_own_block(ord_builder *b, const char *part, const ord_block *block)
{
    check_given(b, part, block);
    ord_builder_own_op(b, part, block->region->op);
    return (ord_block *)block;
}

ord_value *ord_builder_own_value(ord_builder *b, const char *part, const ord_value *value)
{
    check_given(b, part, value);
    ord_builder_own_op(b, part, value->op ? value->op : value->block->region->op);
    return (ord_value *)value;
}

const ord_term *ord_builder_own_term(ord_builder *b, const char *part, const ord_term *term,
                                     bool must_be_type)
{
    check_given(b, part, term);
    if (must_be_type && !ord_term_is_type(term))
        ord_builder_refuse(b, part, "a type", ord_term_show(&b->scratch, term),
                           "check the order of the arguments");
    if (term->kind > ORD_ATTR_DIALECT)
        ord_builder_refuse(b, part, "a type or an attribute", "a part of one", "pass the whole");
    /* It may go into a dictionary, which is one level more. */
    if (term->depth >= ORD_MAX_TERM_DEPTH)
        ord_builder_refuse(b, part,
                           ord_format(&b->scratch, "fewer than %d levels", ORD_MAX_TERM_DEPTH),
                           "more", "flatten it");
    return ord_term_clone(b->module, term, &b->scratch);
}

ord_block *ord_builder_place(ord_builder *b)
{
    ord_builder_check_writable(b);
    if (!b->before && !b->block)
        ord_builder_refuse(b, "place", "one", "none",
                           "call ord_builder_before() or ord_builder_at_end()");
    return b->before ? ord_builder_own_op(b, "place", b->before)->block
                     : ord_builder_own_block(b, "place", b->block);
}

ord_position ord_builder_position(const ord_builder *b, const ord_op *near)
{
    return b->is_rewriter ? near->at : b->at;
}

const char *ord_builder_field(ord_builder *b, const char *name)
{
    return ord_format(&b->scratch, "field '%s'", ord_excerpt(&b->scratch, ord_span_of(name)));
}

typedef struct call {
    ord_builder *b;
    const void *given;
    const ord_term *term;
} call;

static void go_before(void *data)
{
    call *c = data;
    ord_op *op = ord_builder_own_op(c->b, "op", c->given);
    if (op == c->b->module->root)
        ord_builder_refuse(c->b, "op", "one in a block", "the root", "go to the end of its body");
    c->b->before = op;
}

bool ord_builder_before(ord_builder *builder, const ord_op *op)
{
    return ord_builder_call(builder, "ord_builder_before()", go_before, &(call){builder, op, NULL});
}

static void go_to_end(void *data)
{
    call *c = data;
    c->b->block = ord_builder_own_block(c->b, "block", c->given);
    c->b->before = NULL;
}

bool ord_builder_at_end(ord_builder *builder, const ord_block *block)
{
    return ord_builder_call(builder, "ord_builder_at_end()", go_to_end,
                            &(call){builder, block, NULL});
}

void ord_builder_locate(ord_builder *builder, ord_position at)
{
    if (builder && !builder->is_rewriter)
        builder->at = at;
}

static void read_term(void *data)
{
    call *c = data;
    const char *fault = NULL;
    check_given(c->b, "text", c->given);
    c->term = ord_term_read(c->b->module, c->given, &c->b->scratch, &fault);
    if (!c->term)
        ord_builder_refuse(c->b, "text", "a type or an attribute",
                           ord_format(&c->b->scratch, "'%s' (%s)",
                                      ord_excerpt(&c->b->scratch, ord_span_of(c->given)), fault),
                           "correct it");
}

const ord_term *ord_build_term(ord_builder *builder, const char *text)
{
    call c = {builder, text, NULL};
    ord_builder_call(builder, "ord_build_term()", read_term, &c);
    return c.term;
}
