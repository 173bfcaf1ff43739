// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::linalg::PackOp::verifyInvariantsImpl
%0:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<f32>, tensor<f32>)
%1 = "linalg.pack"(%0#0, %0#1) <{inner_dims_pos = array<i64>, operandSegmentSizes = array<i32: 2, 0, 0, 0>, static_inner_tiles = array<i64>}> : (tensor<f32>, tensor<f32>) -> tensor<f32>
