// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::vector::ShuffleOp::inferReturnTypes
vector.shuffle %0, %1 [] : i0, i0
