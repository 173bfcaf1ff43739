/* The life of contexts, dialects, interfaces and modules, against a model that never frees. */
#include "core/mutate.h"
#include "definitions/draft.h"
#include "ir/walk.h"
#include "models/model.h"
#include "report/codes.h"
#include "system/fatal.h"

#include <stdlib.h>

enum { SLOTS = 3, NAMES = 2, MOST_OPS = 5, MOST_STEPS = 100 };

/* One attached model. Its user data is on the heap, so that ASan sees a call after `destruct`. */
typedef struct token {
    unsigned constructs, destructs, calls;
    bool should_live;
    struct token **user;
} token;

typedef struct definition {
    ord_dialect *handle;
    const ord_dialect_def *def; /* NULL where nothing is known of it. */
    size_t name;
    const ord_draft_mutator *fault;
    const void *last_context;
} definition;

typedef struct load {
    const definition *source;
    token *attached[MOST_OPS][2]; /* Effects, and the transform. */
} load;

typedef struct place {
    ord_context *context;
    size_t holders;
    load *loads[NAMES];
} place;

typedef struct held_module {
    ord_module *module;
    place *home;
    load *made_under;
    size_t name;
} held_module;

typedef struct world {
    ord_tape tape;
    ord_arena arena;
    ord_report *report;
    ord_model_tally *tally;
    place *places[SLOTS];
    definition *definitions[SLOTS];
    held_module modules[SLOTS];
    ORD_VEC(token *) tokens;
} world;

static const char *const names[NAMES] = {"a", "b"};

static size_t draw(world *w, size_t bound)
{
    return ord_tape_below(&w->tape, bound);
}

static const char *op_name(world *w, size_t name, size_t number)
{
    return ord_format(&w->arena, "%s.op%zu", names[name], number);
}

static size_t count_ops(const load *l)
{
    return l ? l->source->def->num_ops : 0;
}

/* ---- Interfaces ---- */

static void construct(void *user)
{
    (*(token **)user)->constructs++;
}

static void destruct(void *user)
{
    token *t = *(token **)user;
    t->destructs++;
    t->user = NULL;
    free(user);
}

static void get_effects(const ord_op *op, ord_effects *effects, void *user)
{
    (*(token **)user)->calls++;
    ord_effects_only_reads_handles(effects, ord_op_all_operands(op));
    ord_effects_produces_handles(effects, ord_op_all_results(op));
    ord_effects_only_reads_payload(effects);
}

static ord_applied apply(const ord_op *op, ord_builder *rewriter, ord_transform *transform,
                         void *user)
{
    (void)op;
    (void)rewriter;
    (void)transform;
    (void)user;
    ord_model_differs(NULL, "a transform was applied, with no script");
}

static void end_tokens(load *l)
{
    for (size_t i = 0; l && i < MOST_OPS; i++)
        for (size_t k = 0; k < 2; k++) {
            if (l->attached[i][k])
                l->attached[i][k]->should_live = false;
            l->attached[i][k] = NULL;
        }
}

static void attach(world *w)
{
    place *p = w->places[draw(w, SLOTS)];
    size_t name = draw(w, NAMES), number = draw(w, MOST_OPS), which = draw(w, 2);
    bool is_whole = draw(w, 8);
    token *t = ORD_NEW(&w->arena, token, 1), **user = p ? malloc(sizeof(token *)) : NULL;
    if (!user)
        return;
    *user = t;
    t->user = user;
    const char *op = op_name(w, name, number);
    ord_effects_model effects = {construct, destruct, is_whole ? get_effects : NULL, user};
    ord_transform_model transform = {construct, destruct, apply,
                                     is_whole ? ord_repeats_are_refused : NULL, user};
    ord_status status = which ? ord_context_attach_transform(p->context, op, &transform, w->report)
                              : ord_context_attach_effects(p->context, op, &effects, w->report);
    bool is_defined = number < count_ops(p->loads[name]);
    if (!is_defined || !is_whole) {
        ORD_MODEL_EXPECT(status == ORD_INVALID && !t->constructs && !t->destructs &&
                             ord_report_says(w->report,
                                             is_defined ? ORD_E_BAD_DEFINITION : ORD_E_BAD_CALL,
                                             is_defined ? "every method" : "before you attach"),
                         w->report, "a wrong attachment to '%s' was not refused", op);
        free(user);
        return;
    }
    ORD_MODEL_EXPECT(status == ORD_OK, w->report, "an attachment to '%s' was refused", op);
    token **slot = &p->loads[name]->attached[number][which];
    if (*slot)
        (*slot)->should_live = false;
    *slot = t;
    t->should_live = true;
    ORD_PUSH(&w->arena, w->tokens, t);
    w->tally->attachments++;
}

/* ---- Contexts and dialects ---- */

static void let_go(place *p)
{
    for (size_t i = 0; p && p->holders == 1 && i < NAMES; i++)
        end_tokens(p->loads[i]);
    if (p)
        p->holders--;
}

static void drop_context(world *w, size_t slot)
{
    ord_context_destroy(w->places[slot] ? w->places[slot]->context : NULL);
    let_go(w->places[slot]);
    w->places[slot] = NULL;
}

static place *new_place(world *w)
{
    place *p = ORD_NEW(&w->arena, place, 1);
    *p = (place){.context = ord_context_create(), .holders = 1};
    ORD_MODEL_EXPECT(p->context, NULL, "there is no context");
    return p;
}

static void renew_context(world *w)
{
    size_t slot = draw(w, SLOTS);
    drop_context(w, slot);
    if (draw(w, 4))
        w->places[slot] = new_place(w);
}

static void drop_definition(world *w, size_t slot)
{
    ord_dialect_destroy(w->definitions[slot] ? w->definitions[slot]->handle : NULL);
    w->definitions[slot] = NULL;
}

static ord_span print_irdl(world *w, const ord_dialect_def *def)
{
    ord_context *context = ord_context_create();
    ord_dialect *dialect = ord_dialect_create(def);
    ord_buffer text = {.arena = &w->arena};
    ORD_MODEL_EXPECT(context && dialect &&
                         ord_dialect_load(dialect, context, 0, w->report) == ORD_OK &&
                         ord_context_print_irdl(context, ORD_NAMES(def->name), ord_buffer_write,
                                                &text) == ORD_OK,
                     w->report, "a sound dialect does not print");
    ord_dialect_destroy(dialect);
    ord_context_destroy(context);
    return ord_buffer_span(&text);
}

static ord_dialect *read_irdl(world *w, const ord_context *context, ord_span text)
{
    ord_module *module;
    ord_dialect *dialect = NULL;
    if (ord_module_parse(context, (ord_source){text.text, text.length, 1}, w->report, &module) ==
        ORD_OK)
        ord_dialect_from_irdl(module, NULL, w->report, &dialect);
    ord_module_destroy(module);
    return dialect;
}

static void define(world *w)
{
    size_t slot = draw(w, SLOTS), way = draw(w, 8);
    drop_definition(w, slot);
    if (way == 7)
        return;
    definition *d = w->definitions[slot] = ORD_NEW(&w->arena, definition, 1);
    ord_random random = ord_tape_random(&w->tape);
    d->name = draw(w, NAMES);
    ord_draft *draft = ord_draft_dialect(&w->arena, &random, names[d->name],
                                         way % 2 ? ORD_DRAFT_PLAIN : ORD_DRAFT_RICH);
    d->def = &draft->def;
    if (way == 6) {
        d->fault = ord_draft_mutator_at(draw(w, ord_num_draft_mutators()));
        ord_break_draft(draft, d->fault);
    }
    ord_context *reader = way == 4 || way == 5 ? ord_context_create() : NULL;
    d->handle = reader ? read_irdl(w, reader, print_irdl(w, d->def)) : ord_dialect_create(d->def);
    ord_context_destroy(reader);
    ORD_MODEL_EXPECT(d->handle, w->report, "printed IRDL does not read back");
}

static void load_dialect(world *w)
{
    definition *d = w->definitions[draw(w, SLOTS)];
    place *p = w->places[draw(w, SLOTS)];
    bool reloads = draw(w, 2);
    if (!d || !p)
        return;
    load **slot = &p->loads[d->name];
    bool is_elsewhere = d->last_context && d->last_context != p;
    bool is_here = !is_elsewhere && *slot && (*slot)->source == d;
    ord_status status =
        ord_dialect_load(d->handle, p->context, reloads ? ORD_RELOAD : 0, w->report);
    bool is_in_the_way = !reloads && (is_elsewhere || (*slot && !is_here));
    if (is_in_the_way || d->fault) {
        const char *words = is_in_the_way ? "ORD_RELOAD" : d->fault->words;
        ORD_MODEL_EXPECT(status == ORD_INVALID &&
                             ord_report_says(w->report,
                                             is_in_the_way ? ORD_E_ALREADY_LOADED : d->fault->code,
                                             words),
                         w->report, "a load was not refused with \"%s\"", words);
        w->tally->refused_loads++;
        return;
    }
    ORD_MODEL_EXPECT(status == ORD_OK, w->report, "a sound load was refused");
    if (is_here && !reloads)
        return;
    w->tally->loads++;
    w->tally->reloads += *slot != NULL;
    end_tokens(*slot);
    *slot = ORD_NEW(&w->arena, load, 1);
    (*slot)->source = d;
    d->last_context = p;
}

/* ---- Modules ---- */

static void drop_module(world *w, size_t slot)
{
    ord_module_destroy(w->modules[slot].module);
    let_go(w->modules[slot].home);
    w->modules[slot] = (held_module){0};
}

static ord_module *generate(world *w, const ord_context *context, size_t name)
{
    ord_buffer text = {.arena = &w->arena};
    ord_request request = {
        .context = context, .random = ord_tape_random(&w->tape), .subject = {&names[name], 1}};
    ord_module *module = NULL;
    if (ord_generate(&request, &text) == ORD_MUTANT_MADE)
        ORD_MODEL_EXPECT(ord_module_parse(context, (ord_source){text.items, text.count, 1},
                                          w->report, &module) == ORD_OK,
                         w->report, "a generated module does not parse:\n%s",
                         ord_buffer_text(&text));
    return module;
}

static void renew_module(world *w)
{
    size_t slot = draw(w, SLOTS), name = draw(w, NAMES);
    place *p = w->places[draw(w, SLOTS)];
    drop_module(w, slot);
    ord_module *module = p && p->loads[name] ? generate(w, p->context, name) : NULL;
    if (!module)
        return;
    w->modules[slot] = (held_module){module, p, p->loads[name], name};
    p->holders++;
}

static void count_effect(void *user, const ord_effect *effect)
{
    (void)effect;
    ++*(size_t *)user;
}

/* The op's models in the load that it was made under; NULL for an op of another dialect. */
static token **tokens_of(const held_module *held, const ord_op *op)
{
    const char *name = ord_op_name(op);
    return name[0] == names[held->name][0] && name[1] == '.'
               ? held->made_under->attached[name[4] - '0']
               : NULL;
}

static void verify(world *w)
{
    const held_module *held = &w->modules[draw(w, SLOTS)];
    if (!held->module)
        return;
    size_t faults = 0;
    ORD_EACH_NESTED (op, held->module->root) {
        token **tokens = tokens_of(held, op);
        if (!tokens)
            continue;
        size_t effects = 0;
        unsigned calls = tokens[0] ? tokens[0]->calls : 0;
        bool has_effects = ord_op_effects(op, count_effect, &effects);
        ORD_MODEL_EXPECT(tokens[0] ? has_effects && effects && tokens[0]->calls == calls + 1
                                   : !has_effects,
                         NULL, "'%s' has another interface than the one attached", ord_op_name(op));
        /* A transform op needs effects, until a reload takes both away. */
        faults += tokens[1] && !tokens[0];
    }
    ord_status status = ord_module_verify(held->module, 0, w->report);
    ORD_MODEL_EXPECT(status == (faults ? ORD_INVALID : ORD_OK) &&
                         ord_report_num_diagnostics(w->report) == faults,
                     w->report, "a module has not the %zu faults that are due", faults);
    w->tally->verdicts++;
    w->tally->refused_modules += faults > 0;
}

static void build(world *w)
{
    const held_module *held = &w->modules[draw(w, SLOTS)];
    ord_random random = ord_tape_random(&w->tape);
    const ord_op *chosen = NULL;
    size_t seen = 0;
    if (!held->module)
        return;
    bool is_current = held->home->loads[held->name] == held->made_under;
    ORD_EACH_NESTED (op, held->module->root)
        if (op->info && op != held->module->root && (is_current || !tokens_of(held, op)) &&
            ord_random_keeps(&random, &seen))
            chosen = op;
    if (chosen)
        ord_model_rebuild(held->module, chosen, &random, w->tally);
}

/* Nothing is known of what mutated IRDL defines, but it must be refused or work. */
static void load_damaged_irdl(world *w)
{
    ord_random random = ord_tape_random(&w->tape);
    ord_context *context = ord_context_create();
    ord_span text =
        print_irdl(w, &ord_draft_dialect(&w->arena, &random, names[0], ORD_DRAFT_PLAIN)->def);
    ord_buffer damaged = {.arena = &w->arena};
    ord_request request = {.context = context, .parent = text, .random = random};
    if ((draw(w, 4) ? ord_mutate : ord_mutate_text)(&request, &damaged) == ORD_MUTANT_MADE) {
        ord_dialect *dialect = read_irdl(w, context, ord_buffer_span(&damaged));
        bool is_loaded = dialect && ord_dialect_load(dialect, context, 0, w->report) == ORD_OK;
        ORD_MODEL_EXPECT(is_loaded == !ord_report_num_diagnostics(w->report), w->report,
                         "a refusal gave no reason");
        ord_dialect_destroy(dialect);
        ord_module *module = is_loaded ? generate(w, context, 0) : NULL;
        ORD_MODEL_EXPECT(!module || ord_module_verify(module, 0, w->report) == ORD_OK, w->report,
                         "a generated module is invalid under:\n%s", ord_buffer_text(&damaged));
        ord_module_destroy(module);
    }
    ord_context_destroy(context);
}

/* ---- After every step ---- */

static void compare_place(world *w, const place *p)
{
    for (size_t name = 0; name < NAMES; name++) {
        const load *l = p->loads[name];
        for (size_t i = 0; i < MOST_OPS; i++) {
            const char *op = op_name(w, name, i);
            ORD_MODEL_EXPECT(!ord_context_find(p->context, ord_span_of(op)) == (i >= count_ops(l)),
                             NULL, "whether '%s' is defined", op);
        }
        size_t terms = 0;
        for (size_t i = 0; i < p->context->terms.count; i++)
            terms += ord_span_is(
                ord_dialect_part(ord_span_of(p->context->terms.items[i]->def.name)), names[name]);
        const ord_dialect_info *info = ord_context_dialect(p->context, ord_span_of(names[name]));
        ORD_MODEL_EXPECT(l ? info &&
                                 terms == l->source->def->num_types + l->source->def->num_attributes
                           : !info && !terms,
                         NULL, "the types and attributes of '%s'", names[name]);
    }
}

static void compare(world *w)
{
    for (size_t i = 0; i < SLOTS; i++)
        if (w->places[i])
            compare_place(w, w->places[i]);
    for (size_t i = 0; i < w->tokens.count; i++) {
        const token *t = w->tokens.items[i];
        ORD_MODEL_EXPECT(t->constructs == 1 && t->destructs == !t->should_live, NULL,
                         "a model that is %s has had %u constructs and %u destructs",
                         t->should_live ? "attached" : "gone", t->constructs, t->destructs);
    }
    ord_report_clear(w->report);
}

void ord_model_lifecycle(const uint8_t *data, size_t size, ord_model_tally *tally)
{
    static void (*const steps[])(world *) = {
        define, define, define, load_dialect, load_dialect,  load_dialect,     load_dialect,
        attach, attach, attach, renew_module, renew_module,  renew_module,     verify,
        verify, verify, build,  build,        renew_context, load_damaged_irdl};
    world w = {{data, size}, ord_fatal_arena(), ord_fatal_report(), .tally = tally};
    for (size_t i = 0; i < SLOTS - 1; i++)
        w.places[i] = new_place(&w);
    for (size_t i = 0; i < MOST_STEPS && w.tape.size; i++) {
        steps[draw(&w, ORD_COUNT(steps))](&w);
        compare(&w);
    }
    for (size_t i = 0; i < SLOTS; i++) {
        drop_context(&w, i);
        drop_definition(&w, i);
        drop_module(&w, i);
    }
    compare(&w);
    ord_report_destroy(w.report);
    ord_arena_release(&w.arena);
}
