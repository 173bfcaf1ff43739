// mlir-opt differs: its verifier does not follow handles.
"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.consumed}], function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%loops: !transform.any_op):
    "transform.loop.promote_if_one_iteration"(%loops) : (!transform.any_op) -> ()
    // expected-error @below {{handle-consumed}}
    "transform.print"(%loops) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

"builtin.module"() ({
  // expected-error @below {{handle-effects}}
  "transform.named_sequence"() <{arg_attrs = [{transform.consumed, transform.readonly}], function_type = (!transform.any_op) -> (), sym_name = "main"}> ({
  ^bb0(%root: !transform.any_op):
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()

// -----

"transform.sequence"() <{failure_propagation_mode = 1 : i32, operandSegmentSizes = array<i32: 0, 0>}> ({
^bb0(%root: !transform.any_op):
  // expected-error @below {{missing-interface}}
  %0 = "arith.constant"() <{value = 0 : i32}> : () -> i32
  "transform.yield"() : () -> ()
}) : () -> ()
