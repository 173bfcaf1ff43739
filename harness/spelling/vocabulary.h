/* The types and attributes of a schema's dialects, spelled so that the target reads them. */
#ifndef ORD_HARNESS_SPELLING_VOCABULARY_H
#define ORD_HARNESS_SPELLING_VOCABULARY_H

#include "schema/schema.h"
#include "tools/tool.h"

typedef struct ord_spelling {
    const char *text; /* As the target prints it, with no alias: "!llvm.ptr<3>". */
    bool is_type;
    const char *dialect;   /* Whose definitions it came from. It may be a builtin term. */
    const char *cpp_class; /* Empty if it is not known. */
} ord_spelling;

/* A spelling on which the target died. */
typedef void ord_death_fn(void *user, const ord_query *query);

typedef ORD_VEC(ord_spelling) ord_vocabulary;

/* Each spelling once, the plainest of each class first. It covers the subject's dialects and those
 * whose classes their ops and parameters name, and ends early if the manner's watch says so. */
ord_vocabulary ord_learn_vocabulary(ord_arena *arena, const ord_schema *schema, ord_subject subject,
                                    ord_tool *tool, const ord_manner *manner,
                                    ord_death_fn *on_death, void *user);

#endif
