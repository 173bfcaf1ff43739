include "Pond/Base.td"

def Wet : OpInterface<"WetOpInterface">;
def Soaked : OpInterface<"SoakedOpInterface", [Wet]>;

def Pond_SwimOp : Pond_Op<"swim", [SingleBlockImplicitTerminator<"LeaveOp">, Soaked,
                                   AllTypesMatch<["out", "fish"]>, AttrSizedOperandSegments]> {
  let description = [{
    ```mlir
    pond.swim {
      pond.leave
    }
    ```
  }];
  let arguments = (ins Arg<Pond_Fish, "who">:$fish, Optional<I32>:$speed,
                       DenseI32ArrayAttr:$sizes, VariadicOfVariadic<I32, "sizes">:$shoals,
                       OptionalAttr<Pond_SeasonAttr>:$season, DefaultValuedAttr<Pond_Depth, "9">:$depth);
  let results = (outs Pond_Fish:$out);
  let regions = (region SizedRegion<1>:$body, VariadicRegion<AnyRegion>:$more);
  let hasRegionVerifier = 1;
}

def Tangle : Type<And<[
    Neg<CPred<"a($_self) // why\n  && b(\"x  // y\")">>,
    SubstLeaves<"$_self", "outer($_self)",
      Concat<"all($_self, ", SubstLeaves<"$_self", "inner($_self)", Or<[CPred<"c($_self)">, Or<[]>]>>, ")">>]>, "a tangle">;

def Pond_KnotOp : Pond_Op<"knot"> {
  let arguments = (ins Tangle);
  let hasVerifier = 1;
}

def Pond_StockOp : Pond_Op<"stock"> {
  let arguments = (ins UnitProp:$unit, I64Prop:$count, BoolProp:$flag, StringProp:$label,
                       IntArrayProp<I32Prop>:$dense, ArrayProp<StringProp>:$names,
                       OptionalProp<I64Prop>:$maybe, DefaultValuedProp<EnumProp<Pond_Marks>, "0">:$marks,
                       EnumPropWithAttrForm<Pond_Season, Pond_SeasonAttr>:$season,
                       ConfinedProp<I32Prop, CPred<"$_self > 0">>:$positive, Property<"Mine">:$own);
}

include "Inner.td"
