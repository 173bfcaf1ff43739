// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::linalg::BatchReduceMatmulOp::parse
linalg.batch_reduce_matmul ins(%arg0, %arg1 : tensor<8x1x2xf32>, vector<[2]x3xf16>) outs(%arg2 : tensor<1x5xf32>)
