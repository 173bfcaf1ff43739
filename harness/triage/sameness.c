/* A death's signature is SITE or "SITE: CAUSE", and a site is frames with " < " between them. */
#include "triage/sameness.h"

#include <ctype.h>

#define JOINT " < "

static ord_span site_of(const char *signature)
{
    const char *end = strstr(signature, ": ");
    return (ord_span){signature, end ? (size_t)(end - signature) : strlen(signature)};
}

static ord_span take_frame(ord_span *rest)
{
    const char *end = ord_span_find(*rest, JOINT);
    ord_span frame = end ? ord_span_before(*rest, end) : *rest;
    *rest = ord_span_from(*rest, frame.text + frame.length + (end ? strlen(JOINT) : 0));
    return frame;
}

static bool ends_in_number(ord_span frame, char mark, int (*is_digit)(int))
{
    size_t at = frame.length;
    while (at && is_digit((unsigned char)frame.text[at - 1]))
        at--;
    return at && at < frame.length && frame.text[at - 1] == mark;
}

/* As in "my-opt+a4c" and "Ops.cpp:31". */
static bool has_place(ord_span site)
{
    while (site.length) {
        ord_span frame = take_frame(&site);
        if (ends_in_number(frame, '+', isxdigit) || ends_in_number(frame, ':', isdigit))
            return true;
    }
    return false;
}

static bool has_frame(ord_span site, ord_span frame)
{
    while (site.length)
        if (ord_span_equal(take_frame(&site), frame))
            return true;
    return false;
}

static ord_span innermost(ord_span site)
{
    return take_frame(&site);
}

bool ord_is_same_failure(const ord_verdict *then, const ord_verdict *now)
{
    if (then->kind != now->kind || !ord_is_death(now->kind))
        return ord_verdict_id(then) == ord_verdict_id(now);
    ord_span a = site_of(then->signature), b = site_of(now->signature);
    const char *old_cause = then->signature + a.length, *cause = now->signature + b.length;
    bool is_near = ord_span_equal(a, b) || has_frame(a, innermost(b)) || has_frame(b, innermost(a));
    return strcmp(old_cause, cause) == 0 ? is_near || has_place(a) || has_place(b)
                                         : is_near && (!*old_cause || !*cause);
}

bool ord_is_signed_by_place(const ord_verdict *verdict)
{
    return has_place(site_of(verdict->signature));
}
