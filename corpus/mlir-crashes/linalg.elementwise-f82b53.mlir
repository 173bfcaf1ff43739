// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::linalg::ElementwiseOp::parse
linalg.elementwise kind=#linalg.elementwise_kind<div> ins(%arg0, %arg1 : i1, i1) outs(%arg2 : i1)
