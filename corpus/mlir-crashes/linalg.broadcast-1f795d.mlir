// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::linalg::BroadcastOp::verify
%0:2 = "builtin.unrealized_conversion_cast"() : () -> (tensor<i32>, tensor<1x2xi32>)
"linalg.broadcast"(%0#0, %0#1) <{dimensions = array<i64: 1, 1>}> ({
  "linalg.yield"() : () -> ()
}) : (tensor<i32>, tensor<1x2xi32>) -> ()
