// Valid uses of every definition in shapes.irdl. No op leaves a binding for the next.
#set = affine_set<(d0) : (d0 >= 0)>
%i, %l, %f, %p = "u.values"() : () -> (i32, i64, f32, !s.pair<f32, i1>)
"s.same"(%i, %i) : (i32, i32) -> ()
"s.same"(%l, %l) : (i64, i64) -> ()
"s.apart"(%i, %l) : (i32, i64) -> ()
%0 = "s.choice"(%f) : (f32) -> f32
%1 = "s.choice"(%i) : (i32) -> i32
"s.equal"() {a = 1.0 : f32, b = 0x3F800000 : f32} : () -> ()
"s.equal"() {a = 0.1 : f16, b = 9.997550e-02 : f16} : () -> ()
"s.equal"() {a = dense<[1, 1]> : tensor<2xi8>, b = dense<1> : tensor<2xi8>} : () -> ()
"s.equal"() {a = loc(fused["a", unknown, "a"]), b = loc("a"(unknown))} : () -> ()
"s.equal"() {a = loc(fused["a", fused["b", "a"]]), b = loc(fused["a", "b"])} : () -> ()
"s.equal"() {a = loc(fused[]), b = loc(unknown)} : () -> ()
"s.equal"() {a = loc(fused<1>[]), b = loc(fused<1>[unknown])} : () -> ()
"s.maybe"() : () -> ()
"s.maybe"(%i) {undeclared} : (i32) -> ()
"s.many"(%i, %i, %f) {operandSegmentSizes = array<i32: 2, 1>} : (i32, i32, f32) -> ()
%2 = "s.first"(%p) : (!s<pair<f32, i1>>) -> f32
%3 = "s.constant"() {type = i8, value = #s.level<3>} : () -> i8
%4:2 = "u.values"() : () -> (tensor<2x!s.twin<i8, i8>>, !s.pair<#set, [#set]>)
"s.body"() ({
^bb0(%n: index):
  "u.end"() : () -> ()
}, {
  "u.end"() : () -> ()
}, {
}) : () -> ()

// -----

// expected-error @below {{unknown-op}}
"s.saem"() : () -> ()

// -----

%i = "u.value"() : () -> i32
// expected-error @below {{operand-count}}
"s.maybe"(%i, %i) : (i32, i32) -> ()

// -----

// expected-error @below {{result-count}}
%0 = "s.maybe"() : () -> i32

// -----

// expected-error @below {{region-count}}
"s.body"() : () -> ()

// -----

// expected-error @below {{segment-sizes}}
"s.many"() : () -> ()

// -----

%i = "u.value"() : () -> i32
// expected-error @below {{segment-sizes}}
"s.many"(%i) {operandSegmentSizes = array<i32: 2, 0>} : (i32) -> ()

// -----

%i = "u.value"() : () -> i32
// expected-error @below {{segment-sizes}}
"s.many"(%i, %i) {operandSegmentSizes = array<i32: 0, 2>} : (i32, i32) -> ()

// -----

// expected-error @below {{missing-attribute}}
%0 = "s.constant"() {type = i8} : () -> i8

// -----

// expected-error @below {{attribute-kind}}
%0 = "s.constant"() {type = i8, value = 3} : () -> i8

// -----

// expected-error @below {{unexpected-properties}}
"s.maybe"() <{a}> : () -> ()

// -----

%i, %l = "u.values"() : () -> (i32, i64)
// expected-error @below {{wanted i32, the type of 'a', got i64}}
"s.same"(%i, %l) : (i32, i64) -> ()

// -----

// A choice is a variable too.
%i = "u.value"() : () -> i32
// expected-error @below {{type-mismatch}}
%0 = "s.choice"(%i) : (i32) -> f32

// -----

%l = "u.value"() : () -> i64
// expected-error @below {{operand-type}}
%0 = "s.choice"(%l) : (i64) -> i32

// -----

// A variadic slot has one type.
%i, %l = "u.values"() : () -> (i32, i64)
// expected-error @below {{type-mismatch}}
"s.many"(%i, %l) {operandSegmentSizes = array<i32: 2, 0>} : (i32, i64) -> ()

// -----

// Variables reach into parameters.
%p = "u.value"() : () -> !s.pair<f32, i1>
// expected-error @below {{type-mismatch}}
%0 = "s.first"(%p) : (!s.pair<f32, i1>) -> i1

// -----

// And across attributes.
// expected-error @below {{type-mismatch}}
%0 = "s.constant"() {type = i8, value = #s.level<3>} : () -> i16

// -----

// expected-error @below {{type-mismatch}}
"s.equal"() {a = 0.1 : f32, b = 9.997550e-02 : f32} : () -> ()

// -----

// expected-error @below {{region-arguments}}
"s.body"() ({
^bb0(%n: index):
  "u.end"() : () -> ()
}, {
^bb0(%n: index):
  "u.end"() : () -> ()
}, {
}) : () -> ()

// -----

// expected-error @below {{block-count}}
"s.body"() ({
^bb0(%n: index):
  "u.end"() : () -> ()
^bb1:
  "u.end"() : () -> ()
}, {
}, {
}) : () -> ()

// -----

// No op of IRDL is a terminator.
"s.body"() ({
^bb0(%n: index):
  // expected-error @below {{missing-terminator}}
  "s.maybe"() : () -> ()
}, {
}, {
}) : () -> ()

// -----

// expected-error @below {{invalid-type}}
%0 = "u.value"() : () -> !s.twin<i8, i16>

// -----

// expected-error @below {{invalid-type}}
%0 = "u.value"() : () -> !s.pair<i8>

// -----

// expected-error @below {{invalid-type}}
%0 = "u.value"() : () -> !s.triple

// -----

// expected-error @below {{invalid-type}}
%0 = "u.value"() : () -> memref<2x!s.twin<i8, i8>>

// -----

// expected-error @below {{invalid-type}}
%0 = "u.value"() : () -> vector<2x!s.twin<i8, i8>>

// -----

// expected-error @below {{invalid-attribute}}
"u.op"() {a = #s.level<"high">} : () -> ()

// -----

// mlir-opt differs: it keeps the bindings of an alternative that has failed.
%p, %i = "u.values"() : () -> (!s.pair<f32, f32>, i32)
"s.retry"(%p, %i) : (!s.pair<f32, f32>, i32) -> ()

// -----

// mlir-opt differs: it takes the regions in the order of their constraints.
"s.crossed"() ({
  "u.end"() : () -> ()
}, {
^bb0(%n: index):
  "u.end"() : () -> ()
}) : () -> ()

// -----

// Metadata keeps a fused location of one part.
// expected-error @below {{type-mismatch}}
"s.equal"() {a = loc(fused<1>["a"]), b = loc("a")} : () -> ()

// -----

// expected-error @below {{type-mismatch}}
"s.equal"() {a = loc("f":1:2 to :2), b = loc("f":1:2)} : () -> ()
