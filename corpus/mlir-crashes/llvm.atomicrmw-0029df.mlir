// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::LLVM::AtomicRMWOp::verifyInvariantsImpl
%0:2 = "builtin.unrealized_conversion_cast"() : () -> (!llvm.ptr, tensor<i32>)
%1 = "llvm.atomicrmw"(%0#0, %0#1) <{bin_op = 1 : i64, ordering = 7 : i64}> : (!llvm.ptr, tensor<i32>) -> i32
