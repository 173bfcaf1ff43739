// RUN: mlir-opt-22 --allow-unregistered-dialect %s
// ordeal-finding 1 crash: mlir::NamedAttribute::operator < mlir::NamedAttrList::push_back < a helper of mlir::linalg
linalg.depthwise_conv_2d_nhwc_hwc <1>
