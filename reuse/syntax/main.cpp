// saber-syntax FILE FLAGS...: prints a Syntax. It is a program of its own so that saber starts without Clang.
#include <clang-c/Index.h>

#include <cstdio>
#include <map>
#include <memory>

#include "core/wire.h"
#include "reuse/syntax/syntax.h"

namespace saber::reuse {
namespace {

using Uses = std::map<std::pair<std::uint64_t, UseKind>, Use>;

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

std::string take(CXString string) {
  const char* text = clang_getCString(string);
  std::string copy = text ? text : "";
  clang_disposeString(string);
  return copy;
}

std::string qualifiedName(CXCursor declaration) {
  std::string name = take(clang_getCursorSpelling(declaration));
  for (CXCursor scope = clang_getCursorSemanticParent(declaration); clang_isDeclaration(scope.kind);
       scope = clang_getCursorSemanticParent(scope)) {
    if (scope.kind != CXCursor_LinkageSpec && !clang_Cursor_isAnonymous(scope))
      name.insert(0, take(clang_getCursorSpelling(scope)) + "::");
  }
  return name;
}

UseKind kindOf(CXCursor declaration) {
  switch (declaration.kind) {
    case CXCursor_FunctionDecl:
      return UseKind::Function;
    case CXCursor_CXXMethod:
      return clang_CXXMethod_isStatic(declaration) ? UseKind::Function : UseKind::Method;
    case CXCursor_Constructor:
      return UseKind::Constructor;
    case CXCursor_StructDecl:
    case CXCursor_ClassDecl:
    case CXCursor_ClassTemplate:
      return UseKind::Type;
    default:
      return UseKind::Other;
  }
}

// In a macro's argument, where that was written.
std::pair<CXFile, unsigned> placeOf(CXCursor cursor) {
  std::pair<CXFile, unsigned> place{};
  clang_getFileLocation(clang_getCursorLocation(cursor), &place.first, nullptr, nullptr, &place.second);
  return place;
}

struct Walk {
  CXFile file;
  Uses uses;

  bool isHere(CXCursor cursor) const { return clang_File_isEqual(placeOf(cursor).first, file) != 0; }

  void note(CXCursor cursor) {
    const CXCursor declaration = clang_getCursorReferenced(cursor);
    const UseKind kind = kindOf(declaration);
    const bool names = clang_isReference(cursor.kind) || cursor.kind == CXCursor_DeclRefExpr ||
                       cursor.kind == CXCursor_MemberRefExpr ||
                       (cursor.kind == CXCursor_CallExpr && kind == UseKind::Constructor);
    if (!names || !clang_isDeclaration(declaration.kind) ||
        clang_Location_isInSystemHeader(clang_getCursorLocation(declaration)))
      return;
    const bool isPrototype =
        kind == UseKind::Function && clang_Cursor_isNull(clang_getCursorDefinition(declaration));
    if (isHere(declaration) && !isPrototype) return;
    const unsigned offset = placeOf(cursor).second;
    uses.try_emplace(
        {offset, kind},
        Use{kind, offset, qualifiedName(declaration),
            kind <= UseKind::Constructor ? take(clang_Cursor_getMangling(declaration)) : "",
            isHere(declaration) ? "" : take(clang_File_tryGetRealPathName(placeOf(declaration).first))});
  }

  static CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data) {
    Walk& walk = *static_cast<Walk*>(data);
    if (!walk.isHere(cursor))
      return parent.kind == CXCursor_TranslationUnit ? CXChildVisit_Continue : CXChildVisit_Recurse;
    walk.note(cursor);
    return CXChildVisit_Recurse;
  }
};

Syntax read(const char* path, const char* const* flags, int flagCount) {
  const Owned<void> index(clang_createIndex(0, 0), clang_disposeIndex);
  CXTranslationUnit unit =
      clang_parseTranslationUnit(index.get(), path, flags, flagCount, nullptr, 0, CXTranslationUnit_None);
  if (!unit) return {"clang cannot read it"};
  const Owned<CXTranslationUnitImpl> owner(unit, clang_disposeTranslationUnit);
  for (unsigned i = 0; i < clang_getNumDiagnostics(unit); ++i) {
    const Owned<void> diagnostic(clang_getDiagnostic(unit, i), clang_disposeDiagnostic);
    if (clang_getDiagnosticSeverity(diagnostic.get()) >= CXDiagnostic_Error)
      return {take(clang_getDiagnosticSpelling(diagnostic.get()))};
  }
  Walk walk{clang_getFile(unit, path)};
  clang_visitChildren(clang_getTranslationUnitCursor(unit), &Walk::visit, &walk);
  Syntax syntax;
  for (auto& [place, use] : walk.uses) syntax.uses.push_back(std::move(use));
  return syntax;
}

}  // namespace
}  // namespace saber::reuse

int main(int count, char** words) {
  if (count < 2) {
    std::fputs("usage: saber-syntax FILE FLAGS...\n", stderr);
    return 2;
  }
  const std::string bytes = saber::wire::encode(saber::reuse::read(words[1], words + 2, count - 2));
  return std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() ? 0 : 1;
}
