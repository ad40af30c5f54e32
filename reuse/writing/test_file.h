// A GoogleTest file, as pieces that can be left out one by one.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "reuse/source/sources.h"

namespace saber::reuse {

struct Piece {
  std::string text;
  std::string test;  // "Suite.Name", if it is a test
  // Otherwise the identifier that it declares. It is written only if that is used, or always if there is
  // none.
  std::string key;
  std::vector<std::string> namespaces;
  std::vector<Header> headers;
  std::vector<std::string> systemHeaders;  // beyond the standard ones that its text shows it to need
  std::vector<FunctionId> functions;       // of the code under test, that it calls
};

struct TestFile {
  std::filesystem::path path;  // where it is meant to go, which decides how headers are named
  std::string heading;         // a comment
  std::vector<Piece> pieces;

  std::vector<std::string> tests() const;
  void remove(const std::string& test);
  // "Suite.Name", with a number added if the file has such a test.
  std::string freshName(const std::string& suite, const std::string& name) const;
};

struct Rendered {
  std::string text;
  std::vector<const Piece*> pieces;   // that it holds
  std::vector<const Piece*> pieceAt;  // by line from 1, or null
  std::vector<std::string> flags;     // that compiling it takes
  std::vector<std::pair<std::uint32_t, std::string>> headerLines;
};

Rendered render(const TestFile& file, Sources& sources);

// Text from the user's code, made fit for a `//` comment.
std::string forComment(std::string_view text);

}  // namespace saber::reuse
