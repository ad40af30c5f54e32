#include "instrument/refresh/library_assertions.h"

#include "host/files.h"
#include "instrument/index/index.h"

namespace saber::instrument {

Program withoutLibraryAssertions(const Program& program, const store::Workspace& workspace, unsigned jobs) {
  const host::ScratchFolder folder;
  store::Workspace scratch(folder / "workspace", store::Opening::CreateIfMissing);
  std::vector<CodeBase> codeBases = program.codeBases();
  for (CodeBase& codeBase : codeBases) {
    std::optional<store::Origin> origin = store::originOf(workspace, codeBase.name);
    // What the user's own build compiles never has the assertions.
    if (!origin || origin->method == store::IndexMethod::Build || origin->hasBinaries) continue;
    origin->flags.emplace_back("-U_GLIBCXX_ASSERTIONS");
    codeBase = indexAgain(scratch, codeBase, *origin, jobs).codeBase;
  }
  return Program(std::move(codeBases));
}

}  // namespace saber::instrument
