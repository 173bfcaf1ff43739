// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::gpu::GPUFuncOp::verifyBody
"gpu.module"() <{sym_name = "s0"}> ({
  "gpu.func"() <{function_type = (i32) -> ()}> ({
  ^bb0:
  }) {sym_name = "s1", workgroup_attributions = -1 : i64} : () -> ()
}) : () -> ()
