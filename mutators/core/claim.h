/* What a mutant says about itself, in comments, so that the saved text alone can be judged:
 *
 *     // mutator: NAME claim: valid|unknown|CODE[,CODE]
 *     // op: NAME                         in a campaign, the op that it is about
 *     // nothing else is wrong            if every other diagnostic would be false
 *     ...
 *     // claimed: CODE[,CODE]             above each op at which one is due
 */
#ifndef ORD_MUTATORS_CORE_CLAIM_H
#define ORD_MUTATORS_CORE_CLAIM_H

#include "support/buffer.h"

#define ORD_CLAIM_HEADER "// mutator: "
#define ORD_CLAIM_OP "// op: "
#define ORD_CLAIM_IS_EXACT "// nothing else is wrong"
#define ORD_CLAIM_MARK "claimed: "

typedef enum ord_claim_kind { ORD_CLAIM_UNKNOWN, ORD_CLAIM_VALID, ORD_CLAIM_BROKEN } ord_claim_kind;

typedef struct ord_claimed {
    const char *code;
    uint32_t line; /* 0 for anywhere. */
} ord_claimed;

typedef struct ord_claim {
    const char *mutator; /* NULL if the text has no header. */
    const char *op;      /* NULL if it names none. */
    ord_claim_kind kind;
    bool is_exact;
    ORD_VEC(ord_claimed) faults;
} ord_claim;

ord_claim ord_claim_read(ord_arena *arena, ord_source source);

/* Defuses every header in the text, whose bytes are about to be edited blindly or have been. */
void ord_claim_withdraw(char *text, size_t length);

#endif
