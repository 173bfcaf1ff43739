// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::LLVM::LLVMFuncOp::verify
"llvm.func"() <{function_type = !llvm.func<i32 ()>, sym_name = "s0"}> ({
  "llvm.resume"() : () -> ()
}) : () -> ()
