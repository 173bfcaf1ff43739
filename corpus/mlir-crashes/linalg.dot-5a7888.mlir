// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::IndexingMapOpInterface::verifyImpl
%0:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<0xf32>, tensor<f32>)
%1 = "linalg.dot"(%0#0, %0#0, %0#1) <{operandSegmentSizes = array<i32: 2, 1>}> ({
}) {linalg.memoized_indexing_maps = [affine_map<(d0) -> (d0)>, #arith.overflow<nsw>, affine_map<(d0) -> ()>]} : (tensor<0xf32>, tensor<0xf32>, tensor<f32>) -> tensor<f32>
