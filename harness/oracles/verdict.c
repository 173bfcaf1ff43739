/* Naming and recording findings. */
#include "oracles/verdict.h"
#include "support/map.h"

#include <stdio.h>

const char *ord_finding_name(ord_finding_kind kind)
{
    static const char *const names[] = {"none",       "crash",       "hang",           "memory",
                                        "missed",     "false-alarm", "nondeterminism", "order",
                                        "round-trip", "miscompile",  "invariant"};
    return names[kind];
}

ord_finding_kind ord_finding_kind_named(ord_span name)
{
    for (ord_finding_kind kind = ORD_CRASH; kind < ORD_NUM_FINDING_KINDS; kind++)
        if (ord_span_is(name, ord_finding_name(kind)))
            return kind;
    return ORD_NO_FINDING;
}

bool ord_find(ord_verdict *verdict, ord_finding_kind kind, const char *signature,
              const char *format, ...)
{
    if (verdict->kind)
        return false;
    verdict->kind = kind;
    snprintf(verdict->signature, sizeof verdict->signature, "%s", signature);
    /* It must read back the same from the end of a line. */
    for (size_t end = strlen(verdict->signature); end && verdict->signature[end - 1] == ' '; end--)
        verdict->signature[end - 1] = '\0';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->detail, sizeof verdict->detail, format, arguments);
    va_end(arguments);
    return false;
}

uint64_t ord_verdict_id(const ord_verdict *verdict)
{
    return ord_hash(verdict->signature, strlen(verdict->signature), verdict->kind);
}
