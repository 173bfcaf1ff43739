/* Printing a sketch in generic syntax. */
#include "proof/sketch.h"

#include <string.h>

typedef struct printer {
    const sketch *sketch;
    char *text;
    size_t length;
} printer;

static const char *const type_names[] = {[I32] = "i32", [F32] = "f32"};

static void put(printer *p, const char *text)
{
    size_t length = strlen(text);
    require(p->length + length < MOST_TEXT, "a shorter module");
    memcpy(p->text + p->length, text, length + 1);
    p->length += length;
}

/* Of at most two digits. */
static void put_number(printer *p, const char *prefix, int number)
{
    char digits[] = {(char)('0' + number / 10), (char)('0' + number % 10), '\0'};
    put(p, prefix);
    put(p, digits + (number < 10));
}

static void put_attributes(printer *p, const form *is)
{
    put_number(p, " {fail = ", is->fails);
    if (is->name)
        put(p, is->name == 'a' ? ", sym_name = \"a\"" : ", sym_name = \"b\"");
    if (is->callee)
        put(p, is->callee == 'a' ? ", callee = @a" : ", callee = @b");
    if (is->flag)
        put(p, is->flag == UNIT_FLAG ? ", flag" : ", flag = \"\"");
    if (is->has_segments) {
        put_number(p, ", operandSegmentSizes = array<i32: ", is->segments[0]);
        put_number(p, ", ", is->segments[1]);
        put(p, ">");
    }
    put(p, "}");
}

static void put_op(printer *p, int op);

static void put_region(printer *p, int op, int region)
{
    const node *nodes = p->sketch->nodes;
    for (int at = op + 1; at < p->sketch->count; at++) {
        int block = nodes[at].is.kind == BLOCK ? at : nodes[at].parent;
        if (nodes[block].parent != op || nodes[block].region != region)
            continue;
        if (at != block) {
            put(p, "\n");
            put_op(p, at);
            continue;
        }
        put_number(p, "\n^b", block);
        if (nodes[block].num_values) {
            put_number(p, "(%v", block);
            put(p, ": ");
            put(p, type_names[nodes[block].types[0]]);
        }
        put(p, nodes[block].num_values ? "):" : ":");
    }
}

static void put_signature(printer *p, const node *n)
{
    put(p, " : (");
    for (int i = 0; i < n->num_operands; i++) {
        put(p, i ? ", " : "");
        put(p, type_names[p->sketch->nodes[n->operands[i]].types[0]]);
    }
    put(p, ") -> (");
    for (int i = 0; i < n->num_values; i++) {
        put(p, i ? ", " : "");
        put(p, type_names[n->types[i]]);
    }
    put(p, ")");
}

static void put_op(printer *p, int op)
{
    const node *n = &p->sketch->nodes[op];
    if (n->num_values) {
        put_number(p, "%v", op);
        put(p, n->num_values > 1 ? ":2 = " : " = ");
    }
    put(p, "\"");
    put(p, n->is.kind < MODULE ? dialect[n->is.kind].name : op ? "u.op" : "builtin.module");
    put(p, "\"(");
    for (int i = 0; i < n->num_operands; i++)
        put_number(p, i ? ", %v" : "%v", n->operands[i]);
    put(p, ")");
    for (int i = 0; i < n->is.successors; i++)
        put_number(p, i ? ", ^b" : "[^b", n->targets[i]);
    put(p, n->is.successors ? "]" : "");
    for (int i = 0; i < n->is.regions; i++) {
        put(p, i ? "}, {" : " ({");
        put_region(p, op, i);
    }
    put(p, n->is.regions ? "})" : "");
    if (n->is.fails || n->is.name || n->is.callee || n->is.flag || n->is.has_segments)
        put_attributes(p, &n->is);
    put_signature(p, n);
}

size_t sketch_print(const sketch *s, char text[MOST_TEXT])
{
    printer p = {s, text, 0};
    text[0] = '\0';
    put_op(&p, 0);
    return p.length;
}
