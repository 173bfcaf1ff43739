// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::LLVM::InvokeOp::print
"llvm.func"() <{function_type = !llvm.func<i32 ()>, personality = @s0, sym_name = "s1"}> ({
  "llvm.invoke"()[^bb1, ^bb1] <{op_bundle_sizes = array<i32>}> : () -> ()
^bb1:
  %0 = "llvm.landingpad"() <{cleanup}> : () -> i32
  "llvm.br"()[^bb1] : () -> ()
}) : () -> ()
