#include "instrument/index/templates/patterns.h"

#include <clang/AST/DeclFriend.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include "instrument/plugin/kept_module.h"

namespace saber::instrument {
namespace {

// Empty if the place is in no file.
std::string fileOf(clang::SourceLocation place, const clang::SourceManager& sources) {
  llvm::SmallString<256> path;
  const clang::PresumedLoc presumed = sources.getPresumedLoc(place);
  if (presumed.isInvalid() || llvm::sys::fs::real_path(presumed.getFilename(), path)) return {};
  return path.str().str();
}

bool isUsersPattern(const clang::FunctionDecl& function) {
  if (!function.isTemplated() || !function.doesThisDeclarationHaveABody() || function.isDefaulted() ||
      function.isConsteval()) {
    return false;
  }
  const std::string file = fileOf(function.getLocation(), function.getASTContext().getSourceManager());
  return !file.empty() && !isSystemPath(file);
}

void collectPatterns(const clang::DeclContext& scope, std::vector<clang::FunctionDecl*>& patterns) {
  const clang::SourceManager& sources = scope.getParentASTContext().getSourceManager();
  for (clang::Decl* declared : scope.decls()) {
    if (declared->isImplicit() || sources.isInSystemHeader(declared->getLocation())) continue;
    if (const auto* befriending = dyn_cast<clang::FriendDecl>(declared))
      declared = befriending->getFriendDecl();
    if (const auto* generic = dyn_cast_or_null<clang::TemplateDecl>(declared))
      declared = generic->getTemplatedDecl();
    if (declared == nullptr) continue;
    if (auto* function = dyn_cast<clang::FunctionDecl>(declared)) {
      if (isUsersPattern(*function)) patterns.push_back(function);
    } else if (const auto* record = dyn_cast<clang::CXXRecordDecl>(declared)) {
      if (record->getTemplateInstantiationPattern() == nullptr) collectPatterns(*record, patterns);
    } else if (isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declared)) {
      collectPatterns(*cast<clang::DeclContext>(declared), patterns);
    }
  }
}

// Qualified, and without template arguments.
std::string nameOf(const clang::FunctionDecl& function) {
  std::string name = function.getNameAsString();
  if (isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function))
    name = name.substr(0, name.find('<'));
  for (const clang::DeclContext* scope = function.getDeclContext(); scope != nullptr;
       scope = scope->getParent()) {
    if (const auto* named = dyn_cast<clang::NamedDecl>(scope);
        named != nullptr && named->getIdentifier() != nullptr)
      name = named->getName().str() + "::" + name;
  }
  return name;
}

std::string signatureOf(const clang::FunctionDecl& function, const std::string& name,
                        const clang::PrintingPolicy& style) {
  const auto declare = [&](clang::QualType type, const std::string& declarator) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    type.print(stream, style, declarator);
    return text;
  };
  std::vector<std::string> parameters;
  for (const clang::ParmVarDecl* parameter : function.parameters())
    parameters.push_back(declare(parameter->getType(), parameter->getNameAsString()));
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  const std::string call =
      name + "(" + llvm::join(parameters, ", ") + (method != nullptr && method->isConst() ? ") const" : ")");
  return isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl, clang::CXXConversionDecl>(function)
             ? call
             : declare(function.getDeclaredReturnType(), call);
}

}  // namespace

std::vector<clang::FunctionDecl*> findPatterns(clang::ASTContext& context) {
  std::vector<clang::FunctionDecl*> patterns;
  collectPatterns(*context.getTranslationUnitDecl(), patterns);
  return patterns;
}

TemplateFunction describePattern(const clang::FunctionDecl& pattern) {
  const clang::ASTContext& context = pattern.getASTContext();
  const clang::SourceManager& sources = context.getSourceManager();
  clang::PrintingPolicy style = context.getPrintingPolicy();
  style.AnonymousTagLocations = false;
  TemplateFunction function{.file = fileOf(pattern.getLocation(), sources),
                            .line = sources.getPresumedLineNumber(pattern.getLocation()),
                            .endLine = sources.getPresumedLineNumber(pattern.getEndLoc()),
                            .name = nameOf(pattern)};
  function.signature = signatureOf(pattern, function.name, style);
  function.textHash = hashText(clang::Lexer::getSourceText(
      sources.getExpansionRange(pattern.getSourceRange()), sources, context.getLangOpts()));
  return function;
}

clang::CXXRecordDecl* enclosingPattern(clang::Decl& declaration) {
  auto* record = dyn_cast<clang::CXXRecordDecl>(declaration.getDeclContext());
  if (record == nullptr) record = dyn_cast<clang::CXXRecordDecl>(declaration.getLexicalDeclContext());
  return record != nullptr && record->isDependentContext() ? record : nullptr;
}

}  // namespace saber::instrument
