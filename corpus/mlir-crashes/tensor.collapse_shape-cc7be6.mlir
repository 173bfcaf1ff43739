// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::tensor::CollapseShapeOp::verify
%0 = "builtin.unrealized_conversion_cast"() : () -> tensor<*xi32>
%1 = "tensor.collapse_shape"(%0) <{reassociation = []}> : (tensor<*xi32>) -> tensor<i32>
