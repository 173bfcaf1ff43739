/* Looking up a name as C++ does. A scope is a namespace, as in "mlir::gpu", or is empty. */
#ifndef ORD_SCHEMA_CPP_NAMES_H
#define ORD_SCHEMA_CPP_NAMES_H

#include "support/map.h"

/* What has that qualified name, or NULL. */
typedef const void *ord_cpp_find_fn(const void *among, ord_span name);
ord_cpp_find_fn ord_cpp_find_in_map;

/* The namespace of a qualified name. */
ord_span ord_cpp_scope_of(const char *name);

/* In the scope, in each around it, and in the global one. */
const void *ord_cpp_look_outward(ord_span scope, ord_span name, ord_cpp_find_fn *find,
                                 const void *among);
/* And last in `mlir`, which most dialects open. A name that starts with "::" is taken as it is. */
const void *ord_cpp_look_up(ord_span scope, ord_span name, ord_cpp_find_fn *find,
                            const void *among);

#endif
