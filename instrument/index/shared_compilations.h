// Keeps compiled files in the portable cache, so that another checkout need not compile them. A path is
// stored as a name below one of the compilation's own folders: that of its source, an include folder, or the
// system's. As in ccache, there are two steps. The source and its flags lead to lists of the files that were
// read, and the present contents of those files lead to the result.
#pragma once

#include <optional>

#include "core/function_ref.h"
#include "instrument/index/describe.h"

namespace saber::instrument {

// All that is needed to look one compilation up. The workspace must have a shared cache.
struct SharedCompilation {
  store::Workspace& workspace;
  const Compilation& compilation;
  Hash compiler = 0;                               // Clang::identity
  FunctionRef<Hash(const std::string&)> digestOf;  // of a file's text, or 0 if there is none
};

// Also puts the unit's bitcode into the workspace.
std::optional<IndexedFile> fetch(const SharedCompilation& shared);

// The outcome must list the files that were read. With `wasCached`, an entry that exists is left as it is.
void publish(const SharedCompilation& shared, const IndexedFile& outcome);

}  // namespace saber::instrument
