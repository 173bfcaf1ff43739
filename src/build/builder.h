/* What the builder's files share. */
#ifndef ORD_BUILD_BUILDER_H
#define ORD_BUILD_BUILDER_H

#include "registry/registry.h"
#include "report/report.h"

struct ord_builder {
    ord_module *module;
    ord_report *report;
    ord_arena scratch; /* Lasts for one call. */
    ord_block *block;  /* New ops go before that op if it is set, and else at the end of this. */
    ord_op *before;
    ord_position at;
    ord_status status;
    /* A rewriter is the interpreter's. Its `at` is in the script, so new ops do not take that. */
    bool is_rewriter, is_read_only;
    const char *subject; /* Of the call. */
};

/* Runs the body of a public function. A body changes the IR only once nothing can fail. */
bool ord_builder_call(ord_builder *b, const char *subject, void (*body)(void *), void *data);
_Noreturn void ord_builder_refuse(ord_builder *b, const char *part, const char *wanted,
                                  const char *actual, const char *fix);

void ord_builder_check_writable(ord_builder *b);
/* Each refuses what is NULL, erased or of another module, and returns it fit to be edited. */
ord_op *ord_builder_own_op(ord_builder *b, const char *part, const ord_op *op);
ord_block *ord_builder_own_block(ord_builder *b, const char *part, const ord_block *block);
ord_value *ord_builder_own_value(ord_builder *b, const char *part, const ord_value *value);
const ord_term *ord_builder_own_term(ord_builder *b, const char *part, const ord_term *term,
                                     bool must_be_type);
/* The block that new ops go into. */
ord_block *ord_builder_place(ord_builder *b);
/* The position of something new, which goes next to that op or into it. */
ord_position ord_builder_position(const ord_builder *b, const ord_op *near);
/* "field 'NAME'", for a refusal. */
const char *ord_builder_field(ord_builder *b, const char *name);

/* Enters the operands of a new op among the uses, where those are kept. */
void ord_note_uses(ord_op *op);

#endif
