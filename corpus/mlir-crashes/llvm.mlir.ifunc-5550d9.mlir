// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::LLVM::IFuncOp::verifySymbolUses
"llvm.mlir.ifunc"() <{i_func_type = i32, linkage = #llvm.linkage<weak>, resolver = @s0, resolver_type = index, sym_name = "ifunc"}> : () -> ()
