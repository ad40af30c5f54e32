// Puts saber's pass at the start of clang's pipeline, where the module is still as the user wrote it.
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>

#include <cstdlib>

#include "instrument/plugin/keep_module.h"
#include "instrument/plugin/kept_module.h"
#include "instrument/plugin/recording_probes.h"

namespace saber::instrument {
namespace {

struct SaberPass : llvm::PassInfoMixin<SaberPass> {
  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& /*analyses*/) {
    // The plugin may be named twice, or be given its own output.
    if (isKept(module)) return llvm::PreservedAnalyses::all();
    addRecordingProbes(module, keepModule(module));
    if (std::getenv(kStripDebugVariable)) llvm::StripDebugInfo(module);
    return llvm::PreservedAnalyses::none();
  }
};

void registerPasses(llvm::PassBuilder& builder) {
  builder.registerPipelineStartEPCallback(
      [](llvm::ModulePassManager& passes, llvm::OptimizationLevel) { passes.addPass(SaberPass()); });
}

}  // namespace
}  // namespace saber::instrument

extern "C" llvm::PassPluginLibraryInfo saberPassesInfo() {
  return {LLVM_PLUGIN_API_VERSION, "saber", "1", saber::instrument::registerPasses};
}
