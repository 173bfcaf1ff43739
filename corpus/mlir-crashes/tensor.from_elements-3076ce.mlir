// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::tensor::FromElementsOp::parse
tensor.from_elements : tensor<9223372036xf32>
