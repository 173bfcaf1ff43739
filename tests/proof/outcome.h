/* What a verifier says of one input, and the totals over many. */
#ifndef TESTS_PROOF_OUTCOME_H
#define TESTS_PROOF_OUTCOME_H

#include <ordeal/define.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* Each op and block has a line to itself. A diagnostic has a code, and for a use the line of the
 * definition as its cause. A skip has a check and its cause. A run has only a check. */
typedef struct remark {
    const char *name;
    int line;
    const char *cause;
    int cause_line;
} remark;

typedef enum list_kind { DIAGNOSTICS, SKIPS, RUNS, NUM_LISTS } list_kind;
enum { MOST_REMARKS = 64 };

typedef struct outcome {
    bool is_accepted;
    int counts[NUM_LISTS];
    remark lists[NUM_LISTS][MOST_REMARKS];
} outcome;

void outcome_clear(outcome *o);
void outcome_add(outcome *o, list_kind list, remark added);
/* Borrows the report's strings. */
void outcome_read(outcome *o, ord_status status, const ord_report *report);

typedef struct tally {
    uint64_t inputs;
    uint64_t refused; /* By the parser, or at registration. */
    uint64_t verified, valid, diagnostics, skips;
    uint64_t assignments; /* Of pass and fail, that the verifications of trait graphs stand for. */
    bool is_quiet;
} tally;

/* Counts the outcome if both are the same; otherwise prints them, unless the tally is quiet. */
bool outcomes_agree(tally *t, const outcome *wanted, const outcome *actual);

/* Ends the program if the proof itself cannot go on. */
_Noreturn void give_up(const char *wanted);

static inline void require(bool is_met, const char *wanted)
{
    if (!is_met)
        give_up(wanted);
}

#endif
