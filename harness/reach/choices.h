/* What is known of the terms that one rule allows. */
#ifndef ORD_HARNESS_REACH_CHOICES_H
#define ORD_HARNESS_REACH_CHOICES_H

#include "reach/breeder.h"

enum { ORD_NUM_TERM_KINDS = ORD_ATTR_DIALECT + 1 };

typedef enum ord_standing {
    ORD_SURE,   /* Or it is what the rule's class or summary names. */
    ORD_LIKELY, /* It is of a dialect that the predicate names. */
    ORD_POSSIBLE,
    ORD_NUM_STANDINGS
} ord_standing;

struct ord_choices {
    const ord_cpp *predicate;
    bool is_listed;
    ord_term_list proven; /* By the target, where the predicate is unknown. */
    ord_term_list by_kind[ORD_NUM_STANDINGS][ORD_NUM_TERM_KINDS];
    size_t count[ORD_NUM_STANDINGS];
};

/* The rule may be NULL, to allow any type. */
void ord_list_candidates(ord_breeder *b, const ord_schema_rule *rule, ord_choices *choices,
                         bool is_type);

#endif
