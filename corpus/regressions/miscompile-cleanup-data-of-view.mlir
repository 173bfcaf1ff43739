// The clean-up gave a view that is passed on whole its old type by way of `data` of that view.
%0:2 = "builtin.unrealized_conversion_cast"() : () -> (i1, !buf.ptr<i32>)
%1 = "buf.decl"(%0#1) : (!buf.ptr<i32>) -> !buf.buffer<i32, [], {}>
%2 = "arith.select"(%0#0, %1, %1) : (i1, !buf.buffer<i32, [], {}>, !buf.buffer<i32, [], {}>) -> !buf.buffer<i32, [], {}>
