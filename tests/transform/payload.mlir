func.func @ops(%x: i32, %flag: i1, %n: index) -> i32 {
  %sum = arith.addi %x, %x {tag = 1 : i8} : i32
  %far = arith.addi %n, %n {tag = 2 : i8} : index
  %pair:2 = "t.pair"(%sum) {tag = 1 : i8} : (i32) -> (i32, f32)
  scf.if %flag {
    "t.then"() : () -> ()
  } else {
    "t.else"() : () -> ()
  }
  return %pair#0 : i32
}

func.func @loops(%n: index, %x: i32, %flag: i1) -> (i32, i32) {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %once:2 = scf.for %i = %0 to %1 step %1 iter_args(%a = %n, %b = %x) -> (index, i32) {
    %inner = scf.for %j = %1 to %2 step %2 iter_args(%c = %b) -> i32 {
      %square = arith.muli %c, %c : i32
      "t.body"(%i, %j, %a) : (index, index, index) -> ()
      scf.yield %square : i32
    }
    scf.yield %i, %inner : index, i32
  }
  %never = scf.for %i = %2 to %1 step %n iter_args(%a = %x) -> i32 {
    scf.yield %once#1 : i32
  }
  scf.for %i = %0 to %2 step %1 { "t.twice"(%i) : (index) -> () }
  scf.for %i = %0 to %n step %1 { "t.unknown_end"(%i) : (index) -> () }
  scf.for %i = %0 to %1 step %n { "t.unknown_step"(%i) : (index) -> () }
  scf.for %i = %n to %n step %1 { "t.same_bounds"(%i) : (index) -> () }
  %exact = arith.addi %n, %1 overflow<nsw> : index
  scf.for %i = %n to %exact step %1 { "t.one_further"(%i) : (index) -> () }
  scf.for unsigned %i = %n to %exact step %1 { "t.may_wrap"(%i) : (index) -> () }
  %top = arith.constant -128 : i8
  %below = arith.constant 127 : i8
  %step = arith.constant 1 : i8
  scf.for unsigned %i = %below to %top step %step : i8 { "t.unsigned"(%i) : (i8) -> () }
  scf.for %i = %below to %top step %step : i8 { "t.signed"(%i) : (i8) -> () }
  scf.while : () -> () {
    scf.condition(%flag)
  } do {
    scf.yield
  }
  return %once#1, %never : i32, i32
}
