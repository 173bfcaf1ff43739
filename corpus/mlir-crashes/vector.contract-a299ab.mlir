// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::MLIRContext::getLoadedDialects < mlir::detail::DialectInterfaceCollectionBase::DialectInterfaceCollectionBase < mlir::AsmState::AsmState
module {
  vector.contract {} %0, %0, %0 : vector<1x1xf32> into f32
