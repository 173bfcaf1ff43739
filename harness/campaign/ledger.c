/* The ledger's hash table, and its list of findings. */
#include "campaign/ledger.h"

ord_ledger_row *ord_ledger_row_of(ord_ledger *ledger, const ord_verdict *verdict)
{
    enum { MOST_PROBES = 256 };
    uint64_t id = ord_verdict_id(verdict) | 1;
    for (uint64_t i = 0; i < MOST_PROBES; i++) {
        ord_ledger_row *row = &ledger->rows[((id >> 1) + i) % ORD_LEDGER_ROWS];
        uint64_t found = 0;
        if (atomic_compare_exchange_strong(&row->id, &found, id) || found == id)
            return row;
    }
    return &ledger->spare;
}

bool ord_ledger_sight(ord_ledger *ledger, const ord_verdict *seen)
{
    ord_ledger_row *row = ord_ledger_row_of(ledger, seen);
    unsigned sightings = ++row->sightings;
    if (row->is_taken || sightings < row->next_try)
        return false;
    row->next_try = sightings + sightings / 2;
    return true;
}

void ord_ledger_add(ord_ledger *ledger, const ord_finding *finding)
{
    size_t at = ledger->num_findings++;
    ledger->of_kind[finding->verdict.kind]++;
    if (at >= ORD_MOST_FINDINGS)
        return;
    ledger->findings[at].finding = *finding;
    ledger->findings[at].is_ready = true;
}
