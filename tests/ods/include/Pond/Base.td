// A dialect for the tests of the converter. It has one of each thing that ODS can say.
#ifndef POND_BASE
#define POND_BASE

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Pond_Dialect : Dialect {
  let name = "pond";
  let cppNamespace = "::park::pond";
  let description = [{
    Water is `!pond.water`. A !pond.fish<3, (i32) -> i32> swims in
    tensor<2x!pond.fish<1,
                        f32>>, and neither #alias nor bitvector<4> is a spelling.
    include "prose.td"
  }];
}

class Pond_Op<string name, list<Trait> traits = []> : Op<Pond_Dialect, name, traits>;

let cppNamespace = "::park::pond" in {
def Pond_Season : I32Enum<"Season", "a season", [I32EnumCase<"Wet", 1, "wet">, I32EnumCase<"Dry", 4, "dry">]>;
def Pond_Marks : I8BitEnum<"Marks", "marks", [I8BitEnumCaseBit<"Spots", 0, "spots">, I8BitEnumCaseBit<"Bars", 2, "bars">]>;
def Pond_Depth : I64EnumAttr<"Depth", "a depth", [I64EnumAttrCase<"Deep", 9, "deep">]>;
}

def Pond_SeasonAttr : EnumAttr<Pond_Dialect, Pond_Season, "season"> {
  let assemblyFormat = "`<` $value `>`";
}

def Pond_Fish : TypeDef<Pond_Dialect, "Fish", [MutableType]> {
  let mnemonic = "fish";
  let parameters = (ins "unsigned":$fins, OptionalParameter<"Marks">:$marks);
  let hasCustomAssemblyFormat = 1;
}

#endif
