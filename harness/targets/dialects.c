/* Making the harness's contexts. */
#include "targets/dialects.h"
#include "core/extra_dialects.h"
#include "system/fatal.h"

ord_context *ord_harness_context(bool mirrored)
{
    ord_report *report = ord_fatal_report();
    ord_context *context = ord_context_create_with(ord_extra_dialects(), mirrored, report);
    const ord_diagnostic *fault = ord_report_diagnostic(report, 0);
    if (!context)
        ord_die("%s", fault ? fault->message : "out of memory");
    ord_report_destroy(report);
    return context;
}

static bool has_dialect(const ord_context *context, const char *name)
{
    for (size_t i = 0; i < context->ops.count; i++)
        if (ord_subject_has((ord_subject){&name, 1}, context->ops.items[i]->def->name))
            return true;
    return false;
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
