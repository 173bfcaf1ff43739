/* The IR's structs, and the edits that the parser and the mutators make to them. Everything is
 * allocated in the module's arena, so edits run under ord_try(). */
#ifndef ORD_IR_IR_H
#define ORD_IR_IR_H

#include "ir/term.h"

typedef struct ord_op_info ord_op_info;

struct ord_value {
    const ord_term *type;
    ord_op *op;       /* The op whose result it is, or */
    ord_block *block; /* the block whose argument it is. */
    const ord_term *location;
    const char *name; /* Printed in place of a number, if set. Not for one of several results. */
    uint32_t id, index;
};

struct ord_op {
    ord_module *module;
    const ord_op_info *info; /* NULL if the op has no definition. */
    const ord_term *name;
    ord_block *block;
    ord_op *previous, *next;
    ord_value **operands, **results;
    ord_block **successors;
    ord_region **regions;
    uint32_t num_operands, num_results, num_successors, num_regions;
    const ord_term *properties, *attributes, *location; /* Each may be NULL. */
    const char *comment;                                /* Printed on the line above, if set. */
    ord_position at;
    uint32_t id;
    bool is_erased; /* By a builder, which leaves it safe to read. */
};

struct ord_block {
    ord_region *region;
    ord_block *previous, *next;
    ord_op *first, *last;
    ord_value **arguments;
    const char *label; /* Printed in place of a number, if set. */
    uint32_t num_arguments, id;
    ord_position at;
};

struct ord_region {
    ord_module *module;
    ord_op *op;
    ord_block *first, *last;
    uint32_t num_blocks, id, index;
};

typedef ORD_VEC(ord_value *) ord_value_list;

/* One entry of the `{-# ... #-}` section, each part as it was spelled. */
typedef struct ord_resource {
    const char *section;
    const ord_term *group, *key, *value;
} ord_resource;

/* What a public accessor touched, for the order oracle. */
typedef enum ord_fact {
    ORD_FACT_OPERAND,
    ORD_FACT_RESULT,
    ORD_FACT_REGION,
    ORD_FACT_SUCCESSOR,
    ORD_FACT_ATTRIBUTE,
    ORD_FACT_FIELD,
    ORD_FACT_ENTRY_BLOCK,
    ORD_FACT_BLOCK_ARGUMENT,
    ORD_FACT_TERMINATOR
} ord_fact;

typedef struct ord_read {
    ord_fact fact;
    bool assumed;        /* Taken for granted, not looked for. */
    bool found;          /* Of an assumption: whether it held. */
    const ord_op *op;    /* The op that was read, or that holds the region or block. */
    const void *subject; /* That op, region or block. */
    size_t index;
    const char *name;
} ord_read;

/* With the hash at hand, a search in a large table touches no term but the one that it finds. */
typedef struct ord_term_slot {
    const ord_term *term;
    uint64_t hash;
} ord_term_slot;

struct ord_module {
    ord_arena arena;
    const ord_context *context;
    ord_op *root; /* It stands in a block of its own, so that every op has one. */
    ORD_VEC(ord_resource) resources;
    ord_term_slot *terms; /* A hash table. */
    size_t term_capacity;
    uint32_t num_terms, num_ops, num_values, num_blocks, num_regions; /* Bounds on ids. */
    uint64_t term_kinds;                                              /* ORD_KIND() of each. */
    uint32_t largest_term;                                            /* By `size`. */
    struct ord_edits *edits; /* What its builders share; NULL until one needs it. */
    void (*on_read)(void *data, const ord_read *read);
    void *on_read_data;
};

static inline bool ord_op_has_name(const ord_op *op, ord_span name)
{
    return op && op->name->length == name.length &&
           memcmp(op->name->text, name.text, name.length) == 0;
}

/* Where the name is a literal, a comparison of lengths mostly settles it. */
#define ord_op_is(op, name)                                                                        \
    (__builtin_constant_p(name) ? ord_op_has_name(op, ord_span_of(name)) : (ord_op_is)(op, name))

#define ORD_EACH_OP(op, block) for (ord_op *op = (block)->first; op; op = op->next)
#define ORD_EACH_BLOCK(block, region)                                                              \
    for (ord_block *block = (region)->first; block; block = block->next)

/* An empty module with no root yet; NULL without memory. */
ord_module *ord_module_create(const ord_context *context);
void ord_module_set_root(ord_module *module, ord_op *root);
/* A detached builtin.module around the region. */
ord_op *ord_module_op_create(ord_module *module, ord_region *body);

ord_value *ord_value_create(ord_module *module, const ord_term *type);
ord_op *ord_op_create(ord_module *module, ord_span name);
/* For a caller that has looked the name up. */
ord_op *ord_op_create_as(ord_module *module, const ord_term *name, const ord_op_info *info);
ord_block *ord_block_create(ord_module *module);
ord_region *ord_region_create(ord_module *module);

static inline ord_block *ord_value_block(const ord_value *value)
{
    return value->op ? value->op->block : value->block;
}

static inline ord_op *ord_op_owner(const ord_op *op)
{
    return op->block->region->op;
}

/* Counts through the operands, and then the results. */
static inline ord_value *ord_value_at(const ord_op *op, size_t at)
{
    return at < op->num_operands ? op->operands[at] : op->results[at - op->num_operands];
}

/* Each splice takes out `removed` items at `at` and puts `count` new ones there. */
void ord_op_splice_operands(ord_op *op, size_t at, size_t removed, ord_value *const *items,
                            size_t count);
void ord_op_splice_results(ord_op *op, size_t at, size_t removed, ord_value *const *items,
                           size_t count);
void ord_op_splice_successors(ord_op *op, size_t at, size_t removed, ord_block *const *items,
                              size_t count);
void ord_op_splice_regions(ord_op *op, size_t at, size_t removed, ord_region *const *items,
                           size_t count);
void ord_block_splice_arguments(ord_block *block, size_t at, size_t removed,
                                ord_value *const *items, size_t count);

/* Each puts one more at the end. */
void ord_add_operand(ord_op *op, ord_value *value);
ord_value *ord_add_result(ord_op *op, const ord_term *type);
ord_value *ord_add_argument(ord_block *block, const ord_term *type);
ord_region *ord_add_region(ord_op *op);
ord_block *ord_add_block(ord_region *region);

ord_terms ord_types_of(ord_arena *arena, ord_value *const *values, size_t count);

/* ord_op_find_attr(), without telling the watcher. */
const ord_term *ord_op_peek_attr(const ord_op *op, const char *name);

/* For valid IR: whether an arith.constant defines it as an integer. */
bool ord_constant_int(const ord_value *value, int64_t *number);

/* Of an op that has a `sym_name`. */
static inline ord_span ord_name_of(const ord_op *symbol)
{
    return ord_term_span(ord_op_peek_attr(symbol, "sym_name"));
}

static inline const ord_term *ord_reference_to(const ord_op *symbol)
{
    return ord_make_symbol_ref(symbol->module, ord_op_peek_attr(symbol, "sym_name"));
}

void ord_op_rename(ord_op *op, const ord_term *name);
/* Replaces the attribute where it stands, or adds it: as a property, if the op takes those. NULL
 * removes it. */
void ord_op_set_attr(ord_op *op, const char *name, const ord_term *value);

/* A NULL `before` means the end. */
void ord_block_insert(ord_block *block, ord_op *before, ord_op *op);
void ord_region_insert(ord_region *region, ord_block *before, ord_block *block);
void ord_op_detach(ord_op *op);
void ord_block_detach(ord_block *block);
/* Moves the ops from `first` on to the end of another block. */
void ord_move_ops(ord_op *first, ord_block *to);
/* Moves the ops from `first` on into a new block after theirs, which is left with no terminator. */
ord_block *ord_split_block(ord_op *first);

/* A detached deep copy, in any module of the same context. In the op's own module, the copy shares
 * the values and blocks that lie outside it; in another they become fresh and belong to nothing. */
ord_op *ord_op_clone(ord_module *into, const ord_op *op, ord_arena *scratch);
/* Gives an empty module a copy of another's ops, at the same positions, under the definitions of
 * its own context. */
void ord_module_copy(ord_module *into, const ord_module *from, ord_arena *scratch);
/* A term of any module, in this one. */
const ord_term *ord_term_clone(ord_module *into, const ord_term *term, ord_arena *scratch);

#endif
