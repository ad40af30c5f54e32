// The `saber-syntax` program: parses a file with libclang and writes an encoded Syntax to standard output. It
// is a separate program so that saber itself does not have to load Clang.
#include <clang-c/Index.h>

#include <cstdio>
#include <map>
#include <memory>

#include "core/qualified_names.h"
#include "core/wire.h"
#include "instrument/plugin/kept_module.h"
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

// The file and offset of a cursor. For a macro's argument, this is where the argument was written.
std::pair<CXFile, unsigned> placeOf(CXCursor cursor) {
  std::pair<CXFile, unsigned> place{};
  clang_getFileLocation(clang_getCursorLocation(cursor), &place.first, nullptr, nullptr, &place.second);
  return place;
}

// Collects the Uses of one file.
struct UseFinder {
  CXFile file;
  Uses uses;

  bool isHere(CXCursor cursor) const { return clang_File_isEqual(placeOf(cursor).first, file) != 0; }

  void note(CXCursor cursor) {
    const CXCursor declaration = clang_getCursorReferenced(cursor);
    const UseKind kind = kindOf(declaration);
    const bool isName = clang_isReference(cursor.kind) || cursor.kind == CXCursor_DeclRefExpr ||
                        cursor.kind == CXCursor_MemberRefExpr ||
                        (cursor.kind == CXCursor_CallExpr && kind == UseKind::Constructor);
    if (!isName || !clang_isDeclaration(declaration.kind) ||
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
    UseFinder& finder = *static_cast<UseFinder*>(data);
    if (!finder.isHere(cursor))
      return parent.kind == CXCursor_TranslationUnit ? CXChildVisit_Continue : CXChildVisit_Recurse;
    finder.note(cursor);
    return CXChildVisit_Recurse;
  }
};

// Checks the enclosing classes too, since a member of a private class can be defined outside that class.
bool isAccessible(CXCursor declaration) {
  for (; clang_isDeclaration(declaration.kind); declaration = clang_getCursorSemanticParent(declaration)) {
    if (clang_getCXXAccessSpecifier(declaration) > CX_CXXPublic ||
        (declaration.kind == CXCursor_Namespace && clang_Cursor_isAnonymous(declaration)))
      return false;
  }
  return true;
}

CXChildVisitResult addDeclaration(CXCursor cursor, CXCursor /*parent*/, CXClientData syntax) {
  if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec) return CXChildVisit_Recurse;
  std::string file = take(clang_File_tryGetRealPathName(placeOf(cursor).first));
  if (!clang_isDeclaration(cursor.kind) || instrument::isSystemPath(file) || !isAccessible(cursor))
    return CXChildVisit_Continue;
  const bool isType = kindOf(cursor) == UseKind::Type || cursor.kind == CXCursor_UnionDecl ||
                      cursor.kind == CXCursor_EnumDecl ||
                      cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
  static_cast<Syntax*>(syntax)->declarations.push_back(
      {withoutTemplateArguments(qualifiedName(cursor)), std::move(file),
       isType && clang_isCursorDefinition(cursor) != 0,
       clang_getCursorAvailability(cursor) == CXAvailability_Deprecated});
  return isType ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

Syntax read(Question question, const char* path, const char* const* flags, int flagCount) {
  const Owned<void> index(clang_createIndex(0, 0), clang_disposeIndex);
  const unsigned options = question == Question::Uses
                               ? CXTranslationUnit_None
                               : CXTranslationUnit_SkipFunctionBodies | CXTranslationUnit_KeepGoing;
  CXTranslationUnit unit =
      clang_parseTranslationUnit(index.get(), path, flags, flagCount, nullptr, 0, options);
  if (!unit) return {"clang cannot read it"};
  const Owned<CXTranslationUnitImpl> owner(unit, clang_disposeTranslationUnit);
  Syntax syntax;
  for (unsigned i = 0; i < clang_getNumDiagnostics(unit) && syntax.error.empty(); ++i) {
    const Owned<void> diagnostic(clang_getDiagnostic(unit, i), clang_disposeDiagnostic);
    if (clang_getDiagnosticSeverity(diagnostic.get()) >= CXDiagnostic_Error)
      syntax.error = take(clang_getDiagnosticSpelling(diagnostic.get()));
  }
  const CXCursor root = clang_getTranslationUnitCursor(unit);
  if (question == Question::Declarations) {
    clang_visitChildren(root, addDeclaration, &syntax);
  } else {
    UseFinder finder{clang_getFile(unit, path)};
    clang_visitChildren(root, &UseFinder::visit, &finder);
    for (auto& [place, use] : finder.uses) syntax.uses.push_back(std::move(use));
  }
  return syntax;
}

}  // namespace
}  // namespace saber::reuse

int main(int count, char** words) {
  if (count < 3) {
    std::fputs("usage: saber-syntax u|d FILE FLAGS...\n", stderr);
    return 2;
  }
  const std::string bytes = saber::wire::encode(
      saber::reuse::read(saber::reuse::Question{words[1][0]}, words[2], words + 3, count - 3));
  return std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() ? 0 : 1;
}
