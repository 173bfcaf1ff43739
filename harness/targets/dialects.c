/* Making the harness's contexts. */
#include "targets/dialects.h"
#include "core/extra_dialects.h"
#include "system/fatal.h"
#include "targets/sandbox.h"

ord_context *ord_harness_context(ord_context_flavour flavour)
{
    ord_report *report = ord_fatal_report();
    ord_context *context = ord_context_with_extras(flavour, report);
    const ord_diagnostic *fault = ord_report_diagnostic(report, 0);
    if (!context)
        ord_die("%s", fault ? fault->message : "out of memory");
    ord_report_destroy(report);
    return context;
}

ord_context *ord_supervisor_context(const char *target)
{
    return ord_harness_context(strcmp(target, ORD_SELF_TARGET) == 0 ? ORD_SHUNS_USERS : ORD_PLAIN);
}

ord_subject ord_dialects_of(ord_arena *arena, const ord_context *context, unsigned origins)
{
    ORD_VEC(const char *) names = {0};
    size_t own = context->ops.count;
    for (size_t i = 0; i < own + (context->imported ? context->imported->ops.count : 0); i++) {
        const ord_op_info *info =
            i < own ? context->ops.items[i] : context->imported->ops.items[i - own];
        if (origins >> info->origin & 1 &&
            (!names.count ||
             !ord_subject_has((ord_subject){names.items, names.count}, info->def->name)))
            ORD_PUSH(arena, names,
                     ord_span_copy(arena, ord_dialect_part(ord_span_of(info->def->name))).text);
    }
    return (ord_subject){names.items, names.count};
}

static bool has_dialect(const ord_context *context, const char *name)
{
    for (size_t i = 0; i < context->ops.count; i++)
        if (ord_subject_has((ord_subject){&name, 1}, context->ops.items[i]->def->name))
            return true;
    return ord_context_imported(context, ord_span_of(name)).count;
}

bool ord_text_has_dialect(ord_span text, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = text.text, *end = at + text.length;
         at && (at = memmem(at, (size_t)(end - at), name, length)); at++)
        if (at > text.text && at[-1] == '"' && at + length < end && at[length] == '.')
            return true;
    return false;
}

const char *ord_unknown_dialect(const ord_context *context, ord_subject subject,
                                const ord_span *texts, size_t count)
{
    for (size_t i = 0; i < subject.count; i++) {
        const char *name = subject.dialects[i];
        bool is_known = has_dialect(context, name);
        for (size_t k = 0; !is_known && k < count; k++)
            is_known = ord_text_has_dialect(texts[k], name);
        if (!is_known)
            return name;
    }
    return NULL;
}
