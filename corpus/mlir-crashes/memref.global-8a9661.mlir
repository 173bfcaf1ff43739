// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::Type::getContext < mlir::Type::print
"memref.global"() <{initial_value = dense<0> : vector<2xi32>, sym_name = "s0", type = memref<i32>}> : () -> ()
