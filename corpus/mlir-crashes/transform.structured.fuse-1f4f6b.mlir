// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::transform::FuseOp::print
%0 = "builtin.unrealized_conversion_cast"() : () -> !transform.any_op
%1:3 = "transform.structured.fuse"(%0) <{operandSegmentSizes = array<i32: 0, 0, 1>, static_tile_sizes = array<i64: 3, 5>}> : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
