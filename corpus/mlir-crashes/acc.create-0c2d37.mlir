// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::Type::getContext < mlir::TypeAttr::get < a helper of mlir::acc
acc.create varPtr(%a : !llvm.ptr)
