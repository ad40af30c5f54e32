// The entry of saber-templates. It runs when clang has parsed a file, just before the code is generated.
// protocol.h describes its arguments.
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Sema/SemaConsumer.h>
#include <llvm/Support/MemoryBuffer.h>

#include <fstream>
#include <optional>

#include "core/wire.h"
#include "instrument/index/templates/instantiator.h"
#include "instrument/index/templates/patterns.h"

namespace saber::instrument {
namespace {

class TemplateConsumer final : public clang::SemaConsumer {
public:
  explicit TemplateConsumer(std::vector<std::string> arguments) : arguments_(std::move(arguments)) {}

  void InitializeSema(clang::Sema& sema) override { sema_ = &sema; }

  // Clang also passes each function here that it has instantiated.
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (const clang::Decl* declared : group) {
      const auto* function = dyn_cast<clang::FunctionDecl>(declared);
      const auto* pattern = function != nullptr ? function->getTemplateInstantiationPattern() : nullptr;
      if (pattern == nullptr) continue;
      instantiated_.insert(pattern->getLocation());
      if (instantiator_) instantiator_->noteInstantiated(*function);
    }
    return true;
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    if (arguments_.empty() || context.getDiagnostics().hasErrorOccurred()) return;
    const std::vector<clang::FunctionDecl*> patterns = findPatterns(context);
    if (arguments_.size() > 1) instantiate(patterns, arguments_[1]);
    std::vector<TemplateFunction> functions;
    for (const clang::FunctionDecl* pattern : patterns) {
      functions.push_back(describePattern(*pattern));
      functions.back().isInstantiated = instantiated_.contains(pattern->getLocation());
    }
    std::ofstream(arguments_[0], std::ios::binary) << wire::encode(functions);
  }

private:
  void instantiate(std::vector<clang::FunctionDecl*> patterns, const std::string& idFile) {
    const auto file = llvm::MemoryBuffer::getFile(idFile);
    if (!file) return;
    const auto ids = wire::decode<std::vector<Hash>>((*file)->getBuffer());
    std::erase_if(patterns, [&](const clang::FunctionDecl* pattern) {
      return !llvm::is_contained(ids, describePattern(*pattern).id());
    });
    instantiator_.emplace(*sema_, patterns).run();
    instantiator_.reset();
  }

  std::vector<std::string> arguments_;
  clang::Sema* sema_ = nullptr;
  llvm::DenseSet<clang::SourceLocation> instantiated_;  // the places of the patterns
  std::optional<Instantiator> instantiator_;
};

class TemplateAction final : public clang::PluginASTAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& /*compiler*/,
                                                        llvm::StringRef /*file*/) override {
    return std::make_unique<TemplateConsumer>(arguments_);
  }

  bool ParseArgs(const clang::CompilerInstance& /*compiler*/,
                 const std::vector<std::string>& arguments) override {
    arguments_ = arguments;
    return true;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }

  std::vector<std::string> arguments_;
};

const clang::FrontendPluginRegistry::Add<TemplateAction> kRegistration(kTemplatePluginName,
                                                                       "lists and instantiates templates");

}  // namespace
}  // namespace saber::instrument
