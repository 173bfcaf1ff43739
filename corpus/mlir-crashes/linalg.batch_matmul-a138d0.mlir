// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::linalg::BatchMatmulOp::parse
linalg.batch_matmul ins(%0, %0#1 : tensor<3x8x5xf32>, tensor<3x5x2xf32>) outs(%0#2 : index)
