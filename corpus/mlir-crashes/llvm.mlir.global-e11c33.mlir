// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: libMLIR+8e6
"llvm.mlir.global"() <{global_type = i64, linkage = #llvm.linkage<common>, sym_name = "common", value = dense_resource<dense_resource_test_5xf32> : tensor<f32>}> ({
}) : () -> ()
