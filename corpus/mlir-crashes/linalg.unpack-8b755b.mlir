// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::linalg::UnPackOp::verify
%0:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<8x1xf32>, tensor<1xf32>)
%1 = "linalg.unpack"(%0#0, %0#1) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: -9223372036854775808>}> : (tensor<8x1xf32>, tensor<1xf32>) -> tensor<1xf32>
