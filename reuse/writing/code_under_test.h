// Works out which of the project's source files a generated test file must be linked with, and compiles them
// with the sanitizers.
#pragma once

#include <set>
#include <span>

#include "host/process.h"
#include "reuse/writing/test_file.h"

namespace saber::reuse {

inline const std::vector<std::string> kSanitizers{"-fsanitize=address,undefined",
                                                  "-fno-sanitize-recover=all"};

class CodeUnderTest {
public:
  CodeUnderTest(Sources& sources, store::Workspace& workspace, std::filesystem::path folder, unsigned jobs)
      : sources_(sources), workspace_(workspace), folder_(std::move(folder)), jobs_(jobs) {}

  std::vector<UnitId> unitsNeeded(const RenderedFile& rendered) const;
  // Adds symbols that the linker reported as undefined. The sanitizers and the test's own code can need
  // symbols that no indexed file imports.
  void require(std::span<const std::string> symbols) { required_.insert(symbols.begin(), symbols.end()); }
  // Returns the compiler's first error, or an empty string. The workspace caches the object files.
  std::string build(const std::vector<UnitId>& units);
  std::filesystem::path objectOf(UnitId unit) const;

  // The compiler, the flags and the source of a unit.
  std::vector<std::string> compileCommand(UnitId unit) const;
  // Changes whenever the unit's code does.
  Hash digestOf(UnitId unit) const;
  // Runs a compiler's command with `-o output`, unless the workspace has its result for this digest. Returns
  // the compiler's first error, or an empty string.
  std::string compileOnce(std::vector<std::string> command, Hash digest,
                          const std::filesystem::path& output) const;
  // Runs a compiler or a linker in the folder.
  host::Finished runTool(std::vector<std::string> command) const;
  const std::filesystem::path& folder() const { return folder_; }

private:
  Sources& sources_;
  store::Workspace& workspace_;
  std::filesystem::path folder_;
  unsigned jobs_;
  std::set<std::string> required_;
};

}  // namespace saber::reuse
