// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::vector::OuterProductOp::parse
vector.outerproduct %2, %2 : vector<f32>, f32
