// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::transform::PadOp::print
%0 = "builtin.unrealized_conversion_cast"() : () -> !transform.any_op
%1:3 = "transform.structured.pad"(%0, %0) : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
