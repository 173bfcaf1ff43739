/* The built-in dialects. A new one is a file of definitions and a row in builtin.c. */
#ifndef ORD_DIALECTS_DIALECTS_H
#define ORD_DIALECTS_DIALECTS_H

#include "registry/registry.h"
#include "traits/traits.h"

extern const ord_dialect_def ord_dialect_builtin, ord_dialect_func, ord_dialect_cf,
    ord_dialect_arith;
extern const ord_dialect_def ord_dialect_scf, ord_dialect_memref;

extern const ord_dialect_def ord_dialect_transform, ord_dialect_ideal, ord_dialect_buf,
    ord_dialect_spec;

/* Those whose ops have every rule that MLIR gives them. Ends with NULL. */
extern const ord_dialect_def *const ord_builtin_dialects[];

// clang-format off
#define ORD_OPERANDS(name, constraint) ORD_OPERAND(name, constraint, .arity = ORD_VARIADIC)
#define ORD_RESULTS(name, constraint) ORD_RESULT(name, constraint, .arity = ORD_VARIADIC)
#define ORD_OPTION(name, constraint) ORD_ATTRIBUTE(name, constraint, .arity = ORD_OPTIONAL, .marker = ORD_NONE_BY_DEFAULT)
#define ORD_VERIFIER(function) {{ORD_BEFORE_NESTED, function}}
#define ORD_VALUE_ATTRIBUTES \
    ORD_OPTION("arg_attrs", &ord_is_dictionary_array), ORD_OPTION("res_attrs", &ord_is_dictionary_array)
// clang-format on

extern const ord_constraint ord_is_function_type, ord_is_dictionary_array, ord_is_string_array;
extern const ord_constraint ord_is_symbol;

/* The call's field `operands`, and all its results, against the callee's type. */
void ord_func_verify_call(ord_check *check, const ord_op *call, const ord_op *callee);

/* A copy in ascending order, which lasts until verification ends. */
ord_ints ord_check_sorted(ord_check *check, ord_ints ints);

/* Reports a key of the dictionary that has no dialect prefix and is not among `allowed`. */
void ord_expect_dialect_keys(ord_check *check, const ord_op *op, const ord_term *dictionary,
                             const char *const *allowed);

/* A list of sizes given partly as an array<i64> and partly, for its dynamic entries, as operands.
 */
bool ord_expect_mixed_list(ord_check *check, const ord_op *op, const char *attribute,
                           const char *operands, size_t length);

#endif
