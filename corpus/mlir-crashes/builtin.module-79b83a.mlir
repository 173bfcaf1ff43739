// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::transform::TransformDialect::verifyOperationAttribute
"builtin.module"() ({
}, {
  "transform.named_sequence"() <{function_type = () -> (), sym_name = "s0"}> ({
    "transform.include"() <{failure_propagation_mode = 1 : i32, target = @s1}> : () -> ()
    "transform.yield"() : () -> ()
  }) : () -> ()
}) {transform.with_named_sequence} : () -> ()
