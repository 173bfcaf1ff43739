/* Steps towards a smaller module, for AFL++'s trimming and for reducing findings. */
#include "core/mutation.h"
#include "report/report.h"
#include "text/print.h"

typedef struct job {
    ord_editor e;
    size_t step;
    ord_buffer *out;
    bool is_made;
} job;

static void remove_attributes(ord_editor *e, ord_op *op)
{
    (void)e;
    op->attributes = op->location = NULL;
}

/* Outer ops come first, as they take the most with them. Within a block the last comes first, as
 * that frees what it used. */
static void shrink(void *data)
{
    job *j = data;
    ORD_VEC(ord_op *) ops = {0};
    ORD_PUSH(j->e.scratch, ops, j->e.module->root);
    for (size_t i = 0; i < ops.count; i++)
        for (size_t r = 0; r < ops.items[i]->num_regions; r++)
            for (ord_block *block = ops.items[i]->regions[r]->last; block; block = block->previous)
                for (ord_op *op = block->last; op; op = op->previous)
                    ORD_PUSH(j->e.scratch, ops, op);

    size_t step = j->step + 1;
    if (step >= 2 * ops.count)
        return;
    (step < ops.count ? ord_delete_op : remove_attributes)(&j->e, ops.items[step % ops.count]);
    j->out->count = 0;
    ord_module_append(j->out, j->e.module);
    j->is_made = true;
}

ord_mutant_status ord_shrink(const ord_context *context, ord_span text, size_t step,
                             ord_buffer *out)
{
    ord_report report = {0};
    ord_arena scratch = {0};
    job j = {.e = {.scratch = &scratch}, .step = step, .out = out};
    ord_status status =
        ord_module_parse(context, (ord_source){text.text, text.length, 1}, &report, &j.e.module);
    if (status == ORD_OK)
        status = ord_try((ord_arena *[]){&scratch, &j.e.module->arena, out->arena}, shrink, &j);
    ord_module_destroy(j.e.module);
    ord_arena_release(&scratch);
    ord_arena_release(&report.arena);
    if (status != ORD_OK)
        return status == ORD_NO_MEMORY ? ORD_MUTANT_NO_MEMORY : ORD_MUTANT_NO_PARENT;
    return j.is_made ? ORD_MUTANT_MADE : ORD_MUTANT_NO_SITE;
}
