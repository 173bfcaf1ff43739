/* Printing a module in generic syntax. Values are numbered through the module and blocks through
 * their region, so printing what was printed gives the same bytes. */
#include "ir/walk.h"
#include "text/print.h"

/* Past this depth lines are indented no further, or deep nesting would cost its square. */
enum { MAX_INDENT = 48, FLUSH_AT = 64 << 10, BYTES_AN_OP = 128 };

/* Where a term stands in the text that is yet to be flushed. */
typedef struct spelled {
    uint32_t start, length, flushes;
} spelled;

typedef struct printer {
    const ord_module *module;
    ord_write_fn *write;
    void *user;
    ord_arena scratch;
    ord_buffer out;
    ord_aliases aliases;
    /* By id, counting from 1. Zero marks what belongs to no block, which mutators make on purpose.
     */
    uint32_t *value_numbers, *block_numbers;
    bool *is_target;
    spelled *spellings; /* By term id. */
    uint32_t flushes;
    size_t depth;
    bool is_bare;
    const ord_op *const *chosen; /* If set, only these are printed. */
    size_t num_chosen;
} printer;

ORD_INLINE void put(printer *p, const char *text)
{
    ord_buffer_put(&p->out, text);
}

static void flush(printer *p)
{
    if (p->out.count)
        p->write(p->user, p->out.items, p->out.count);
    p->out.count = 0;
    p->flushes++;
}

static void start_line(printer *p, size_t depth)
{
    if (p->out.count >= FLUSH_AT)
        flush(p);
    size_t width = 2 * ORD_MIN(depth, MAX_INDENT);
    ORD_RESERVE(&p->scratch, p->out, width + 1);
    memset(p->out.items + p->out.count, ' ', width);
    p->out.count += width;
}

static void number_everything(printer *p)
{
    uint32_t results = 0, arguments = 0;
    ORD_WALK (walk, p->module->root) {
        if (walk.event == ORD_ENTER_OP) {
            results += walk.op->num_results > 0;
            for (size_t i = 0; i < walk.op->num_results; i++)
                p->value_numbers[walk.op->results[i]->id] = results;
            for (size_t i = 0; i < walk.op->num_successors; i++)
                p->is_target[walk.op->successors[i]->id] = true;
        } else if (walk.event == ORD_ENTER_BLOCK) {
            const ord_block *block = walk.block, *previous = block->previous;
            p->block_numbers[block->id] = 1 + (previous ? p->block_numbers[previous->id] : 0);
            for (size_t i = 0; i < block->num_arguments; i++)
                p->value_numbers[block->arguments[i]->id] = ++arguments;
        }
    }
}

ORD_INLINE void put_numbered(printer *p, const char *prefix, uint32_t number, uint32_t id)
{
    put(p, prefix);
    if (!number)
        put(p, "undefined");
    ord_buffer_unsigned(&p->out, number ? number - 1 : id);
}

static void print_value_name(printer *p, const ord_value *value)
{
    uint32_t number = p->value_numbers[value->id];
    if (value->name)
        put(p, value->name);
    else if (value->block && number)
        put_numbered(p, "%arg", number, value->id);
    else
        put_numbered(p, "%", number, value->id);
}

static void print_block_name(printer *p, const ord_block *block)
{
    uint32_t number = p->block_numbers[block->id];
    if (block->label)
        put(p, block->label);
    else
        put_numbered(p, number ? "^bb" : "^", number, block->id);
}

static void print_term(printer *p, const ord_term *term)
{
    spelled *known = &p->spellings[term->id];
    size_t start = p->out.count;
    if (known->length && known->flushes == p->flushes) {
        ORD_RESERVE(&p->scratch, p->out, known->length);
        ord_buffer_add(&p->out, p->out.items + known->start, known->length);
        return;
    }
    ord_term_print(&p->out, term, &p->aliases, SIZE_MAX);
    if (p->out.count <= UINT32_MAX)
        *known = (spelled){(uint32_t)start, (uint32_t)(p->out.count - start), p->flushes};
}

static void print_location(printer *p, const ord_term *location)
{
    if (location) {
        put(p, " ");
        ord_location_print(&p->out, location, &p->aliases);
    }
}

static void print_operands(printer *p, const ord_op *op)
{
    put(p, "(");
    for (size_t i = 0; i < op->num_operands; i++) {
        const ord_value *value = op->operands[i];
        if (i)
            put(p, ", ");
        print_value_name(p, value);
        if (value->op && value->op->num_results > 1 && p->value_numbers[value->id]) {
            put(p, "#");
            ord_buffer_unsigned(&p->out, value->index);
        }
    }
    put(p, ")");
}

static void print_op_head(printer *p, const ord_op *op)
{
    if (op->comment) {
        start_line(p, p->depth);
        put(p, "// ");
        put(p, op->comment);
        put(p, "\n");
    }
    start_line(p, p->depth);
    if (op->num_results) {
        print_value_name(p, op->results[0]);
        if (op->num_results > 1) {
            put(p, ":");
            ord_buffer_unsigned(&p->out, op->num_results);
        }
        put(p, " = ");
    }
    if (p->aliases.names[op->name->id])
        ord_term_print_definition(&p->out, op->name, &p->aliases);
    else
        print_term(p, op->name);
    print_operands(p, op);
    for (size_t i = 0; i < op->num_successors; i++) {
        put(p, i ? ", " : "[");
        print_block_name(p, op->successors[i]);
    }
    if (op->num_successors)
        put(p, "]");
    if (op->properties) {
        put(p, " <");
        print_term(p, op->properties);
        put(p, ">");
    }
    if (op->num_regions)
        put(p, " (");
}

static void print_types(printer *p, ord_value *const *values, size_t count, bool bracketed)
{
    if (bracketed)
        put(p, "(");
    for (size_t i = 0; i < count; i++) {
        if (i)
            put(p, ", ");
        print_term(p, values[i]->type);
    }
    if (bracketed)
        put(p, ")");
}

static void print_op_tail(printer *p, const ord_op *op)
{
    if (op->num_regions)
        put(p, ")");
    if (op->attributes) {
        put(p, " ");
        ord_term_print_definition(&p->out, op->attributes, &p->aliases);
    }
    put(p, " : ");
    print_types(p, op->operands, op->num_operands, true);
    put(p, " -> ");
    print_types(p, op->results, op->num_results,
                op->num_results != 1 || op->results[0]->type->kind == ORD_TYPE_FUNCTION);
    print_location(p, op->location);
    put(p, "\n");
}

static void print_block_header(printer *p, const ord_block *block)
{
    bool needs_label = block->previous || block->num_arguments || !block->first || block->label ||
                       p->is_target[block->id];
    if (!needs_label)
        return;
    start_line(p, p->depth - 1);
    print_block_name(p, block);
    for (size_t i = 0; i < block->num_arguments; i++) {
        put(p, i ? ", " : "(");
        print_value_name(p, block->arguments[i]);
        put(p, ": ");
        print_term(p, block->arguments[i]->type);
        print_location(p, block->arguments[i]->location);
    }
    put(p, block->num_arguments ? "):\n" : ":\n");
}

static void print_event(printer *p, const ord_walk *walk)
{
    switch (walk->event) {
    case ORD_ENTER_OP:
        print_op_head(p, walk->op);
        break;
    case ORD_ENTER_REGION:
        put(p, walk->region->index ? ", {\n" : "{\n");
        p->depth++;
        break;
    case ORD_ENTER_BLOCK:
        print_block_header(p, walk->block);
        break;
    case ORD_LEAVE_REGION:
        start_line(p, --p->depth);
        put(p, "}");
        break;
    case ORD_LEAVE_OP:
        print_op_tail(p, walk->op);
        break;
    default:
        break;
    }
}

static void print_resources(printer *p)
{
    const ord_resource *previous = NULL;
    for (size_t i = 0; i < p->module->resources.count; i++) {
        const ord_resource *entry = &p->module->resources.items[i];
        bool new_section = !previous || previous->section != entry->section;
        bool new_group = new_section || previous->group != entry->group;
        if (!previous)
            put(p, "\n{-#\n");
        else
            put(p, new_section ? "\n    }\n  },\n" : new_group ? "\n    },\n" : ",\n");
        if (new_section)
            ord_buffer_format(&p->out, "  %s: {\n", entry->section);
        if (new_group) {
            put(p, "    ");
            ord_buffer_add(&p->out, entry->group->text, entry->group->length);
            put(p, ": {\n");
        }
        start_line(p, 3);
        ord_buffer_add(&p->out, entry->key->text, entry->key->length);
        put(p, ": ");
        ord_buffer_add(&p->out, entry->value->text, entry->value->length);
        previous = entry;
    }
    put(p, previous ? "\n    }\n  }\n#-}\n" : "");
}

/* The root's block, if the parser would make just this root for its ops; else NULL. */
static const ord_block *implied_body(const printer *p)
{
    const ord_op *root = p->module->root;
    if (!ord_op_is(root, "builtin.module") || root->num_operands || root->num_results ||
        root->num_successors || root->properties || root->attributes || root->location ||
        root->comment || root->num_regions != 1 || root->regions[0]->num_blocks != 1)
        return NULL;
    const ord_block *body = root->regions[0]->first;
    bool holds_next_root = body->first == body->last && ord_op_is(body->first, "builtin.module");
    return body->num_arguments || p->is_target[body->id] || holds_next_root ? NULL : body;
}

static void print_op(printer *p, const ord_op *op)
{
    ORD_WALK (walk, op)
        print_event(p, &walk);
}

static void print_module(void *data)
{
    printer *p = data;
    const ord_module *module = p->module;
    p->value_numbers = ORD_NEW(&p->scratch, uint32_t, module->num_values);
    p->block_numbers = ORD_NEW(&p->scratch, uint32_t, module->num_blocks);
    p->is_target = ORD_NEW(&p->scratch, bool, module->num_blocks);
    p->spellings = ORD_NEW(&p->scratch, spelled, module->num_terms);
    ORD_RESERVE(&p->scratch, p->out, ORD_MIN((size_t)module->num_ops * BYTES_AN_OP, FLUSH_AT));
    number_everything(p);

    p->aliases = ord_aliases_choose(module, &p->scratch);
    for (size_t i = 0; i < p->aliases.definitions.count; i++) {
        const ord_term *term = p->aliases.definitions.items[i];
        start_line(p, 0);
        ord_buffer_format(&p->out, "%s = ", p->aliases.names[term->id]);
        ord_term_print_definition(&p->out, term, &p->aliases);
        put(p, "\n");
    }
    if (p->chosen) {
        for (size_t i = 0; i < p->num_chosen; i++)
            print_op(p, p->chosen[i]);
        flush(p);
        return;
    }
    const ord_block *body = p->is_bare ? implied_body(p) : NULL;
    for (const ord_op *op = body ? body->first : module->root; op; op = body ? op->next : NULL)
        print_op(p, op);
    print_resources(p);
    flush(p);
}

static ord_status print_guarded(printer *p, ord_arena *of_writer)
{
    ord_room room;
    ord_arena_lend(&p->scratch, &room);
    p->out.arena = &p->scratch;
    ord_status status = ord_try((ord_arena *[]){&p->scratch, of_writer, NULL}, print_module, p);
    ord_arena_release(&p->scratch);
    return status;
}

ord_status ord_module_print(const ord_module *module, ord_write_fn *write, void *user)
{
    return print_guarded(&(printer){.module = module, .write = write, .user = user}, NULL);
}

static void write_to_buffer(void *buffer, const char *bytes, size_t length)
{
    ord_buffer_add(buffer, bytes, length);
}

static void append(ord_buffer *out, printer p)
{
    p.write = write_to_buffer;
    p.user = out;
    if (print_guarded(&p, out->arena) != ORD_OK)
        ord_arena_raise(out->arena, ORD_NO_MEMORY);
}

void ord_module_append(ord_buffer *out, const ord_module *module)
{
    append(out, (printer){.module = module});
}

void ord_module_append_bare(ord_buffer *out, const ord_module *module)
{
    append(out, (printer){.module = module, .is_bare = true});
}

void ord_ops_append(ord_buffer *out, const ord_op *const *ops, size_t count)
{
    if (count)
        append(out, (printer){.module = ops[0]->module, .chosen = ops, .num_chosen = count});
}
