// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::LLVM::AliasOp::parse
llvm.mlir.alias @f {}  {
}
