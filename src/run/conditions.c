/* Conditions, which do nothing unless a run tests them. A probe is the test of one pair: it calls
 * `verify` and then `assume`, and holds both to their contract. */
#include "report/codes.h"
#include "run/claims.h"
#include "transform/script.h"

static void keep_miss(ord_machine *m, const ord_op *op, ord_miss miss)
{
    ord_execution *run = &m->now.run;
    miss.op = op;
    if (!run->misses++)
        run->first_miss = miss;
    run->firm_misses += !miss.actual.is_poison && !ord_op_is(op, ORD_SPEC_ASSUME_STREAM);
}

struct ord_pair_probe {
    const ord_op *op;
    const ord_visit *caller;
    ord_pair_probe *outer;
    uint64_t num_older_stores;
    ord_cell verdict;
    const ord_form *form; /* Of that. */
    bool assumes;
};

/* No run calls `assume`, so the conditions inside it are never reached. */
static bool tests_conditions(const ord_machine *m)
{
    const ord_pair_probe *probe = m->now.top->probe;
    return m->now.options.conditions && !(probe && probe->assumes);
}

typedef struct condition_rule {
    ord_claim_test *test;
} condition_rule;

static void test_claim(ord_machine *m, const ord_op *op, const void *data)
{
    const condition_rule *rule = data;
    ord_miss miss = {0};
    if (tests_conditions(m) && !rule->test(m, op, &miss))
        keep_miss(m, op, miss);
}

/* ---- Pairs ---- */

static void call_half(ord_machine *m, const ord_op *op, const char *half)
{
    const ord_op *function = ord_find_symbol(&m->symbols, op, ord_op_peek_attr(op, half));
    if (!function)
        ord_machine_refuse(m, half, "a known function", "another");
    ord_machine_call(m, function, ord_uses_from(op, 0));
}

static void start_probe(ord_machine *m, const ord_op *op, const void *data)
{
    (void)data;
    if (!tests_conditions(m))
        return;
    ord_visit *top = m->now.top;
    ord_pair_probe *probe = ord_machine_take(m, 1, sizeof *probe);
    *probe = (ord_pair_probe){op, top, top->probe, .num_older_stores = m->now.num_stores};
    top->probe = probe;
    call_half(m, op, "verify");
}

bool ord_probe_takes_results(ord_machine *m, ord_values results)
{
    ord_pair_probe *probe = m->now.top->probe;
    if (probe->caller != m->now.top->outer)
        return false;
    if (probe->assumes)
        return true;
    if (results.count != 1 || ord_form_at(m, results.items[0])->kind != ORD_FORM_NUMBERS)
        ord_machine_refuse(m, "results", "one integer", "others");
    probe->form = ord_form_at(m, results.items[0]);
    probe->verdict = ord_machine_cells(m, results.items[0]).items[0];
    return true;
}

static bool is_verified(const ord_pair_probe *probe)
{
    return !probe->verdict.is_poison && !probe->verdict.bits;
}

static void continue_probe(ord_machine *m, const ord_op *op, const ord_region *ended,
                           ord_values yielded, const void *data)
{
    (void)ended;
    (void)yielded;
    (void)data;
    ord_pair_probe *probe = m->now.top->probe;
    if (!probe->assumes && !is_verified(probe))
        keep_miss(m, op,
                  (ord_miss){.subject = "result of verify",
                             .form = probe->form,
                             .actual = probe->verdict});
    if (!probe->assumes &&
        (is_verified(probe) || m->now.options.conditions == ORD_ALWAYS_ASSUMES)) {
        probe->assumes = true;
        call_half(m, op, "assume");
        return;
    }
    m->now.top->probe = probe->outer;
    ord_machine_give_back(m, probe);
}

_Noreturn static void break_contract(ord_machine *m, const char *actual)
{
    bool assumes = m->now.top->probe->assumes;
    ord_machine_stop(m, ORD_TRAPPED, ORD_E_BROKEN_CONTRACT, assumes ? "in assume" : "in verify",
                     assumes ? "no change, as verify returned 0" : "no effect", actual);
}

static bool is_visible(const ord_machine *m, const ord_store *store)
{
    return store->global || store->serial <= m->now.top->probe->num_older_stores;
}

void ord_probe_write(ord_machine *m, ord_cell_place place, ord_cell cell)
{
    const ord_pair_probe *probe = m->now.top->probe;
    const ord_machine_options *options = &m->now.options;
    if (!is_visible(m, place.store))
        return;
    if (!probe->assumes ||
        (is_verified(probe) && !ord_bytes_hold(place.store->bytes, place.at, place.numeric, cell)))
        break_contract(m, probe->assumes ? "a store that changes memory" : "a store that shows");
    if (options->on_claim)
        options->on_claim(options->user, probe->op, place, cell);
}

void ord_probe_free(ord_machine *m, const ord_store *store)
{
    if (is_visible(m, store))
        break_contract(m, "the end of a storage that it did not make");
}

void ord_probe_effect(ord_machine *m)
{
    break_contract(m, "a read, a write or a yield point");
}

// clang-format off
#define CONDITION(name, function) {name, {test_claim, NULL, &(const condition_rule){function}}}
// clang-format on

const ord_evaluator_row ord_condition_evaluators[] = {
    CONDITION(ORD_SPEC_ASSUME_VALUE, ord_value_is_as_claimed),
    CONDITION(ORD_SPEC_ASSUME_MEMORY, ord_memory_is_as_claimed),
    CONDITION(ORD_SPEC_ASSUME_UNMODIFIED, ord_global_is_as_claimed),
    CONDITION(ORD_SPEC_ASSUME_STREAM, ord_stream_is_as_claimed),
    {ORD_SPEC_ASSUME_PAIR, {start_probe, continue_probe, NULL}},
    {.op = NULL},
};
