// Custom syntax, with each fault on a known line.
func.func @valid(%a: i32) -> i32 {
  // ---------- a rule of dashes is no marker ----------
  return %a : i32 loc("source.c":700:1)
}

// -----

func.func @invalid(%a: i32 loc("source.c":800:1)) -> i64 {
  // expected-error @below {{return-mismatch}}
  return %a : i32 loc (#place)
}
#place = loc(callsite("source.c":900:1 at "source.c":1:1))

// -----

func.func @misspelt() {
  // expected-error @below {{syntax}}
  retur
}

// -----

// expected-error @below {{undefined-value}}
"t.generic"(%nothing) : (i1) -> ()

// -----

"func.func"() <{function_type = () -> (), sym_name = "mixed"}> ({
  // expected-error @below {{undefined-symbol}}
      func.call @nothing() {where = loc("value")} : () -> ()
  "func.return"() : () -> ()
}) : () -> ()
