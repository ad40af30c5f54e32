// A generated test file, and how it is turned into text. The file is a list of pieces, so that a test that
// fails can be removed together with the helpers and includes that only it needs. saber drafts its pieces in
// C++ with GoogleTest's macros, and `render` translates them for the file's framework.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "reuse/writing/frameworks.h"

namespace saber::reuse {

// One top-level declaration: a test, a fixture, a helper or a prototype.
struct Piece {
  std::string text;
  std::string test;  // "Suite.Name", if it is a test
  // The identifier that it declares. The piece is written only if another piece uses that identifier. A piece
  // with an empty key is always written.
  std::string key;
  std::vector<std::string> namespaces;
  std::vector<Header> headers;
  std::vector<std::string> systemHeaders;  // in addition to the standard headers inferred from its text
  std::vector<FunctionId> functions;       // the functions under test that it calls
};

struct TestFile {
  std::filesystem::path path;  // where it will be written; include paths depend on this
  std::string heading;         // the comment at the top
  TestStyle style;
  std::vector<Piece> pieces;

  std::vector<std::string> tests() const;
  void remove(const std::string& test);
  // "Suite.Name", with a number added if the file has such a test.
  std::string freshName(const std::string& suite, const std::string& name) const;
};

struct RenderedFile {
  std::string text;
  std::vector<const Piece*> pieces;   // those that were written
  std::vector<const Piece*> pieceAt;  // indexed by line number; null for a line outside all pieces
  std::vector<std::string> flags;     // needed to compile it
  // The line number of each `#include` of a project header, and that header's path.
  std::vector<std::pair<std::uint32_t, std::string>> headerLines;
};

RenderedFile render(const TestFile& file, Sources& sources);

// Puts text on one line, so that it is safe to write in a `//` comment.
std::string forComment(std::string_view text);

}  // namespace saber::reuse
