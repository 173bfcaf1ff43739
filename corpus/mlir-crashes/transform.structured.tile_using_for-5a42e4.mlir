// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::transform::TileUsingForOp::print
%0 = "builtin.unrealized_conversion_cast"() : () -> !transform.any_op
%1 = "transform.structured.tile_using_for"(%0) : (!transform.any_op) -> !transform.any_op
