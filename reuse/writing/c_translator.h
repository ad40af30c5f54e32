// Translates the drafts of tests for C functions from C++ to C. It knows the few C++ constructs that saber
// itself writes for C types. Any other construct is left as it is, so the test that uses it does not compile.
#pragma once

#include <map>
#include <span>

#include "reuse/source/edits.h"
#include "reuse/writing/test_file.h"

namespace saber::reuse {

class CTranslator {
public:
  // `pieces` are all those of the file.
  CTranslator(Sources& sources, std::span<const Piece* const> pieces);

  // Each statement stays on its line.
  std::string translate(std::string_view source);
  // The functions that stand for the lambdas that have been translated.
  const std::vector<std::string>& callbacks() const { return callbacks_; }

private:
  void readTags(std::string_view header);
  // Adds `struct`, `union` or `enum` to the names in a type that need it.
  std::string inC(std::string_view type) const;

  // These add the edits for a construct that starts at the token `at`. Later tokens are translated first.
  void translateWord(std::size_t at);
  void translateLibraryName(std::size_t at);
  void translateCast(std::size_t at);
  void translateAuto(std::size_t at);
  void translateBraces(std::size_t at);
  void translateLambda(std::size_t at);

  bool is(std::size_t at, std::string_view text) const { return at < tokens_.size() && tokens_[at] == text; }
  void replace(std::size_t first, std::size_t last, std::string text);
  std::string translated(Tokens tokens) const;

  const Program& program_;
  std::map<std::string, FunctionId, std::less<>> functions_;
  std::map<std::string, TypeRef, std::less<>> valueTypes_;  // of the globals, and of the functions' results
  std::set<std::string, std::less<>> typeNames_;
  std::map<std::string, std::string, std::less<>> keywords_;  // for each tag that is not also a typedef
  std::vector<std::string> callbacks_;
  // By function type and result.
  std::map<std::pair<std::string, std::string>, std::string> callbackNames_;

  std::string_view source_;
  std::vector<Token> tokens_;
  std::vector<Edit> edits_;
};

}  // namespace saber::reuse
