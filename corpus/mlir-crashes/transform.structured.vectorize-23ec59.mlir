// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::transform::VectorizeOp::print
%0 = "builtin.unrealized_conversion_cast"() : () -> !transform.any_op
"transform.structured.vectorize"(%0, %0) : (!transform.any_op, !transform.any_op) -> ()
