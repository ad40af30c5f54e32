// Finds the user's templates in Clang's syntax tree. As in Clang, a "pattern" is the definition from which a
// function or a class is instantiated.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>

#include <vector>

#include "instrument/index/templates/protocol.h"

namespace saber::instrument {

// The function templates and the functions of class templates that the user's files define, in source order.
std::vector<clang::FunctionDecl*> findPatterns(clang::ASTContext& context);

TemplateFunction describePattern(const clang::FunctionDecl& pattern);

// The class template, or class within one, that declares a member or defines a friend. Null if there is none.
clang::CXXRecordDecl* enclosingPattern(clang::Decl& declaration);

}  // namespace saber::instrument
