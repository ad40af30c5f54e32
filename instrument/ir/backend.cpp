#include "instrument/ir/backend.h"

#include <llvm/Analysis/CGSCCPassManager.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Scalar/SROA.h>

#include <stdexcept>

namespace saber::ir {
namespace {

constexpr const char* kTriple = "x86_64-pc-linux-gnu";

std::unique_ptr<llvm::TargetMachine> makeMachine(Tier tier) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeX86AsmParser();
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(kTriple, error);
  if (!target) throw std::runtime_error(error);
  llvm::TargetOptions options;
  options.TrapUnreachable = true;
  options.NoTrapAfterNoreturn = false;
  // Or optimised and unoptimised code would round differently.
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      kTriple, "x86-64", "", options, llvm::Reloc::PIC_, llvm::CodeModel::Small,
      tier == Tier::Quick ? llvm::CodeGenOptLevel::None : llvm::CodeGenOptLevel::Less));
}

template <class Code>
void runPipeline(llvm::PassBuilder& builder, std::string_view pipeline, Code& code,
                 llvm::AnalysisManager<Code>& analyses) {
  llvm::PassManager<Code> passes;
  if (llvm::Error error = builder.parsePassPipeline(passes, pipeline))
    throw std::logic_error(llvm::toString(std::move(error)));
  passes.run(code, analyses);
  analyses.clear();
}

}  // namespace

struct Backend::State {
  Tier tier;
  std::unique_ptr<llvm::TargetMachine> machine = makeMachine(tier);
  llvm::PassBuilder builder{machine.get()};
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager cycles;
  llvm::ModuleAnalysisManager modules;
};

Backend::Backend(Tier tier) : state_(new State{tier}) {
  State& state = *state_;
  state.builder.registerModuleAnalyses(state.modules);
  state.builder.registerCGSCCAnalyses(state.cycles);
  state.builder.registerFunctionAnalyses(state.functions);
  state.builder.registerLoopAnalyses(state.loops);
  state.builder.crossRegisterProxies(state.loops, state.functions, state.cycles, state.modules);
}

Backend::~Backend() = default;

Tier Backend::tier() const {
  return state_->tier;
}

void Backend::promoteLocals(llvm::Function& function) {
  if (function.hasOptNone()) return;
  llvm::SROAPass(llvm::SROAOptions::PreserveCFG).run(function, state_->functions);
  state_->functions.clear();
}

void Backend::run(llvm::Module& module, std::string_view pipeline) {
  runPipeline(state_->builder, pipeline, module, state_->modules);
}

void Backend::run(llvm::Function& function, std::string_view pipeline) {
  runPipeline(state_->builder, pipeline, function, state_->functions);
}

std::string Backend::emit(llvm::Module& module) {
  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream(object);
  llvm::legacy::PassManager passes;
  if (state_->machine->addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile)) {
    throw std::runtime_error("this LLVM cannot write x86-64 objects");
  }
  passes.run(module);
  return std::string(object);
}

}  // namespace saber::ir
