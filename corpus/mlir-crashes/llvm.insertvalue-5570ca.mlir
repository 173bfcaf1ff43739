// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::LLVM::InsertValueOp::verify
%0:2 = "builtin.unrealized_conversion_cast"() : () -> (!llvm.struct<(i32, i32)>, i32)
%1 = "llvm.insertvalue"(%0#0, %0#1) <{position = array<i64: 4294967296>}> : (!llvm.struct<(i32, i32)>, i32) -> !llvm.struct<(i32, i32)>
