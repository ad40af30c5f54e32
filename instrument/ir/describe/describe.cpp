#include "instrument/ir/describe/describe.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>

#include <map>
#include <stdexcept>

#include "instrument/ir/describe/body.h"
#include "instrument/ir/describe/code_graph.h"
#include "instrument/ir/describe/type_table.h"
#include "instrument/ir/source/call_abi.h"
#include "instrument/ir/source/decisions.h"
#include "instrument/ir/source/names.h"

namespace saber::ir {
namespace {

FunctionKind kindOf(llvm::Function& function) {
  const llvm::DISubprogram& source = *function.getSubprogram();
  if (!classOf(source)) return FunctionKind::Free;
  if (isClosure(source.getScope())) return FunctionKind::Lambda;
  if (source.getName().starts_with("~")) return FunctionKind::Destructor;
  if (isConstructorOrDestructor(function.getName())) return FunctionKind::Constructor;
  return objectSlotOf(function) ? FunctionKind::Method : FunctionKind::StaticMethod;
}

std::uint32_t endLineOf(const llvm::Function& function) {
  const llvm::DISubprogram& source = *function.getSubprogram();
  std::uint32_t last = source.getLine();
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    const llvm::DILocation* place = instruction.getDebugLoc();
    if (!place || place->getInlinedAt() || pathOf(place->getFile()) != pathOf(source.getFile())) continue;
    // A constructor also runs the initialisers of members that are declared after it.
    if (isa<llvm::ReturnInst>(instruction) && isConstructor(source))
      return std::max(source.getLine(), place->getLine());
    last = std::max(last, place->getLine());
  }
  return last;
}

UnitSize sizeOf(const llvm::Module& module) {
  UnitSize size{.instructions = module.getInstructionCount()};
  for (const llvm::GlobalVariable& global : module.globals()) {
    if (global.isDeclaration()) continue;
    // A constant that holds addresses is written when it is linked.
    const bool isReadOnly = global.isConstant() && !global.getInitializer()->needsRelocation();
    (isReadOnly ? size.constantBytes : size.variableBytes) +=
        module.getDataLayout().getTypeAllocSize(global.getValueType());
  }
  return size;
}

class Describer {
public:
  explicit Describer(llvm::Module& module) : module_(module), inventory_(module), graph_(inventory_) {}

  Unit describe() {
    if (module_.debug_compile_units().empty())
      throw std::runtime_error("the module has no debug information; compile it with -g");
    unit_.source = pathOf((*module_.debug_compile_units_begin())->getFile());
    for (llvm::Function* function : inventory_.functions)
      unit_.functions.push_back(describeFunction(*function));
    findDiscardable();
    countLambdasWithTheirFunctions();
    findInitialisers();
    shareInitialisersConstants();
    for (llvm::GlobalVariable* global : inventory_.globals) unit_.globals.push_back(describeGlobal(*global));
    for (llvm::GlobalValue& value : module_.global_values()) addSymbol(value);
    unit_.types = types_.finish();
    unit_.size = sizeOf(module_);
    return std::move(unit_);
  }

private:
  void addSignature(llvm::Function& code, Function& function) {
    std::vector<std::string> written;
    for (const Variable& parameter : parametersOf(code)) {
      const llvm::DIType* type = parameter.source->getType();
      const std::string name = parameter.source->getName().str();
      if (parameter.source->isArtificial() && (name == "this" || name == "vtt")) {
        function.isConst |= bare(cast<llvm::DIDerivedType>(bare(type).type)->getBaseType()).isConst;
        continue;
      }
      function.parameters.push_back({name, types_.add(type), isRead(parameter.storage)});
      written.push_back(declaration(type, name));
    }
    if (code.isVarArg()) written.emplace_back("...");
    const llvm::DITypeRefArray types = code.getSubprogram()->getType()->getTypeArray();
    const llvm::DIType* result = types.size() > 0 ? types[0] : nullptr;
    function.result = types_.add(result);
    function.signature =
        function.name + "(" + llvm::join(written, ", ") + (function.isConst ? ") const" : ")");
    if (function.kind != FunctionKind::Constructor && function.kind != FunctionKind::Destructor) {
      function.signature = declaration(result, function.signature);
    }
  }

  Function describeFunction(llvm::Function& code) {
    const llvm::DISubprogram& source = *code.getSubprogram();
    Function function{.symbol = code.getName().str(),
                      .name = qualified(source.getScope(), source.getName()),
                      .file = pathOf(source.getFile()),
                      .line = source.getLine(),
                      .endLine = endLineOf(code),
                      .kind = kindOf(code),
                      .owner = types_.add(classOf(source)),
                      .isInternal = source.isLocalToUnit(),
                      .trivial = whyTrivial(code, inventory_),
                      .refusal = callAbiOf(code).refusal,
                      .forwardsTo = forwardedSymbol(code),
                      .fieldsUsed = fieldsUsedBy(code)};
    addSignature(code, function);
    if (classOf(source) && source.getDeclaration()) {
      function.isPublic = isPublic(source.getDeclaration()->getFlags(), *classOf(source));
    }
    const ControlFlow flow = controlFlowOf(code);
    function.complexity = flow.complexity;
    for (const Decision& decision : flow.decisions) llvm::append_range(function.branches, decision.ways);
    llvm::GlobalValue* const roots[] = {&code};
    function.codeHash = graph_.hash(roots);
    function.layoutFreeHash = layoutFreeGraph_.hash(roots);
    CodeGraph::References references = graph_.references(roots);
    function.libraryHash = references.libraryHash;
    function.references = std::move(references.symbols);
    collectConstants(code, function.constants);
    return function;
  }

  void findDiscardable() {
    const std::vector<std::string> used = graph_.references(rootsOf(module_, inventory_)).symbols;
    const llvm::DenseSet<llvm::StringRef> isUsed(used.begin(), used.end());
    for (auto [code, function] : llvm::zip(inventory_.functions, unit_.functions))
      function.isDiscardable = code->isDiscardableIfUnused() && !isUsed.contains(code->getName());
  }

  // A function also gets the constants and the complexity of its lambdas and local classes.
  void countLambdasWithTheirFunctions() {
    llvm::DenseMap<const llvm::DIScope*, Function*> byScope;
    for (auto [code, function] : llvm::zip(inventory_.functions, unit_.functions))
      byScope[code->getSubprogram()] = &function;
    // The instances of a generic lambda have one class, and count once.
    std::map<std::pair<Function*, const llvm::DIScope*>, std::uint32_t> decisions;
    for (auto [code, inner] : llvm::zip(inventory_.functions, unit_.functions)) {
      const llvm::DIScope* const owner = code->getSubprogram()->getScope();
      for (const llvm::DIScope* scope = owner; scope; scope = scope->getScope()) {
        Function* outer = byScope.lookup(scope);
        if (!outer) continue;
        collectConstants(*code, outer->constants);
        std::uint32_t& most = decisions[{outer, owner}];
        if (inner.kind == FunctionKind::Lambda) most = std::max(most, inner.complexity - 1);
      }
    }
    for (const auto& [place, count] : decisions) place.first->complexity += count;
  }

  void findInitialisers() {
    for (llvm::Function& function : module_) {
      if (!isStaticInitialiser(function)) continue;
      for (llvm::Instruction& instruction : llvm::instructions(function)) {
        if (isa<llvm::LoadInst>(instruction)) continue;
        for (llvm::Value* operand : instruction.operand_values()) {
          const llvm::Value* global = operand->stripInBoundsConstantOffsets();
          if (isa<llvm::GlobalVariable>(global)) initialisers_[global].insert(&function);
        }
      }
    }
  }

  // The keys of a table such as a std::map are in the code that fills it before `main`.
  void shareInitialisersConstants() {
    for (auto [code, function] : llvm::zip(inventory_.functions, unit_.functions)) {
      llvm::SetVector<llvm::Function*> fillers;
      for (llvm::Instruction& instruction : llvm::instructions(*code)) {
        for (llvm::Value* operand : instruction.operand_values()) {
          auto* global = dyn_cast<llvm::GlobalVariable>(operand->stripInBoundsConstantOffsets());
          const auto found = initialisers_.find(global);
          if (found != initialisers_.end() && !global->isConstant() && variableOf(*global))
            fillers.insert(found->second.begin(), found->second.end());
        }
      }
      for (const llvm::Function* filler : fillers) collectConstants(*filler, function.constants);
    }
  }

  Global describeGlobal(llvm::GlobalVariable& variable) {
    const llvm::DIGlobalVariable& source = *variableOf(variable);
    const llvm::DIDerivedType* member = source.getStaticDataMemberDeclaration();
    std::vector<llvm::GlobalValue*> roots{&variable};
    if (!variable.isConstant()) llvm::append_range(roots, initialisers_[&variable]);
    Global global{.symbol = variable.getName().str(),
                  .name = qualified(member ? member->getScope() : source.getScope(), source.getName()),
                  .type = types_.add(source.getType()),
                  .scope = isa_and_nonnull<llvm::DILocalScope>(source.getScope()) ? GlobalScope::Function
                           : variable.hasLocalLinkage()                           ? GlobalScope::File
                                                                                  : GlobalScope::Program,
                  .isConstant = variable.isConstant() || bare(source.getType()).isConst ||
                                (variable.hasLocalLinkage() && !mayBeWritten(variable)),
                  .initialHash = graph_.hash(roots),
                  .references = graph_.references(roots).symbols};
    std::erase(global.references, global.symbol);
    return global;
  }

  void addSymbol(llvm::GlobalValue& value) {
    if (value.hasLocalLinkage() || value.getName().starts_with("llvm.")) return;
    if (value.isDeclaration()) return unit_.imports.push_back(value.getName().str());
    const llvm::GlobalObject* original = isa<llvm::GlobalAlias>(value) ? value.getAliaseeObject() : nullptr;
    Export& offered = unit_.exports.emplace_back(
        Export{value.getName().str(), original ? original->getName().str() : "", value.isWeakForLinker()});
    // Each file that uses a discardable one has its own copy.
    if (inventory_.holds(&value) || value.isDiscardableIfUnused()) return;
    llvm::GlobalValue* const roots[] = {&value};
    CodeGraph::References references = graph_.references(roots);
    offered.libraryHash = references.libraryHash;
    offered.references = std::move(references.symbols);
  }

  llvm::Module& module_;
  Inventory inventory_;
  CodeGraph graph_;
  TypeTable types_;
  LayoutNames layoutNames_{module_};
  CodeGraph layoutFreeGraph_{inventory_, &layoutNames_};
  llvm::DenseMap<const llvm::Value*, llvm::SetVector<llvm::Function*>> initialisers_;
  Unit unit_;
};

}  // namespace

Unit describe(llvm::Module& module) {
  return Describer(module).describe();
}

}  // namespace saber::ir
