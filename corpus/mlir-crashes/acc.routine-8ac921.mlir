// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: libMLIR+a5e < mlir::detail::Parser::parseCommaSeparatedList
acc.routine @r func(@h) bind(
