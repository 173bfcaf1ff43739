/* What all the processes of a campaign know of its failures. It lies in shared memory and takes no
 * lock, as any of them may be killed at any time. */
#ifndef ORD_HARNESS_CAMPAIGN_LEDGER_H
#define ORD_HARNESS_CAMPAIGN_LEDGER_H

#include "oracles/verdict.h"

#include <stdatomic.h>

enum { ORD_LEDGER_ROWS = 1 << 16, ORD_MOST_FINDINGS = 4096 };

typedef struct ord_finding {
    char id[40];
    ord_verdict verdict;
    char op[80];    /* Empty if unknown. */
    double seconds; /* Into the campaign, when the supervisor learned of it. */
} ord_finding;

/* One for each signature. */
typedef struct ord_ledger_row {
    _Atomic uint64_t id;
    atomic_bool is_taken; /* It is a finding, or a process is making it one. */
    atomic_uint sightings, next_try;
} ord_ledger_row;

typedef struct ord_ledger {
    ord_ledger_row rows[ORD_LEDGER_ROWS], spare;
    atomic_size_t num_findings, unconfirmed;
    atomic_size_t of_kind[ORD_NUM_FINDING_KINDS]; /* Less those that the user has accepted. */
    struct {
        atomic_bool is_ready;
        ord_finding finding;
    } findings[ORD_MOST_FINDINGS];
} ord_ledger;

/* Once the ledger is full, new signatures share a row. */
ord_ledger_row *ord_ledger_row_of(ord_ledger *ledger, const ord_verdict *verdict);

/* Counts a sighting, and says whether it is worth running alone. A failure that has come to nothing
 * new is tried ever more seldom. */
bool ord_ledger_sight(ord_ledger *ledger, const ord_verdict *seen);

void ord_ledger_add(ord_ledger *ledger, const ord_finding *finding);

#endif
