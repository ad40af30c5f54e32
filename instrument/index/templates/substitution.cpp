#include "instrument/index/templates/substitution.h"

#include <clang/AST/DeclFriend.h>
#include <clang/Sema/Template.h>
#include <clang/Sema/TemplateDeduction.h>

#include "instrument/index/templates/patterns.h"

namespace saber::instrument {
namespace {

// Two arguments are enough for a fold or a recursion to do something.
constexpr unsigned kPackLength = 2;

// Finds what a member of a class's pattern has become in the instantiated class. It keeps the place in the
// source of one of its declarations.
clang::NamedDecl* counterpartIn(const clang::CXXRecordDecl& owner, const clang::Decl& pattern) {
  for (clang::Decl* member : owner.decls()) {
    if (const auto* befriending = dyn_cast<clang::FriendDecl>(member)) member = befriending->getFriendDecl();
    const auto isThere = [&](const clang::Decl* one) { return one->getLocation() == member->getLocation(); };
    if (member != nullptr && !member->isImplicit() && llvm::any_of(pattern.redecls(), isThere))
      return dyn_cast<clang::NamedDecl>(member);
  }
  return nullptr;
}

class Substitution {
public:
  Substitution(clang::Sema& sema, const Attempt& attempt, clang::SourceLocation place)
      : sema_(sema), attempt_(attempt), place_(place) {}

  clang::FunctionDecl* functionFor(clang::FunctionDecl& pattern) {
    clang::FunctionTemplateDecl* written = pattern.getDescribedFunctionTemplate();
    clang::NamedDecl* declared = written;
    if (clang::CXXRecordDecl* outer = enclosingPattern(pattern)) {
      const clang::CXXRecordDecl* owner = attempt_.owner != nullptr ? attempt_.owner : classFor(*outer);
      declared = owner != nullptr ? counterpartIn(*owner, pattern) : nullptr;
    }
    auto* generic = dyn_cast_or_null<clang::FunctionTemplateDecl>(declared);
    if (generic == nullptr || written == nullptr) return dyn_cast_or_null<clang::FunctionDecl>(declared);

    clang::TemplateArgumentListInfo arguments = argumentsFor(*written->getTemplateParameters());
    clang::sema::TemplateDeductionInfo deduction(place_);
    clang::FunctionDecl* function = nullptr;
    const auto outcome = sema_.DeduceTemplateArguments(generic, &arguments, function, deduction);
    return outcome == clang::TemplateDeductionResult::Success ? function : nullptr;
  }

private:
  clang::TemplateArgumentListInfo argumentsFor(const clang::TemplateParameterList& parameters) const {
    clang::TemplateArgumentListInfo arguments(place_, place_);
    for (const clang::NamedDecl* parameter : parameters) {
      const auto chosen = attempt_.arguments.find(parameter);
      if (chosen == attempt_.arguments.end()) break;
      for (unsigned left = parameter->isParameterPack() ? kPackLength : 1; left > 0; --left)
        arguments.addArgument(chosen->second);
    }
    return arguments;
  }

  clang::CXXRecordDecl* classFor(clang::CXXRecordDecl& pattern) {
    const clang::QualType type = typeFor(pattern);
    if (type.isNull() || !sema_.isCompleteType(place_, type)) return nullptr;
    clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    return record != nullptr && !record->isInvalidDecl() ? record : nullptr;
  }

  clang::QualType typeFor(clang::CXXRecordDecl& pattern) {
    clang::CXXRecordDecl* outer = enclosingPattern(pattern);
    if (auto* partial = dyn_cast<clang::ClassTemplatePartialSpecializationDecl>(&pattern))
      return outer == nullptr ? typeMatching(*partial) : clang::QualType();
    clang::NamedDecl* declared = pattern.getDescribedClassTemplate();
    if (outer != nullptr) {
      const clang::CXXRecordDecl* owner = classFor(*outer);
      declared = owner != nullptr ? counterpartIn(*owner, pattern) : nullptr;
    }
    if (auto* generic = dyn_cast_or_null<clang::ClassTemplateDecl>(declared);
        generic && ownParameters(pattern)) {
      clang::TemplateArgumentListInfo arguments = argumentsFor(*ownParameters(pattern));
      return sema_.CheckTemplateIdType(clang::TemplateName(generic), place_, arguments);
    }
    const auto* plain = dyn_cast_or_null<clang::CXXRecordDecl>(declared);
    return plain != nullptr ? sema_.Context.getRecordType(plain) : clang::QualType();
  }

  // For `template <class T> class Box<T*>` and T = int, this is `Box<int*>`.
  clang::QualType typeMatching(clang::ClassTemplatePartialSpecializationDecl& partial) {
    llvm::SmallVector<clang::TemplateArgument> arguments;
    for (const clang::NamedDecl* parameter : *partial.getTemplateParameters()) {
      const auto chosen = attempt_.arguments.find(parameter);
      if (chosen == attempt_.arguments.end()) return {};
      const clang::TemplateArgument& argument = chosen->second.getArgument();
      const llvm::SmallVector<clang::TemplateArgument> pack(kPackLength, argument);
      arguments.push_back(parameter->isParameterPack()
                              ? clang::TemplateArgument::CreatePackCopy(sema_.Context, pack)
                              : argument);
    }
    clang::sema::TemplateDeductionInfo deduction(place_);
    const clang::Sema::InstantiatingTemplate scope(sema_, place_, &partial, arguments, deduction);
    return sema_.SubstType(partial.getInjectedSpecializationType(),
                           clang::MultiLevelTemplateArgumentList(&partial, arguments, true), place_, {});
  }

  clang::Sema& sema_;
  const Attempt& attempt_;
  clang::SourceLocation place_;
};

}  // namespace

clang::FunctionDecl* substitute(clang::Sema& sema, clang::FunctionDecl& pattern, const Attempt& attempt) {
  clang::FunctionDecl* function = Substitution(sema, attempt, pattern.getLocation()).functionFor(pattern);
  // The arguments may select another specialisation of the class or the function.
  const clang::FunctionDecl* origin =
      function != nullptr ? function->getTemplateInstantiationPattern() : nullptr;
  if (origin == nullptr || origin->getLocation() != pattern.getLocation()) return nullptr;
  clang::ConstraintSatisfaction satisfaction;
  const bool isAllowed = function->getTrailingRequiresClause() == nullptr ||
                         (!sema.CheckFunctionConstraints(function, satisfaction) && satisfaction.IsSatisfied);
  return isAllowed ? function : nullptr;
}

}  // namespace saber::instrument
