// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::scf::InParallelOp::verify
%0 = "builtin.unrealized_conversion_cast"() : () -> tensor<i32>
%1 = "scf.forall"(%0) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 2>}> ({
^bb0(%arg0: index, %arg1: tensor<i32>):
  "scf.forall.in_parallel"() ({
    "tensor.parallel_insert_slice"() : () -> ()
  }) : () -> ()
}) : (tensor<i32>) -> tensor<i32>
