#include "instrument/index/templates/attempts.h"

#include <set>

#include "instrument/index/templates/patterns.h"
#include "instrument/index/templates/roles.h"

namespace saber::instrument {
namespace {

constexpr std::size_t kMostCombinations = 128;  // enough for all pairs of types
constexpr std::size_t kMostExistingClasses = 2;

// Adds the parameters up to the last one that has no default. A pack takes all the arguments after it.
void addNeeded(const clang::TemplateParameterList* list, std::vector<const clang::NamedDecl*>& needed) {
  if (list == nullptr) return;
  const auto hasDefault = [](const clang::NamedDecl* parameter) {
    if (const auto* type = dyn_cast<clang::TemplateTypeParmDecl>(parameter))
      return type->hasDefaultArgument();
    if (const auto* value = dyn_cast<clang::NonTypeTemplateParmDecl>(parameter))
      return value->hasDefaultArgument();
    return cast<clang::TemplateTemplateParmDecl>(parameter)->hasDefaultArgument();
  };
  llvm::ArrayRef<const clang::NamedDecl*> parameters = list->asArray();
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i]->isParameterPack()) parameters = parameters.take_front(i + 1);
  }
  while (!parameters.empty() && hasDefault(parameters.back())) parameters = parameters.drop_back();
  llvm::append_range(needed, parameters);
}

std::vector<clang::CXXRecordDecl*> existingClasses(const clang::CXXRecordDecl& pattern) {
  const auto* partial = dyn_cast<clang::ClassTemplatePartialSpecializationDecl>(&pattern);
  const clang::ClassTemplateDecl* primary =
      partial != nullptr ? partial->getSpecializedTemplate() : pattern.getDescribedClassTemplate();
  std::vector<clang::CXXRecordDecl*> classes;
  if (primary == nullptr) return classes;
  for (clang::ClassTemplateSpecializationDecl* made : primary->specializations()) {
    if (made->hasDefinition() && made->getTemplateInstantiationPattern() == &pattern &&
        classes.size() < kMostExistingClasses) {
      classes.push_back(made->getDefinition());
    }
  }
  return classes;
}

}  // namespace

clang::TemplateParameterList* ownParameters(const clang::CXXRecordDecl& pattern) {
  if (const auto* partial = dyn_cast<clang::ClassTemplatePartialSpecializationDecl>(&pattern))
    return partial->getTemplateParameters();
  const clang::ClassTemplateDecl* primary = pattern.getDescribedClassTemplate();
  return primary != nullptr ? primary->getTemplateParameters() : nullptr;
}

AttemptPlanner::AttemptPlanner(clang::Sema& sema) : sema_(sema) {
  const clang::DeclarationName name = &sema.Context.Idents.get(kCandidateNamespace);
  const auto* all = sema.Context.getTranslationUnitDecl()->lookup(name).find_first<clang::NamespaceDecl>();
  if (all == nullptr) return;
  for (const clang::Decl* declared : all->decls()) {
    const auto* candidate = cast<clang::TypedefNameDecl>(declared);
    for (std::size_t role = 0; role < kRolePrefixes.size(); ++role) {
      if (candidate->getName().starts_with(kRolePrefixes[role]))
        typesByRole_[role].push_back(candidate->getUnderlyingType().getCanonicalType());
    }
  }
}

AttemptPlanner::Choices AttemptPlanner::choicesFor(const clang::NamedDecl& parameter,
                                                   const clang::FunctionDecl& pattern) const {
  clang::ASTContext& context = sema_.Context;
  Choices choices;
  const auto offer = [&](const clang::TemplateArgument& argument, clang::QualType valueType = {}) {
    choices.push_back(sema_.getTrivialTemplateArgumentLoc(argument, valueType, pattern.getLocation()));
  };
  if (const auto* type = dyn_cast<clang::TemplateTypeParmDecl>(&parameter)) {
    const auto& likeliest = typesByRole_[static_cast<std::size_t>(guessRole(*type, pattern))];
    llvm::SetVector<clang::QualType> candidates(likeliest.begin(), likeliest.end());
    for (const auto& others : typesByRole_) candidates.insert(others.begin(), others.end());
    for (const clang::QualType candidate : candidates) offer(candidate);
  } else if (const auto* value = dyn_cast<clang::NonTypeTemplateParmDecl>(&parameter)) {
    const clang::QualType number = value->getType()->isDependentType() ? context.IntTy : value->getType();
    if (!number->isIntegralOrEnumerationType()) return choices;
    // An integer is usually a size, and very small sizes leave little to compare.
    for (const unsigned candidate : {4, 1, 0}) {
      if (candidate <= 1 || !(number->isBooleanType() || number->isEnumeralType()))
        offer({context, context.MakeIntValue(candidate, number), number}, number);
    }
  }
  return choices;
}

void AttemptPlanner::addAttempts(const clang::FunctionDecl& pattern, clang::CXXRecordDecl* owner,
                                 llvm::ArrayRef<const clang::NamedDecl*> parameters,
                                 std::vector<Attempt>& attempts) const {
  std::vector<Choices> choices;
  for (const clang::NamedDecl* parameter : parameters) {
    if (choices.emplace_back(choicesFor(*parameter, pattern)).empty()) return;
  }
  // A breadth-first search, in which each step moves one parameter on to its next choice.
  using Combination = std::vector<std::size_t>;
  std::vector<Combination> queue{Combination(parameters.size())};
  std::set<Combination> seen;
  for (std::size_t next = 0; next < std::min(queue.size(), kMostCombinations); ++next) {
    Attempt& attempt = attempts.emplace_back();
    attempt.owner = owner;
    for (std::size_t i = parameters.size(); i-- > 0;) {
      Combination combination = queue[next];
      attempt.arguments[parameters[i]] = choices[i][combination[i]];
      if (++combination[i] < choices[i].size() && seen.insert(combination).second)
        queue.push_back(combination);
    }
  }
}

std::vector<Attempt> AttemptPlanner::attemptsFor(clang::FunctionDecl& pattern) const {
  std::vector<const clang::NamedDecl*> parameters;
  if (const auto* generic = pattern.getDescribedFunctionTemplate())
    addNeeded(generic->getTemplateParameters(), parameters);
  std::vector<Attempt> attempts;
  clang::CXXRecordDecl* owner = enclosingPattern(pattern);
  if (owner != nullptr) {
    for (clang::CXXRecordDecl* existing : existingClasses(*owner))
      addAttempts(pattern, existing, parameters, attempts);
  }
  for (; owner != nullptr; owner = enclosingPattern(*owner)) addNeeded(ownParameters(*owner), parameters);
  addAttempts(pattern, nullptr, parameters, attempts);
  return attempts;
}

}  // namespace saber::instrument
