// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::acc::HostDataOp::verify
"func.func"() <{function_type = (!llvm.ptr) -> (), sym_name = "s0"}> ({
^bb0(%arg0: !llvm.ptr):
  "acc.host_data"(%arg0) <{operandSegmentSizes = array<i32: 0, 1>}> ({
  }) : (!llvm.ptr) -> ()
}) : () -> ()
