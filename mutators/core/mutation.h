/* What a mutator works with. A new one is a predicate, an edit, and a row in its file's table. */
#ifndef ORD_MUTATORS_CORE_MUTATION_H
#define ORD_MUTATORS_CORE_MUTATION_H

#include "core/edit.h"
#include "core/mutate.h"
#include "report/codes.h"

/* One flat reference that an op makes. */
typedef struct ord_reference {
    const ord_symbol_use *use;
    size_t index;   /* Its place, if the attribute is an array. */
    ord_op *target; /* NULL unless that is certain. */
} ord_reference;

/* What is known of each op of the parent, worked out with none of the verifier's code. */
typedef struct ord_op_facts {
    ord_op *table, *isolated; /* The nearest around it that are known to be so. */
    ORD_VEC(ord_reference) references;
    bool is_live;        /* Control can reach its block, and each block around that. */
    bool is_all_known;   /* Every rule of it, and of everything in it, is known. */
    bool is_under_known; /* So is every rule of everything around it. */
    bool is_named_by_use;
    bool is_specialised; /* It stands in a spec.body, whose entry reaches it without a failure. */
    const struct ord_sketch_node *node; /* In an ideal graph about which claims can be made. */
    bool is_taken;                      /* Within the reach of a fault that is to be combined. */
} ord_op_facts;

typedef struct ord_fault {
    const char *code;
    ord_op *op; /* NULL if it is reported elsewhere than at an op. */
} ord_fault;

struct ord_mutation {
    ord_editor e;
    const ord_request *request;
    ORD_VEC(ord_op *) ops;  /* The parent's, in program order. */
    ord_op_facts *facts;    /* By id; only for those. */
    bool is_valid;          /* Claims can be made. */
    bool has_foreign_rules; /* It holds an op in which one fault may bring on others. */
    bool is_combining;
    ord_module *donor;

    ORD_VEC(ord_fault) faults;
    ORD_VEC(const char *) parts; /* The mutators that were combined. */
    bool is_exact;               /* The faults are all that there are, even among foreign rules. */
    bool is_unsure;              /* An edit that was to stay valid may not have. */
};

typedef struct ord_mutator_table {
    const ord_mutator *rows;
    size_t count;
} ord_mutator_table;

#define ORD_MUTATOR_TABLE(name, rows) const ord_mutator_table name = {rows, ORD_COUNT(rows)}

extern const ord_mutator_table ord_count_faults, ord_type_faults, ord_attribute_faults;
extern const ord_mutator_table ord_block_faults, ord_flow_faults, ord_scope_faults;
extern const ord_mutator_table ord_symbol_faults, ord_name_faults, ord_combined_faults;
extern const ord_mutator_table ord_dialect_faults, ord_field_edits, ord_graph_mutators;
extern const ord_mutator_table ord_buffer_faults, ord_buffer_edits;
extern const ord_mutator_table ord_condition_faults, ord_body_faults, ord_condition_edits;
extern const ord_mutator_table ord_symbol_rule_faults, ord_arith_rule_faults,
    ord_control_rule_faults;
extern const ord_mutator_table ord_access_rule_faults, ord_retyping_rule_faults;
extern const ord_mutator_table ord_view_rule_faults, ord_script_rule_faults, ord_obscuring_edits;
extern const ord_mutator_table ord_verifier_rule_faults, ord_graph_rule_faults;
extern const ord_mutator_table ord_buffer_rule_faults, ord_buffer_type_faults;
extern const ord_mutator_table ord_claim_rule_faults, ord_body_rule_faults, ord_forgetting_edits;
extern const ord_mutator_table ord_valid_edits, ord_term_edits, ord_tree_edits;
extern const ord_mutator_table ord_joint_faults, ord_key_edits, ord_stacked_edits;
extern const ord_mutator_table ord_signature_edits, ord_surrounding_edits, ord_borrowing_edits;

/* ---- survey.c ---- */

/* Do the mutators know every rule of the op? False for NULL. */
bool ord_rules_are_known(const ord_op_info *info);
/* Is it an op of the spec dialect that a program has before it is specialised? */
bool ord_is_spec_source(const ord_op_info *info);
void ord_survey(ord_mutation *m);
/* By block id: what control can reach from the region's entry, without passing through `avoided`.
 */
const bool *ord_blocks_reached(ord_arena *scratch, const ord_region *region,
                               const ord_block *avoided);

static inline bool ord_can_reach(ord_arena *scratch, const ord_block *block,
                                 const ord_block *avoided)
{
    return ord_blocks_reached(scratch, block->region, avoided)[block->id];
}

/* Lets the reference name another symbol. */
void ord_redirect(ord_op *user, ord_reference reference, const ord_term *name);

static inline ord_op_facts *ord_facts(const ord_mutation *m, const ord_op *op)
{
    return &m->facts[op->id];
}

static inline size_t ord_below(ord_mutation *m, size_t bound)
{
    return ord_random_below(m->e.random, bound);
}

/* ---- mutate.c ---- */

/* Returns true, for `return ord_claim_fault(...)`. */
bool ord_claim_fault(ord_mutation *m, const char *code, ord_op *op);
/* The same for a fault that is known to bring on no other in the ops of this stock dialect. */
bool ord_claim_sole_fault(ord_mutation *m, const char *dialect, const char *code, ord_op *op);
/* For an edit that stays valid if all rules around the op are known. Returns true. */
bool ord_rely_on_surroundings(ord_mutation *m, const ord_op *op);
/* A random op of the subject that the mutator applies to and `admits`, if given, lets through. */
ord_op *ord_choose_site(ord_mutation *m, const ord_mutator *mutator,
                        bool (*admits)(const ord_mutation *m, const ord_mutator *mutator,
                                       const ord_op *op));
/* The donor, parsed on first use; NULL if it does not parse. */
const ord_module *ord_donor(ord_mutation *m);
/* An op of the subject in the donor: one of that name if it has any and `name` is not NULL. */
const ord_op *ord_donor_op(ord_mutation *m, const char *name);

/* ---- mutators.c: predicates that several tables use ---- */

bool ord_is_inner_op(const ord_mutation *m, const ord_op *op);  /* Not the root. */
bool ord_has_operands(const ord_mutation *m, const ord_op *op); /* And is not the root. */
bool ord_has_successors(const ord_mutation *m, const ord_op *op);
bool ord_has_regions(const ord_mutation *m, const ord_op *op); /* And is not the root. */
bool ord_has_values(const ord_mutation *m, const ord_op *op);
bool ord_has_attributes(const ord_mutation *m, const ord_op *op);
/* Where control can reach, and other ops may stand beside it. */
bool ord_is_in_function(const ord_mutation *m, const ord_op *op);

/* ---- slice.c ---- */

/* False if the module has no such op, or the op cannot stand alone. */
bool ord_cut_to_slice(ord_editor *e, ord_slicing slicing);

/* ---- graphs/ ---- */

/* Fills in the facts of the nodes, if the op is an ideal graph. */
void ord_survey_graph(ord_mutation *m, ord_op *graph);

/* ---- programs/ ---- */

/* Adds runnable functions of arith, and of the scf, cf and calls that the subject has. */
void ord_generate_program(ord_editor *e, ord_subject subject, ord_block *block);

/* ---- generate/ ---- */

/* Adds ops before an op that is inside a function. Returns whether they are sure to be valid. */
bool ord_generate_before(ord_editor *e, ord_subject subject, ord_op *op);

#endif
