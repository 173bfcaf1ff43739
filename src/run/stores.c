/* The memory of a run: its cap, and storages whose bytes know whether they were written. */
#include "report/codes.h"
#include "run/state.h"

#include <stdlib.h>

typedef struct ord_taken {
    struct ord_taken *previous, *next;
    uint64_t size;
} ord_taken;

/* Roughly what malloc and the table of storages add. */
enum { OVERHEAD = sizeof(ord_taken) + 32 };

/* A handle is a serial number above the place in the table, so a stale one finds nothing. */
enum { SLOT_BITS = 26 };

_Noreturn static void run_out(ord_machine *m, uint64_t size)
{
    ord_machine_stop(m, ORD_OUT_OF_MEMORY, ORD_E_MEMORY_CAP, "memory",
                     ORD_SAY(m, "at most %" PRIu64 " bytes in use", m->now.options.memory),
                     size < ORD_HUGE_BYTES
                         ? ORD_SAY(m, "a need for %" PRIu64, m->now.memory_used + size)
                         : "a need for 2^48 or more");
}

void *ord_machine_take(ord_machine *m, uint64_t count, size_t size)
{
    ord_running *now = &m->now;
    uint64_t bytes = count < ORD_HUGE_BYTES / size ? count * size : ORD_HUGE_BYTES;
    if (bytes == ORD_HUGE_BYTES || bytes + OVERHEAD > now->options.memory - now->memory_used)
        run_out(m, bytes + OVERHEAD);
    ord_machine_spend(m, bytes / (ORD_CELLS_PER_FUEL * sizeof(ord_cell)));
    ord_taken *taken = calloc(1, sizeof *taken + bytes);
    if (!taken)
        ord_arena_raise(&m->scratch, ORD_NO_MEMORY);
    *taken = (ord_taken){.next = now->taken, .size = bytes + OVERHEAD};
    if (taken->next)
        taken->next->previous = taken;
    now->taken = taken;
    now->memory_used += taken->size;
    return taken + 1;
}

void ord_machine_give_back(ord_machine *m, void *memory)
{
    ord_taken *taken = (ord_taken *)memory - 1;
    *(taken->previous ? &taken->previous->next : &m->now.taken) = taken->next;
    if (taken->next)
        taken->next->previous = taken->previous;
    m->now.memory_used -= taken->size;
    free(taken);
}

void ord_machine_give_all_back(ord_machine *m)
{
    for (ord_taken *taken = m->now.taken, *next; taken; taken = next) {
        next = taken->next;
        free(taken);
    }
    m->now.taken = NULL;
}

ord_bytes ord_bytes_create(ord_arena *arena, size_t size)
{
    uint8_t *both = ord_arena_alloc(arena, size, 2);
    return (ord_bytes){both, both + size, size};
}

ord_bytes ord_bytes_copy(ord_arena *arena, ord_bytes bytes)
{
    return (ord_bytes){ord_arena_copy(arena, bytes.values, bytes.size, 1),
                       ord_arena_copy(arena, bytes.states, bytes.size, 1), bytes.size};
}

ord_cell ord_bytes_get(ord_bytes bytes, size_t at, ord_numeric numeric)
{
    uint64_t bits = 0;
    for (size_t i = ord_numeric_bytes(numeric); i-- > 0;) {
        if (bytes.states[at + i] != ORD_WRITTEN)
            return (ord_cell){.is_poison = true};
        bits = bits << 8 | bytes.values[at + i];
    }
    return (ord_cell){.bits = bits & ord_bits_mask(numeric.width)};
}

void ord_bytes_set(ord_bytes bytes, size_t at, ord_numeric numeric, ord_cell cell)
{
    uint64_t bits = cell.is_poison ? 0 : cell.bits & ord_bits_mask(numeric.width);
    for (size_t i = 0; i < ord_numeric_bytes(numeric); i++) {
        bytes.values[at + i] = (uint8_t)(bits >> 8 * i);
        bytes.states[at + i] = cell.is_poison ? ORD_POISONED : ORD_WRITTEN;
    }
}

bool ord_bytes_hold(ord_bytes bytes, size_t at, ord_numeric numeric, ord_cell cell)
{
    uint8_t values[sizeof cell.bits], states[sizeof cell.bits];
    size_t size = ord_numeric_bytes(numeric);
    ord_bytes_set((ord_bytes){values, states, size}, 0, numeric, cell);
    return memcmp(values, bytes.values + at, size) == 0 &&
           memcmp(states, bytes.states + at, size) == 0;
}

ord_bytes ord_bytes_of(ord_arena *arena, ord_numeric numeric, ord_cells numbers)
{
    size_t each = ord_numeric_bytes(numeric);
    ord_bytes bytes = ord_bytes_create(arena, numbers.count * each);
    for (size_t i = 0; i < numbers.count; i++)
        ord_bytes_set(bytes, i * each, numeric, numbers.items[i]);
    return bytes;
}

ord_store *ord_store_create(ord_machine *m, uint64_t size, const ord_value *origin,
                            ord_store **ending)
{
    ord_running *now = &m->now;
    if (!now->first_free) {
        if (now->slots.count >> SLOT_BITS)
            run_out(m, ORD_HUGE_BYTES);
        ORD_PUSH(&m->scratch, now->slots, (ord_store_slot){0});
        now->first_free = now->slots.count;
    }
    ord_store *store = ord_machine_take(m, sizeof *store + 2 * ORD_MIN(size, ORD_HUGE_BYTES), 1);
    size_t slot = now->first_free - 1;
    now->first_free = now->slots.items[slot].next_free;
    now->slots.items[slot].store = store;
    uint8_t *values = (uint8_t *)(store + 1);
    store->bytes = (ord_bytes){values, values + size, size};
    store->origin = origin;
    store->serial = ++now->num_stores;
    store->handle = store->serial << SLOT_BITS | slot;
    if (ending) {
        store->next_to_end = *ending;
        *ending = store;
    }
    return store;
}

void ord_store_end(ord_machine *m, ord_store *store)
{
    size_t slot = store->handle & ord_bits_mask(SLOT_BITS);
    m->now.slots.items[slot] = (ord_store_slot){.next_free = m->now.first_free};
    m->now.first_free = slot + 1;
    ord_machine_give_back(m, store);
}

void ord_stores_end(ord_machine *m, ord_store **ending)
{
    for (ord_store *store = *ending, *next; store; store = next) {
        next = store->next_to_end;
        ord_store_end(m, store);
    }
    *ending = NULL;
}

ord_store *ord_store_find(const ord_machine *m, ord_cell handle)
{
    size_t slot = handle.bits & ord_bits_mask(SLOT_BITS);
    ord_store *store = slot < m->now.slots.count ? m->now.slots.items[slot].store : NULL;
    return store && !handle.is_poison && store->handle == handle.bits ? store : NULL;
}

ord_store *ord_store_live(ord_machine *m, ord_cell handle)
{
    if (handle.is_poison)
        ord_machine_trap_poison(m, "storage", handle);
    ord_store *store = ord_store_find(m, handle);
    if (!store)
        ord_machine_trap(m, "storage", "one that is live", "one that was freed or has ended");
    return store;
}

const ord_store *ord_machine_store_of(ord_machine *machine, const ord_value *value)
{
    const ord_form *form = ord_form_at(machine, value);
    return form && ord_form_is_memory(form)
               ? ord_store_find(machine, ord_machine_cells(machine, value).items[0])
               : NULL;
}

const ord_store *ord_machine_next_store(const ord_machine *machine, size_t *cursor)
{
    const ord_store *store = NULL;
    while (!store && *cursor < machine->now.slots.count)
        store = machine->now.slots.items[(*cursor)++].store;
    return store;
}

void ord_check_index(ord_machine *m, size_t axis, int64_t index, int64_t extent)
{
    if (index < 0 || index >= extent)
        ord_machine_trap(m, ORD_SAY(m, "index #%zu", axis),
                         ORD_SAY(m, "one inside the extent %" PRId64, extent),
                         index == INT64_MIN ? "one far outside" : ORD_SAY(m, "%" PRId64, index));
}

void ord_store_check(ord_machine *m, const ord_store *store, int64_t at, size_t size)
{
    if (at < 0 || (uint64_t)at + size > store->bytes.size)
        ord_machine_trap(m, "address", ORD_SAY(m, "one inside %zu bytes", store->bytes.size),
                         at == INT64_MIN ? "one that overflows"
                                         : ORD_SAY(m, "%zu bytes at %" PRId64, size, at));
}

void ord_store_check_writable(ord_machine *m, const ord_store *store)
{
    if (store->is_constant)
        ord_machine_trap(m, "storage", "one that may be written", "a constant global");
}

void ord_store_read(ord_machine *m, const ord_store *store, int64_t at, ord_numeric numeric,
                    ord_cells into)
{
    size_t each = ord_numeric_bytes(numeric);
    ord_store_check(m, store, at, each * into.count);
    const uint8_t *unwritten = memchr(store->bytes.states + at, ORD_UNWRITTEN, each * into.count);
    if (unwritten)
        ord_machine_trap(m, ORD_SAY(m, "byte %td", unwritten - store->bytes.states),
                         "one that was written", "an uninitialised one");
    const ord_machine_options *options = &m->now.options;
    for (size_t i = 0; i < into.count; i++) {
        ord_cell_place place = {store, .at = (size_t)at + i * each, numeric};
        into.items[i] = ord_bytes_get(store->bytes, place.at, numeric);
        if (options->on_read)
            options->on_read(options->user, m->now.run.op, place, into.items[i]);
    }
}

void ord_store_write(ord_machine *m, ord_store *store, int64_t at, ord_numeric numeric,
                     ord_cells from)
{
    size_t each = ord_numeric_bytes(numeric);
    ord_store_check(m, store, at, each * from.count);
    ord_store_check_writable(m, store);
    for (size_t i = 0; i < from.count; i++) {
        ord_cell cell = from.items[i];
        cell.is_poison |= m->now.options.makes_no_choice && ord_float_is_nan(numeric, cell.bits);
        ord_cell_place place = {store, .at = (size_t)at + i * each, numeric};
        if (m->now.top->probe)
            ord_probe_write(m, place, cell);
        ord_bytes_set(store->bytes, place.at, numeric, cell);
    }
}
