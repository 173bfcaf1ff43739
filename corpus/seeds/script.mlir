"builtin.module"() ({
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}], function_type = (!transform.any_op) -> !transform.any_op, sym_name = "mark"}> ({
  ^bb0(%arg0: !transform.any_op):
    %0 = "transform.param.constant"() <{value = 2 : i64}> : () -> !transform.param<i64>
    "transform.annotate"(%arg0, %0) <{name = "demo.level"}> : (!transform.any_op, !transform.param<i64>) -> ()
    %1 = "transform.get_parent_op"(%arg0) <{deduplicate, nth_parent = 1 : i64}> : (!transform.any_op) -> !transform.any_op
    "transform.yield"(%1) : (!transform.any_op) -> ()
  }) : () -> ()
  "transform.named_sequence"() <{arg_attrs = [{transform.readonly}], function_type = (!transform.any_op) -> (), sym_name = "__transform_main"}> ({
  ^bb0(%arg1: !transform.any_op):
    %2 = "transform.structured.match"(%arg1) <{ops = ["arith.addi"]}> : (!transform.any_op) -> !transform.any_op
    %3 = "transform.structured.match"(%arg1) <{ops = ["scf.for"]}> : (!transform.any_op) -> !transform.any_op
    %4 = "transform.include"(%2) <{failure_propagation_mode = 1 : i32, target = @mark}> : (!transform.any_op) -> !transform.any_op
    "transform.sequence"(%4) <{failure_propagation_mode = 2 : i32, operandSegmentSizes = array<i32: 1, 0>}> ({
    ^bb0(%arg2: !transform.any_op):
      %5 = "transform.get_result"(%arg2) <{raw_position_list = array<i64: 0>}> : (!transform.any_op) -> !transform.any_value
      "transform.print"(%arg2) : (!transform.any_op) -> ()
      "transform.yield"() : () -> ()
    }) : (!transform.any_op) -> ()
    "transform.loop.promote_if_one_iteration"(%3) : (!transform.any_op) -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()
