/* The table of passes. */
#include "passes/passes.h"
#include "ideal/ideal.h"
#include "lower/lower.h"
#include "spec/spec.h"
#include "specialise/specialise.h"

static void optimise_graphs(ord_pass_run *run)
{
    ord_status status = ord_ideal_optimise(run->module, ORD_ALL_RULES, NULL);
    if (status != ORD_OK)
        ord_arena_raise(&run->scratch, status);
}

#define LOWERING(function) function, ord_lower_audit, ORD_BUF

/* Those of buffers are in the order of a lowering. */
static const ord_pass passes[] = {
    {"ideal-optimise", "fold constant Ifs in ideal graphs, and take out what that leaves dead",
     optimise_graphs, NULL, ORD_IDEAL},
    {"buf-cleanup", "give buffers rank 1, and take every pointer from a root",
     LOWERING(ord_lower_cleanup)},
    {"buf-flatten", "give buffers rank 1, and move their offsets into the indices",
     LOWERING(ord_lower_flatten)},
    {"buf-bf16-compute", "compute and keep private buffers in f32 in place of bf16",
     LOWERING(ord_lower_bf16_compute)},
    {"buf-storage-reuse", "let allocations whose lifetimes do not meet share a slot",
     LOWERING(ord_lower_reuse)},
    {"buf-vector-locals", "give vector elements to allocations that are accessed only so",
     LOWERING(ord_lower_vector_locals)},
    {"buf-allreduce", "turn each allreduce into a tree of steps in shared memory",
     LOWERING(ord_lower_allreduce)},
    {"buf-vector-rewrite", "as buf-vector-locals, for parameters too, and despite scalar loads",
     LOWERING(ord_lower_vector_all)},
    {"buf-bf16-storage", "give bf16 buffers and pointers the element i16",
     LOWERING(ord_lower_bf16_storage)},
    {"specialise", "assume the path conditions, fold what follows, and check them at run time",
     ord_specialise, ord_specialise_audit, ORD_SPEC},
};

const ord_pass *ord_pass_at(size_t index)
{
    return index < ORD_COUNT(passes) ? &passes[index] : NULL;
}

const ord_pass *ord_pass_named(const char *name)
{
    const ord_pass *pass;
    for (size_t i = 0; (pass = ord_pass_at(i)) && strcmp(pass->name, name) != 0; i++)
        continue;
    return pass;
}

const char *ord_stage_name(ord_stage stage)
{
    static const char *const names[] = {[ORD_STAGE_CLONE] = "clone",
                                        [ORD_STAGE_FOLD] = "fold",
                                        [ORD_STAGE_DSE] = "dse",
                                        [ORD_STAGE_DIE] = "die"};
    return names[stage];
}
