// The project's own files that a test file needs, built with the sanitizers.
#pragma once

#include <set>
#include <span>

#include "reuse/writing/test_file.h"

namespace saber::reuse {

inline const std::vector<std::string> kSanitizers{"-fsanitize=address,undefined",
                                                  "-fno-sanitize-recover=all"};

class CodeUnderTest {
public:
  CodeUnderTest(Sources& sources, store::Workspace& workspace, std::filesystem::path folder, unsigned jobs)
      : sources_(sources), workspace_(workspace), folder_(std::move(folder)), jobs_(jobs) {}

  std::vector<UnitId> unitsNeeded(const Rendered& rendered) const;
  // Symbols that a link has missed: the sanitizers and a test's own code need some that no indexed file
  // imports.
  void require(std::span<const std::string> symbols) { required_.insert(symbols.begin(), symbols.end()); }
  // Gives the compiler's error, or nothing. The workspace caches the objects.
  std::string build(const std::vector<UnitId>& units);
  std::filesystem::path objectOf(UnitId unit) const;

private:
  Sources& sources_;
  store::Workspace& workspace_;
  std::filesystem::path folder_;
  unsigned jobs_;
  std::set<std::string> required_;
};

}  // namespace saber::reuse
