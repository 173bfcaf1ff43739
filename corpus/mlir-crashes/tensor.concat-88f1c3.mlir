// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::tensor::ConcatOp::verify
%0 = "builtin.unrealized_conversion_cast"() : () -> tensor<i32>
%1 = "tensor.concat"(%0) <{dim = -1 : i64}> : (tensor<i32>) -> tensor<i32>
