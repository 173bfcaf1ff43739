// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::acc::DataOp::print
"acc.data"() <{defaultAttr = #acc<defaultvalue none>, hasWaitDevnum = [], waitOperandsDeviceType = [#acc.device_type<none>]}> ({
}) : () -> ()
