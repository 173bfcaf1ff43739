// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::tensor::ExpandShapeOp::verify
%0 = "builtin.unrealized_conversion_cast"() : () -> tensor<1xf32>
%1 = "tensor.expand_shape"(%0) <{reassociation = [[]], static_output_shape = array<i64: 1, 1>}> : (tensor<1xf32>) -> tensor<1x1xf32>
