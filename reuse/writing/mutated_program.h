// A test program in which the code under test has mutants: small deliberate bugs, of which one at a time can
// be switched on. With none switched on, it tells which of them, and which functions, a test reaches.
#pragma once

#include <map>

#include "instrument/ir/mutation.h"
#include "reuse/writing/test_program.h"

namespace saber::reuse {

struct CodeSite {
  FunctionId function{};
  std::uint32_t line = 0;
  ir::MutationKind kind = ir::MutationKind::None;
};

class MutatedProgram {
public:
  using SiteId = std::uint64_t;

  // Links `program` again, with mutants in `functions`. These are in order of importance, because only the
  // files of the first few are mutated. Throws Unsupported if that cannot be built.
  MutatedProgram(Sources& sources, CodeUnderTest& code, const TestProgram& program,
                 std::span<const FunctionId> functions, unsigned jobs);

  const CodeSite& site(SiteId id) const { return sites_.at(id); }
  // The sites that each test reaches when it runs alone.
  std::vector<std::set<SiteId>> sitesReachedBy(std::span<const std::string> tests) const;
  host::Finished runMutant(SiteId id, std::span<const std::string> tests) const;

private:
  const TestProgram& program_;
  unsigned jobs_;
  std::map<SiteId, CodeSite> sites_;
};

}  // namespace saber::reuse
