#include "instrument/index/templates/roles.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

#include <optional>

namespace saber::instrument {
namespace {

// An expression that is used in a way that only one role allows.
struct Use {
  const clang::Expr* operand = nullptr;
  TypeRole role{};
};

// Returns `it` for `it++` and the like, and any other expression unchanged.
const clang::Expr* withoutStep(const clang::Expr* operand) {
  operand = operand->IgnoreParens();
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(operand); unary && unary->isIncrementDecrementOp())
    return unary->getSubExpr();
  const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(operand);
  const bool steps = call != nullptr && (call->getOperator() == clang::OO_PlusPlus ||
                                         call->getOperator() == clang::OO_MinusMinus);
  return steps ? call->getArg(0) : operand;
}

Use useIn(const clang::Stmt& code) {
  if (const auto* operation = dyn_cast<clang::CXXOperatorCallExpr>(&code)) {
    const bool dereferences = operation->getOperator() == clang::OO_Star && operation->getNumArgs() == 1;
    return dereferences ? Use{withoutStep(operation->getArg(0)), TypeRole::Iterator} : Use{};
  }
  if (const auto* call = dyn_cast<clang::CallExpr>(&code)) return {call->getCallee(), TypeRole::Function};
  if (const auto* loop = dyn_cast<clang::CXXForRangeStmt>(&code))
    return {loop->getRangeInit(), TypeRole::Container};
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(&code);
      unary && unary->getOpcode() == clang::UO_Deref)
    return {withoutStep(unary->getSubExpr()), TypeRole::Iterator};
  const auto* member = dyn_cast<clang::CXXDependentScopeMemberExpr>(&code);
  if (member == nullptr || member->isImplicitAccess()) return {};
  return {member->getBase(), member->isArrow() ? TypeRole::Iterator : TypeRole::Container};
}

std::optional<TypeRole> roleByUse(const clang::TemplateTypeParmDecl& parameter, const clang::Stmt* code) {
  if (code == nullptr) return std::nullopt;
  if (const Use use = useIn(*code); use.operand != nullptr && !use.operand->getType().isNull()) {
    const auto* type = use.operand->getType()->getAs<clang::TemplateTypeParmType>();
    if (type != nullptr && type->getDepth() == parameter.getDepth() &&
        type->getIndex() == parameter.getIndex())
      return use.role;
  }
  for (const clang::Stmt* part : code->children()) {
    if (const auto role = roleByUse(parameter, part)) return role;
  }
  return std::nullopt;
}

// For a parameter that is only passed on, as to an algorithm of the library.
TypeRole roleByName(llvm::StringRef name) {
  const auto mentions = [&](std::initializer_list<llvm::StringRef> words) {
    return llvm::any_of(words, [&](llvm::StringRef word) { return name.contains_insensitive(word); });
  };
  if (name.ends_with("It") || mentions({"iter"})) return TypeRole::Iterator;
  if (name == "F" || name.ends_with("Op") || mentions({"fn", "func", "pred", "compar", "cmp", "call"}))
    return TypeRole::Function;
  return mentions({"container", "range", "seq", "vec"}) ? TypeRole::Container : TypeRole::Value;
}

}  // namespace

TypeRole guessRole(const clang::TemplateTypeParmDecl& parameter, const clang::FunctionDecl& pattern) {
  return roleByUse(parameter, pattern.getBody()).value_or(roleByName(parameter.getName()));
}

}  // namespace saber::instrument
