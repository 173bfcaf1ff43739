/* Preparing a parent, and undoing what a mutator has done to it. All of it lives in two arenas, so
 * copying their bytes back does that, at a small part of the cost of parsing. */
#include "core/parent.h"
#include "report/report.h"

#include <stdlib.h>

ord_kept_parent *ord_kept_parent_create(void)
{
    return calloc(1, sizeof(ord_kept_parent));
}

void ord_parent_clear(ord_kept_parent *parent)
{
    ord_module_destroy(parent->module);
    ord_arena_release(&parent->scratch);
    ord_arena_release(&parent->store);
    *parent = (ord_kept_parent){0};
}

void ord_kept_parent_destroy(ord_kept_parent *kept)
{
    if (kept)
        ord_parent_clear(kept);
    free(kept);
}

ord_status ord_parent_parse(ord_kept_parent *parent, const ord_request *request)
{
    ord_report ignored = {0};
    ord_source source = {request->parent.text, request->parent.length, 1};
    ord_parent_clear(parent);
    ord_status status = ord_module_parse(request->context, source, &ignored, &parent->module);
    ord_arena_release(&ignored.arena);
    parent->surveyed.e = (ord_editor){parent->module, .scratch = &parent->scratch};
    return status;
}

typedef struct preparing {
    ord_kept_parent *parent;
    const ord_request *request;
} preparing;

static void survey(void *data)
{
    const preparing *p = data;
    ord_kept_parent *parent = p->parent;
    ord_report ignored = {0};
    ord_status verdict = ord_module_verify(parent->module, 0, &ignored);
    ord_arena_release(&ignored.arena);
    if (verdict == ORD_NO_MEMORY)
        ord_arena_raise(&parent->scratch, verdict);
    parent->surveyed.is_valid = verdict == ORD_OK;
    ord_survey(&parent->surveyed);
    if (p->request->kept != parent)
        return;
    parent->of_module = ord_arena_save(&parent->module->arena, &parent->store);
    parent->of_scratch = ord_arena_save(&parent->scratch, &parent->store);
    parent->saved = *parent->module;
    parent->text = ord_span_copy(&parent->store, p->request->parent);
}

static void restore(ord_kept_parent *parent)
{
    ord_arena_restore(&parent->module->arena, &parent->of_module);
    ord_arena_restore(&parent->scratch, &parent->of_scratch);
    parent->saved.arena = parent->module->arena;
    *parent->module = parent->saved;
}

ord_status ord_parent_prepare(ord_kept_parent *parent, const ord_request *request)
{
    if (parent->text.text && parent->module->context == request->context &&
        ord_span_equal(parent->text, request->parent)) {
        restore(parent);
        return ORD_OK;
    }
    ord_status status = ord_parent_parse(parent, request);
    if (status == ORD_OK)
        status = ord_try((ord_arena *[]){&parent->scratch, &parent->module->arena, &parent->store},
                         survey, &(preparing){parent, request});
    if (status != ORD_OK)
        ord_parent_clear(parent);
    return status;
}
