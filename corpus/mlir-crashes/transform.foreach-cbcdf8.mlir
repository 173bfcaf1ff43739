// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::transform::detail::verifyTransformOpInterface
"transform.foreach"() ({
  "func.func"() <{function_type = () -> (), sym_name = "f0"}> ({
    "transform.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()
