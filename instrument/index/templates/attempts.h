// Chooses the template arguments to try for a function, and their order.
#pragma once

#include <clang/Sema/Sema.h>

#include <vector>

#include "instrument/index/templates/protocol.h"

namespace saber::instrument {

// One choice of arguments for a function and for the class templates around it.
struct Attempt {
  // If set, the function's class is this one, which the file has already instantiated.
  clang::CXXRecordDecl* owner = nullptr;
  // An argument for each template parameter that needs one.
  llvm::SmallDenseMap<const clang::NamedDecl*, clang::TemplateArgumentLoc> arguments;
};

// The template parameters of a class itself, without those of the classes around it. Null if it has none.
clang::TemplateParameterList* ownParameters(const clang::CXXRecordDecl& pattern);

class AttemptPlanner {
public:
  // Reads the types to try from the end of the source.
  explicit AttemptPlanner(clang::Sema& sema);

  // The likeliest come first. With more than two parameters, the unlikeliest are left out.
  std::vector<Attempt> attemptsFor(clang::FunctionDecl& pattern) const;

private:
  using Choices = std::vector<clang::TemplateArgumentLoc>;

  Choices choicesFor(const clang::NamedDecl& parameter, const clang::FunctionDecl& pattern) const;
  void addAttempts(const clang::FunctionDecl& pattern, clang::CXXRecordDecl* owner,
                   llvm::ArrayRef<const clang::NamedDecl*> parameters, std::vector<Attempt>& attempts) const;

  clang::Sema& sema_;
  std::array<std::vector<clang::QualType>, kRolePrefixes.size()> typesByRole_;
};

}  // namespace saber::instrument
