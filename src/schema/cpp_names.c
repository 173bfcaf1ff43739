/* Looking up a name as C++ does. */
#include "schema/cpp_names.h"

/* Of a scope and of a name, which bounds the work on any schema. */
enum { LONGEST = 256 };

const void *ord_cpp_find_in_map(const void *map, ord_span name)
{
    return ord_map_get(map, name);
}

static ord_span scope_around(ord_span name)
{
    while (name.length && name.text[name.length - 1] != ':')
        name.length--;
    name.length -= ORD_MIN(name.length, 2);
    return name;
}

ord_span ord_cpp_scope_of(const char *name)
{
    return scope_around(ord_span_of(name));
}

const void *ord_cpp_look_outward(ord_span scope, ord_span name, ord_cpp_find_fn *find,
                                 const void *among)
{
    char full[2 * LONGEST + 2];
    if (scope.length > LONGEST)
        scope = scope_around((ord_span){scope.text, LONGEST});
    for (; scope.length && name.length <= LONGEST; scope = scope_around(scope)) {
        memcpy(full, scope.text, scope.length);
        full[scope.length] = full[scope.length + 1] = ':';
        memcpy(full + scope.length + 2, name.text, name.length);
        const void *found = find(among, (ord_span){full, scope.length + 2 + name.length});
        if (found)
            return found;
    }
    return find(among, name);
}

const void *ord_cpp_look_up(ord_span scope, ord_span name, ord_cpp_find_fn *find, const void *among)
{
    if (ord_span_starts(name, "::"))
        return find(among, ord_span_from(name, name.text + 2));
    const void *found = ord_cpp_look_outward(scope, name, find, among);
    return found ? found : ord_cpp_look_outward(ord_span_of("mlir"), name, find, among);
}
