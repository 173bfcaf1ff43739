// Every form of type and attribute, on ops that have no definition.
!cell = tuple<i32, complex<f32>, none>
#tile = affine_map<(i, j)[n] -> (i floordiv 4, j mod n, -i + 2 * j - 1)>
#here = loc("demo.c":3:7 to 4:1)
%0:2 = "demo.pair"() <{cell = !cell, list = [1, 2.5, "three", @a::@b, unit, true]}> : () -> (si8, !demo.box<!cell, [4 x ?]>) loc(#here)
"demo.use"(%0#1) {map = #tile, set = affine_set<(i)[n] : (i - n >= 0, i == 2)>, kind = #demo.kind<fast, #tile, {depth = 2}> : i32} : (!demo.box<!cell, [4 x ?]>) -> () loc(callsite("inner" at fused<"pass">[#here, unknown]))

// -----

"demo.data"() {a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>, b = dense<(1.0, 0x7FC00000)> : tensor<3xcomplex<f32>>, c = dense<"0x01000200"> : vector<2xi16>, d = sparse<[[0, 1]], [2.5]> : tensor<2x2xf64>, e = dense<["x", "y"]> : tensor<2x!demo.text>} : () -> ()
"demo.more"() {"odd key" = array<i1: true, false>, f = array<f32: 1.5>, g = dense_resource<blob> : tensor<1xi32>, h = distinct[0]<"one\0A">, i = strided<[?, 1], offset: 4>, j = () -> (() -> i1)} : () -> ()

{-#
  dialect_resources: {
    builtin: {
      blob: "0x040000002A000000"
    }
  }
#-}

// -----

// A graph region, in which a use may come first, and a region of several blocks.
"demo.graph"() ({
  %0 = "demo.node"(%1) : (memref<?x4xf32, affine_map<(i, j) -> (j, i)>, 1>) -> tensor<*xbf16>
  %1 = "demo.node"(%0) : (tensor<*xbf16>) -> memref<?x4xf32, affine_map<(i, j) -> (j, i)>, 1>
}, {
^entry(%flag: i1 loc("flag")):
  "demo.branch"(%flag)[^left, ^right] : (i1) -> ()
^left:
  "demo.jump"()[^right] : () -> ()
^right:
  "demo.stop"() : () -> ()
}) : () -> ()
