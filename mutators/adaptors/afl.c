/* The AFL++ custom mutator library. It trims op by op, since trimming bytes would wreck the IR. */
#include "adaptors/adaptor.h"
#include "report/report.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

/* Each step costs a run, and most are undone. The drill takes smaller modules apart for less. */
enum { TRIM_STEPS = 24, SMALLEST_TRIMMED = 8 << 10 };
/* A small module has few distinct mutants. AFL++'s own count, made for bytes, is in the thousands,
 * and leaves most of the queue waiting. */
enum { MUTANTS_A_TURN = 64 };

typedef struct state {
    ord_adaptor *adaptor;
    ord_random random;
    char name[64];
    char *best; /* What trimming has reached; it never grows. */
    size_t best_size, step;
    int32_t steps_taken;
    ord_span candidate;
} state;

static bool is_valid(const ord_context *context, ord_span text)
{
    ord_report report = {0};
    ord_module *module;
    ord_module_parse(context, (ord_source){text.text, text.length, 1}, &report, &module);
    bool holds = module && ord_module_verify(module, 0, &report) == ORD_OK;
    ord_module_destroy(module);
    ord_arena_release(&report.arena);
    return holds;
}

/* afl-fuzz does not say which inputs the harness has survived, and must not share its fate. */
static bool is_valid_in_child(const ord_context *context, ord_span text)
{
    enum { SECONDS = 2 };
    pid_t child = fork();
    if (!child) {
        signal(SIGALRM, SIG_DFL);
        alarm(SECONDS);
        _exit(!is_valid(context, text));
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && !status;
}

EXPORTED void *afl_custom_init(void *afl, unsigned seed)
{
    (void)afl;
    /* A plugin takes ordeal's functions from this library, which afl-fuzz has opened for itself. */
    static const char here;
    Dl_info self;
    if (dladdr(&here, &self))
        dlopen(self.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
    state *s = calloc(1, sizeof *s);
    if (!s || !(s->adaptor = ord_adaptor_create(is_valid_in_child))) {
        free(s);
        return NULL;
    }
    s->random = ord_random_for(seed, 0);
    return s;
}

EXPORTED void afl_custom_deinit(void *data)
{
    state *s = data;
    ord_adaptor_destroy(s->adaptor);
    free(s->best);
    free(s);
}

/* A seed has no parent, and has not run yet. Returns whether it has changed the file. */
EXPORTED uint8_t afl_custom_queue_new_entry(void *data, const char *path, const char *parent_path)
{
    static char text[128 << 10];
    const state *s = data;
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    ord_span entry = {text, fread(text, 1, sizeof text, file)};
    fclose(file);
    if (entry.length && (parent_path ? is_valid : is_valid_in_child)(s->adaptor->context, entry))
        ord_adaptor_offer(s->adaptor, entry);
    return false;
}

EXPORTED uint32_t afl_custom_fuzz_count(void *data, const uint8_t *input, size_t size)
{
    (void)data;
    (void)input;
    (void)size;
    return MUTANTS_A_TURN;
}

EXPORTED size_t afl_custom_fuzz(void *data, uint8_t *input, size_t size, uint8_t **out,
                                uint8_t *donor, size_t donor_size, size_t most_bytes)
{
    state *s = data;
    ord_request request = {.parent = {(const char *)input, size},
                           .donor = {(const char *)donor, donor ? donor_size : 0},
                           .random = {ord_random_next(&s->random)}};
    ord_span mutant = ord_adaptor_mutate(s->adaptor, request, most_bytes);
    *out = (uint8_t *)mutant.text;
    const char *name = mutant.length ? mutant.text + strlen(ORD_CLAIM_HEADER) : " ";
    snprintf(s->name, sizeof s->name, "%.*s", (int)strcspn(name, " "), name);
    return mutant.length;
}

/* Names the mutator in the file names of the queue and the crashes. */
EXPORTED const char *afl_custom_describe(void *data, size_t most_bytes)
{
    state *s = data;
    s->name[ORD_MIN(most_bytes, sizeof s->name - 1)] = '\0';
    return s->name;
}

/* Finds the next step that makes the text shorter. */
static bool find_candidate(state *s)
{
    ord_buffer *out = &s->adaptor->out;
    for (size_t end = s->step + TRIM_STEPS; s->step < end; s->step++) {
        if (ord_shrink(s->adaptor->context, (ord_span){s->best, s->best_size}, s->step, out) !=
            ORD_MUTANT_MADE)
            return false;
        s->candidate = (ord_span){out->items, out->count};
        if (out->count < s->best_size)
            return true;
    }
    return false;
}

EXPORTED int32_t afl_custom_init_trim(void *data, uint8_t *input, size_t size)
{
    state *s = data;
    free(s->best);
    s->best = malloc(size + 1);
    if (!s->best)
        return -1;
    memcpy(s->best, input, size);
    s->best_size = size;
    s->step = 0;
    s->steps_taken = 0;
    return size >= SMALLEST_TRIMMED && find_candidate(s) ? TRIM_STEPS : 0;
}

EXPORTED size_t afl_custom_trim(void *data, uint8_t **out)
{
    const state *s = data;
    *out = (uint8_t *)s->candidate.text;
    return s->candidate.length;
}

EXPORTED int32_t afl_custom_post_trim(void *data, uint8_t kept)
{
    state *s = data;
    if (kept) {
        memcpy(s->best, s->candidate.text, s->candidate.length);
        s->best_size = s->candidate.length;
    } else {
        s->step++;
    }
    return ++s->steps_taken < TRIM_STEPS && find_candidate(s) ? s->steps_taken : TRIM_STEPS;
}
