// Connects a result with the user's source files: adds the functions' source lines to it, makes paths
// relative to the project, and detects files that have changed since they were indexed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/document.h"
#include "store/workspace.h"

namespace saber::report {

// Sets the result's project and files, and adds source lines to the functions that its findings name. The
// other functions lose their traces.
void addSources(Document& result, const store::Workspace& workspace);

// Compares the result's files with those on the disk now.
void checkFreshness(Document& result);

std::vector<const SourceFile*> staleFiles(const Document& result);
// "src/a.c was edited after it was indexed, so its lines and findings may be stale". Empty if it is current.
std::string staleNote(const Document& result, std::string_view path);

// Relative to the project if it lies there; otherwise absolute.
std::string projectPath(const Document& result, std::string_view path);

}  // namespace saber::report
