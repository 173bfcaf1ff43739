// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: recursion through mlir::AsmState::AsmState
%0 = "builtin.unrealized_conversion_cast"() : () -> !transform.any_op
%1 = "transform.foreach_match"(%0) <{actions = [@s0, @s0], matchers = [@s1, @s1]}> : (!transform.any_op) -> !transform.any_op
