/* Deciding which texts are worth an attempt, and in what order. */
#include "reduce/search.h"
#include "ir/ir.h"
#include "report/report.h"

enum {
    NOT_WORTH_HALVING = 4,
    FEW_SITES = 8,
    VERY_MANY_SITES = 128,
};

static size_t count_lines(ord_span text)
{
    size_t lines = text.length > 0;
    for (size_t i = 0; i + 1 < text.length; i++)
        lines += text.text[i] == '\n';
    return lines;
}

static ord_module *parse(const ord_search *search, ord_span text, ord_report *report)
{
    ord_module *module;
    ord_source source = {text.text, text.length, 1};
    if (ord_module_parse(search->reduction->context, source, report, &module) == ORD_NO_MEMORY)
        ord_arena_raise(&report->arena, ORD_NO_MEMORY);
    if (module)
        module->arena.escape = search->lasting.escape;
    return module;
}

ord_module *ord_search_parse(const ord_search *search, ord_span text)
{
    ord_report report = {.arena = ord_search_arena(search)};
    ord_module *module = parse(search, text, &report);
    ord_arena_release(&report.arena);
    return module;
}

/* Adds the text's faults to `counts`. True if some code is then more common than in the input. */
static bool count_faults(ord_search *search, ord_span text, ord_map *counts)
{
    if (!search->reduction->adds_no_fault || !search->reduction->context)
        return false;
    ord_report report = {.arena = ord_search_arena(search)};
    ord_module *module = parse(search, text, &report);
    if (module && ord_module_verify(module, 0, &report) == ORD_NO_MEMORY)
        ord_arena_raise(&report.arena, ORD_NO_MEMORY);
    bool has_more = false;
    for (size_t i = 0; i < report.entries.diagnostics.count; i++) {
        ord_span code = ord_span_of(report.entries.diagnostics.items[i].code);
        void **slot = ord_map_at(counts, code);
        size_t *count = *slot = *slot ? *slot : ORD_NEW(counts->arena, size_t, 1);
        const size_t *allowed = ord_map_get(&search->faults, code);
        ++*count;
        has_more |= !allowed || *count > *allowed;
    }
    ord_module_destroy(module);
    ord_arena_release(&report.arena);
    return has_more;
}

static bool adds_fault(ord_search *search, ord_span text)
{
    ord_arena scratch = ord_search_arena(search);
    bool adds = count_faults(search, text, &(ord_map){.arena = &scratch, .copy_keys = true});
    ord_arena_release(&scratch);
    return adds;
}

static bool is_new(ord_search *search, ord_span text)
{
    uint64_t key[] = {ord_hash(text.text, text.length, 0), text.length};
    void **slot = ord_map_at(&search->asked, (ord_span){(const char *)key, sizeof key});
    bool was_free = !*slot;
    *slot = search;
    return was_free;
}

static void set_best(ord_search *search, ord_span text)
{
    search->best.count = 0;
    ord_buffer_add(&search->best, text.text, text.length);
    ord_buffer_text(&search->best);
    search->best_lines = count_lines(text);
}

void ord_search_start(ord_search *search, const ord_reduction *reduction, ord_escape escape,
                      ord_span input)
{
    *search = (ord_search){.reduction = reduction, .lasting = {.escape = escape}};
    search->best.arena = &search->lasting;
    search->asked = search->faults = (ord_map){.arena = &search->lasting, .copy_keys = true};
    set_best(search, input);
    count_faults(search, input, &search->faults);
}

static bool ask(ord_search *search, ord_span text)
{
    if (search->is_stopped || !is_new(search, text) || adds_fault(search, text))
        return false;
    ord_tried answer = search->reduction->attempt(search->reduction->user, text);
    search->is_stopped = answer == ORD_STOP_REDUCING;
    if (answer != ORD_STILL_FAILS)
        return false;
    set_best(search, text);
    search->num_kept++;
    return true;
}

ord_offered ord_search_offer(ord_search *search, ord_span text)
{
    size_t lines = count_lines(text);
    if (lines != search->best_lines ? lines > search->best_lines
                                    : text.length >= search->best.count)
        return ORD_NOT_SMALLER;
    return ask(search, text) ? ORD_KEPT : ORD_REFUSED;
}

/* The one attempt on a text that is no smaller. */
void ord_search_end_last_line(ord_search *search)
{
    ord_span best = ord_search_best(search);
    if (!best.length || best.text[best.length - 1] == '\n')
        return;
    ord_buffer ended = {.arena = &search->lasting};
    ord_buffer_add(&ended, best.text, best.length);
    ord_buffer_char(&ended, '\n');
    ask(search, ord_buffer_span(&ended));
}

typedef struct pass {
    ord_search *search;
    ord_cut_fn *make;
    const void *cut;
    size_t grain;
} pass;

/* False if parts of the range are still worth trying. */
static bool settle(const pass *p, size_t first, size_t end)
{
    ord_sites sites = {.first = first, .end = end};
    size_t num_kept = p->search->num_kept;
    if (!p->search->is_stopped)
        p->make(p->search, p->cut, &sites);
    return p->search->num_kept > num_kept || !ord_sites_any_taken(&sites);
}

/* Later sites go first: that frees what they used, and leaves earlier sites their numbers. */
static void try_each(const pass *p, size_t first, size_t end)
{
    for (; end > first; end--)
        settle(p, end - 1, end);
}

static void try_halves(const pass *p, size_t first, size_t end)
{
    if (settle(p, first, end) || end - first <= p->grain)
        return;
    if (end - first <= NOT_WORTH_HALVING) {
        try_each(p, first, end);
        return;
    }
    size_t middle = first + (end - first) / 2;
    try_halves(p, middle, end);
    try_halves(p, first, middle);
}

bool ord_search_run(ord_search *search, ord_cut_fn *make, const void *cut, ord_pace pace)
{
    ord_sites all = {0};
    size_t num_kept = search->num_kept;
    if (!search->is_stopped)
        make(search, cut, &all);
    pass p = {search, make, cut, pace == ORD_ROUGHLY ? 1 + all.count / VERY_MANY_SITES : 1};
    if (all.count && (pace == ORD_BY_HALVES || pace == ORD_ROUGHLY))
        try_halves(&p, 0, all.count);
    else if (all.count <= (pace == ORD_IF_FEW ? FEW_SITES : VERY_MANY_SITES))
        try_each(&p, 0, all.count);
    return search->num_kept > num_kept;
}
