// A dialect with one rule of each kind that ordeal takes from ODS.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Loom : Dialect { let name = "loom"; let cppNamespace = "::mill::loom"; }
class LoomOp<string name, list<Trait> traits = []> : Op<Loom, name, traits>;

def Spool : TypeDef<Loom, "Spool"> {
  let mnemonic = "spool";
  let parameters = (ins DefaultValuedParameter<"unsigned", "1">:$ply);
  let assemblyFormat = "(`<` $ply^ `>`)?";
}
def TwoPly : Type<And<[Spool.predicate,
    CPred<"::llvm::cast<::mill::loom::SpoolType>($_self).getPly() == 2">]>, "two-ply spool">;
def Dyed : Type<CPred<"::mill::loom::isDyed($_self)">, "dyed">;
def Weave : I32EnumAttr<"Weave", "weave", [I32EnumAttrCase<"plain", 0>, I32EnumAttrCase<"twill", 3>]> {
  let cppNamespace = "::mill::loom";
}

def SpinOp : LoomOp<"spin"> {
  let arguments = (ins VectorOfLengthAndType<[2, 4], [F32]>:$fibre, Weave:$weave,
                       OptionalAttr<ConfinedAttr<I64Attr, [IntPositive]>>:$turns, I64Prop:$batch);
  let results = (outs TwoPly);
}
def DyeOp : LoomOp<"dye"> { let arguments = (ins Dyed:$cloth, Index:$bath); }
def JoinOp : LoomOp<"join", [AllTypesMatch<["left", "right"]>]> {
  let arguments = (ins AnyType:$left, AnyType:$right);
}
def PickOp : LoomOp<"pick", [SameOperandsShape, PredOpTrait<"the result is an element",
    CPred<"getElementTypeOrSelf($warp) == $_op.getResult(0).getType()">, [SameOperandsShape]>]> {
  let arguments = (ins AnyTensor:$warp, AnyTensor:$weft);
  let results = (outs AnyType:$thread);
}
def PairOp : LoomOp<"pair", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<I1>:$ups, Variadic<Index>:$downs);
}
def BindOp : LoomOp<"bind", [AttrSizedOperandSegments]> {
  let arguments = (ins I1:$knot, Variadic<Index>:$ends);
}
def FrameOp : LoomOp<"frame", [IsolatedFromAbove, SingleBlockImplicitTerminator<"CutOp">]> {
  let regions = (region SizedRegion<1>:$body);
}
def CutOp : LoomOp<"cut", [Terminator, HasParent<"FrameOp">]>;
def BeatOp : LoomOp<"beat", [HasParent<"FrameOp">]>;
def ShedOp : LoomOp<"shed", [NoTerminator, RegionKindInterface]> {
  let regions = (region MinSizedRegion<1>:$body);
}
def MillOp : LoomOp<"mill", [Symbol, SymbolTable, NoTerminator]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region AnyRegion:$body);
}
// ordeal cannot hold this one: a table with no region.
def OddOp : LoomOp<"odd", [SymbolTable]>;
