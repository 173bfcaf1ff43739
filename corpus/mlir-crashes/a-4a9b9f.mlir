// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::FloatType::getWidth < mlir::Type::getIntOrFloatBitWidth < mlir::detail::Parser::parseDenseArrayAttr
module {
  "a"() {x = array<index
