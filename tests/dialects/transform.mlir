// Valid: a handle is read, and then consumed.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.consumed}], function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.print"(%root) : (!transform.any_op) -> ()
    "transform.loop.promote_if_one_iteration"(%root) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// mlir-opt differs: its verifier does not follow handles in a named sequence.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.consumed}], function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.loop.promote_if_one_iteration"(%root) : (!transform.any_op) -> ()
    // expected-error @below {{handle-consumed}}
    "transform.print"(%root) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// mlir-opt differs: its verifier does not follow handles in a named sequence.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.loop.promote_if_one_iteration"(%root) : (!transform.any_op) -> ()
    // expected-error @below {{handle-consumed}}
    "transform.loop.promote_if_one_iteration"(%root) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// mlir-opt differs: its verifier does not follow handles in a named sequence.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> !transform.any_op, sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.loop.promote_if_one_iteration"(%root) : (!transform.any_op) -> ()
    // expected-error @below {{handle-consumed}}
    "transform.yield"(%root) : (!transform.any_op) -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Two consumers in a sequence.
"transform.sequence"() <{failure_propagation_mode = 1 : i32, operandSegmentSizes = array<i32: 0, 0>}> ({
^bb0(%inner: !transform.any_op):
  "transform.loop.promote_if_one_iteration"(%inner) : (!transform.any_op) -> ()
  // expected-error @below {{handle-consumed}}
  "transform.loop.promote_if_one_iteration"(%inner) : (!transform.any_op) -> ()
  "transform.yield"() : () -> ()
}) : () -> ()

// -----

// A sequence's argument is the handle that it was given.
// mlir-opt differs: its verifier does not follow handles in a named sequence.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.sequence"(%root) <{failure_propagation_mode = 1 : i32, operandSegmentSizes = array<i32: 1, 0>}> ({
    ^bb0(%inner: !transform.any_op):
      "transform.loop.promote_if_one_iteration"(%inner) : (!transform.any_op) -> ()
      "transform.yield"() : () -> ()
    }) : (!transform.any_op) -> ()
    // expected-error @below {{handle-consumed}}
    "transform.print"(%root) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// An include consumes what its callee says that it does.
// mlir-opt differs: its verifier does not follow handles in a named sequence.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.consumed}], function_type = (!transform.any_op) -> (), sym_name = "eat"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.yield"() : () -> ()
  }) : () -> ()
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.include"(%root) <{failure_propagation_mode = 1 : i32, target = @eat}> : (!transform.any_op) -> ()
    // expected-error @below {{handle-consumed}}
    "transform.print"(%root) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Valid: this callee only reads.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}], function_type = (!transform.any_op) -> (), sym_name = "look"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.yield"() : () -> ()
  }) : () -> ()
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}], function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.include"(%root) <{failure_propagation_mode = 1 : i32, target = @look}> : (!transform.any_op) -> ()
    "transform.print"(%root) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Valid: another op's region may not run, so what it consumes counts only there.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op, !transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op, %other: !transform.any_op):
    "transform.foreach"(%other) ({
    ^bb0(%each: !transform.any_op):
      "transform.loop.promote_if_one_iteration"(%root) : (!transform.any_op) -> ()
      "transform.yield"() : () -> ()
    }) : (!transform.any_op) -> ()
    "transform.print"(%root) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// mlir-opt differs: its verifier does not follow handles in a named sequence.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op, !transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op, %other: !transform.any_op):
    "transform.loop.promote_if_one_iteration"(%root) : (!transform.any_op) -> ()
    "transform.foreach"(%other) ({
    ^bb0(%each: !transform.any_op):
      // expected-error @below {{handle-consumed}}
      "transform.print"(%root) : (!transform.any_op) -> ()
      "transform.yield"() : () -> ()
    }) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// A read-only argument is not consumed.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}], function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{handle-consumed}}
    "transform.loop.promote_if_one_iteration"(%root) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Nor through an include.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.consumed}], function_type = (!transform.any_op) -> (), sym_name = "eat"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.yield"() : () -> ()
  }) : () -> ()
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}], function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{handle-consumed}}
    "transform.include"(%root) <{failure_propagation_mode = 1 : i32, target = @eat}> : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Nor through a sequence's argument.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}], function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.sequence"(%root) <{failure_propagation_mode = 1 : i32, operandSegmentSizes = array<i32: 1, 0>}> ({
    ^bb0(%inner: !transform.any_op):
      // expected-error @below {{handle-consumed}}
      "transform.loop.promote_if_one_iteration"(%inner) : (!transform.any_op) -> ()
      "transform.yield"() : () -> ()
    }) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Nor in a sequence that has no operands.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}], function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.sequence"() <{failure_propagation_mode = 1 : i32, operandSegmentSizes = array<i32: 0, 0>}> ({
    ^bb0(%inner: !transform.any_op):
      // expected-error @below {{handle-consumed}}
      "transform.loop.promote_if_one_iteration"(%root) : (!transform.any_op) -> ()
      "transform.yield"() : () -> ()
    }) : () -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Valid: a sequence with operands hides what it captures. The interpreter still sees it.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}, {transform.readonly}], function_type = (!transform.any_op, !transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op, %other: !transform.any_op):
    "transform.sequence"(%other) <{failure_propagation_mode = 1 : i32, operandSegmentSizes = array<i32: 1, 0>}> ({
    ^bb0(%inner: !transform.any_op):
      "transform.loop.promote_if_one_iteration"(%root) : (!transform.any_op) -> ()
      "transform.yield"() : () -> ()
    }) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Valid: so does another op's region.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}, {transform.readonly}], function_type = (!transform.any_op, !transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op, %other: !transform.any_op):
    "transform.foreach"(%other) ({
    ^bb0(%each: !transform.any_op):
      "transform.loop.promote_if_one_iteration"(%root) : (!transform.any_op) -> ()
      "transform.yield"() : () -> ()
    }) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// An argument has at most one mark.
"builtin.module"() ({
  // expected-error @below {{handle-effects}}
  "transform.named_sequence"() <{arg_attrs = [{transform.consumed, transform.readonly}], function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// One of an included sequence needs it.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "bare"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.yield"() : () -> ()
  }) : () -> ()
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{handle-effects}}
    "transform.include"(%root) <{failure_propagation_mode = 1 : i32, target = @bare}> : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// An include names a sequence.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{undefined-symbol}}
    "transform.include"(%root) <{failure_propagation_mode = 1 : i32, target = @absent}> : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// It passes the callee's arguments.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}, {transform.readonly}], function_type = (!transform.any_op, !transform.any_op) -> (), sym_name = "pair"}> ({
  ^bb0(%root: !transform.any_op, %other: !transform.any_op):
    "transform.yield"() : () -> ()
  }) : () -> ()
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{call-mismatch}}
    "transform.include"(%root) <{failure_propagation_mode = 1 : i32, target = @pair}> : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// It has the callee's results.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}], function_type = (!transform.any_op) -> (), sym_name = "look"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.yield"() : () -> ()
  }) : () -> ()
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{call-mismatch}}
    %0 = "transform.include"(%root) <{failure_propagation_mode = 1 : i32, target = @look}> : (!transform.any_op) -> !transform.any_op
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Valid: a result may be of a looser type, and a callee may be declared elsewhere.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}], function_type = (!transform.any_op) -> !transform.op<"scf.for">, sym_name = "find"}> ({
  }) : () -> ()
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    %0 = "transform.include"(%root) <{failure_propagation_mode = 1 : i32, target = @find}> : (!transform.any_op) -> !transform.any_op
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// mlir-opt differs: it looks for recursion here, and ordeal as the script runs.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}], function_type = (!transform.any_op) -> (), sym_name = "again"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.include"(%root) <{failure_propagation_mode = 1 : i32, target = @again}> : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// A sequence holds transform ops.
"transform.sequence"() <{failure_propagation_mode = 1 : i32, operandSegmentSizes = array<i32: 0, 0>}> ({
^bb0(%inner: !transform.any_op):
  // expected-error @below {{missing-interface}}
  %0 = "arith.constant"() <{value = 0 : i32}> : () -> i32
  "transform.yield"() : () -> ()
}) : () -> ()

// -----

// Valid: in a named sequence, that is left to the interpreter.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    %0 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// A sequence has an argument.
// expected-error @below {{region-arguments}}
"transform.sequence"() <{failure_propagation_mode = 1 : i32, operandSegmentSizes = array<i32: 0, 0>}> ({
  "transform.yield"() : () -> ()
}) : () -> ()

// -----

// Its arguments are as many as its operands.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{region-arguments}}
    "transform.sequence"(%root) <{failure_propagation_mode = 1 : i32, operandSegmentSizes = array<i32: 1, 0>}> ({
    ^bb0(%a: !transform.any_op, %b: !transform.any_op):
      "transform.yield"() : () -> ()
    }) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// And of their types.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{region-arguments}}
    "transform.sequence"(%root) <{failure_propagation_mode = 1 : i32, operandSegmentSizes = array<i32: 1, 0>}> ({
    ^bb0(%a: !transform.op<"scf.for">):
      "transform.yield"() : () -> ()
    }) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// It propagates or suppresses.
// expected-error @below {{attribute-kind}}
"transform.sequence"() <{failure_propagation_mode = 3 : i32, operandSegmentSizes = array<i32: 0, 0>}> ({
^bb0(%inner: !transform.any_op):
  "transform.yield"() : () -> ()
}) : () -> ()

// -----

// It yields its results.
%0 = "transform.sequence"() <{failure_propagation_mode = 1 : i32, operandSegmentSizes = array<i32: 0, 0>}> ({
^bb0(%inner: !transform.any_op):
  // expected-error @below {{return-mismatch}}
  "transform.yield"() : () -> ()
}) : () -> !transform.any_op

// -----

// So does a named one.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> !transform.any_op, sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{return-mismatch}}
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Its arguments are those of its type.
"builtin.module"() ({
  // expected-error @below {{region-arguments}}
  "transform.named_sequence"() <{function_type = (!transform.any_value) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// An operand is a handle of the right kind.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{operand-type}}
    %0 = "transform.get_defining_op"(%root) : (!transform.any_op) -> !transform.any_op
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// So is a parameter.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{operand-type}}
    "transform.annotate"(%root, %root) <{name = "n"}> : (!transform.any_op, !transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// And a result.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{result-type}}
    %v = "transform.get_result"(%root) <{raw_position_list = array<i64: 0>}> : (!transform.any_op) -> !transform.any_op
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Valid: positions may count from the end, and be inverted.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    %v = "transform.get_result"(%root) <{is_inverted, raw_position_list = array<i64: 0, -1>}> : (!transform.any_op) -> !transform.any_value
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Valid: a repeat is found as the script runs.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    %v = "transform.get_result"(%root) <{raw_position_list = array<i64: 1, 0, 1>}> : (!transform.any_op) -> !transform.any_value
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// There is at least one position.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{attribute-value}}
    %v = "transform.get_result"(%root) <{raw_position_list = array<i64>}> : (!transform.any_op) -> !transform.any_value
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Unless it takes all.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{attribute-value}}
    %v = "transform.get_result"(%root) <{is_all, raw_position_list = array<i64: 0>}> : (!transform.any_op) -> !transform.any_value
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// A merge has something to merge.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{operand-count}}
    %0 = "transform.merge_handles"() : () -> !transform.any_op
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

// Parents count from 1.
"builtin.module"() ({
  "transform.named_sequence"() <{function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    // expected-error @below {{attribute-kind}}
    %0 = "transform.get_parent_op"(%root) <{nth_parent = 0 : i64}> : (!transform.any_op) -> !transform.any_op
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()
