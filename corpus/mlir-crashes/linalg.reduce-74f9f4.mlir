// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::linalg::ReduceOp::verify
"linalg.reduce"() <{dimensions = array<i64>}> ({
  "linalg.yield"() : () -> ()
}) : () -> ()
