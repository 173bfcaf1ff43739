// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::ArrayAttr::getValue < a helper of mlir::acc
"acc.data"() <{defaultAttr = #acc<defaultvalue none>, waitOperandsDeviceType = [#acc.device_type<none>]}> ({
}) : () -> ()
