/* Threads: the iterations of a loop, each run in turn up to the op at which all meet. */
#include "run/state.h"

typedef struct instance {
    const ord_op *op;
    ord_store *store;
    struct instance *next;
} instance;

struct ord_team {
    ord_visit *leader;
    ord_visit *waiting, *last_waiting, *released;
    const ord_op *meeting;
    ord_met_fn *met;
    bool has_forked_all, has_one_ended, is_back_to_wait;
    instance *instances;
};

void ord_team_fork(ord_machine *m, const ord_region *region)
{
    ord_visit *leader = m->now.top;
    if (!leader->led) {
        leader->led = ord_machine_take(m, 1, sizeof *leader->led);
        leader->led->leader = leader;
    }
    m->now.transfer = (ord_transfer){ORD_GO_INTO_THREAD, .region = region};
}

bool ord_team_returned(ord_machine *m)
{
    ord_team *team = m->now.top->led;
    team->has_one_ended |= !team->is_back_to_wait;
    team->is_back_to_wait = false;
    if (team->has_one_ended && team->waiting) {
        m->now.run.op = team->meeting;
        ord_machine_trap(m, "threads", "all of them to wait here", "one that ends without");
    }
    return !team->has_forked_all;
}

static void disband(ord_machine *m, ord_team *team)
{
    for (instance *shared = team->instances, *next; shared; shared = next) {
        next = shared->next;
        ord_store_end(m, shared->store);
        ord_machine_give_back(m, shared);
    }
    team->leader->led = NULL;
    ord_machine_give_back(m, team);
}

static void hold_meeting(ord_machine *m, const ord_op *op, ord_met_fn *met, ord_visit *first)
{
    ord_visit *top = m->now.top;
    const ord_op *running = m->now.run.op;
    m->now.run.op = op;
    if (met)
        met(m, op, first);
    m->now.top = top;
    m->now.run.op = running;
}

void ord_team_go_on(ord_machine *m)
{
    ord_team *team = m->now.top->led;
    team->has_forked_all = true;
    if (!team->released && team->waiting) {
        hold_meeting(m, team->meeting, team->met, team->waiting);
        team->released = team->waiting;
        team->waiting = NULL;
    }
    if (!team->released) {
        disband(m, team);
        return;
    }
    m->now.transfer = (ord_transfer){ORD_GO_TO_VISIT, .visit = team->released};
    team->released = team->released->next_waiting;
}

void ord_team_meet(ord_machine *m, ord_met_fn *met)
{
    ord_visit *visit = m->now.top;
    ord_team *team = visit->team;
    visit->next_waiting = NULL;
    if (!team) {
        hold_meeting(m, visit->at, met, visit);
        return;
    }
    if (team->waiting && team->meeting != visit->at)
        ord_machine_trap(m, "threads", "all of them to wait here",
                         ORD_SAY(m, "one at another '%s'", team->meeting->name->text));
    *(team->waiting ? &team->last_waiting->next_waiting : &team->waiting) = visit;
    team->last_waiting = visit;
    team->meeting = visit->at;
    team->met = met;
    team->is_back_to_wait = true;
    m->now.transfer = (ord_transfer){ORD_GO_TO_VISIT, .visit = team->leader};
}

ord_store *ord_team_share(ord_machine *m, const ord_op *op, uint64_t size)
{
    ord_team *team = m->now.top->team;
    if (!team || team->leader->calls != m->now.top->calls)
        return NULL;
    size_t passed = 0;
    instance *shared = team->instances;
    for (; shared && shared->op != op; shared = shared->next)
        passed++;
    ord_machine_spend(m, passed / ORD_CELLS_PER_FUEL);
    if (!shared) {
        shared = ord_machine_take(m, 1, sizeof *shared);
        *shared = (instance){op, ord_store_create(m, size, op->results[0], NULL), team->instances};
        team->instances = shared;
    }
    if (shared->store->bytes.size != size)
        ord_machine_trap(m, "shared storage",
                         ORD_SAY(m, "%zu bytes, as it has one instance in its thread loop",
                                 shared->store->bytes.size),
                         ORD_SAY(m, "%zu", (size_t)size));
    return shared->store;
}
