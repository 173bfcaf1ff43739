// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::transform::printPackedOrDynamicIndexList
%0 = "builtin.unrealized_conversion_cast"() : () -> !transform.any_op
%1:2 = "transform.structured.tile_using_forall"(%0) <{operandSegmentSizes = array<i32: 0, 1, 0, 0, 0>, static_tile_sizes = array<i64: 2>}> : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
