// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::spirv::FuncOp::verifyBody
"spirv.func"() <{function_control = #spirv.function_control<None>, function_type = () -> i32, sym_name = "s0"}> ({
  "spirv.ReturnValue"() : () -> ()
}) : () -> ()
