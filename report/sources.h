// The sources behind a result: their text, their paths, and whether they have changed since.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "similarity/result.h"
#include "store/workspace.h"

namespace saber::report {

// Sets the result's project and files, and gives the functions that its findings name their lines. The others
// lose their exhibits.
void addSources(similarity::Result& result, const store::Workspace& workspace);

// Compares the result's files with those on the disk now.
void checkFreshness(similarity::Result& result);

std::vector<const similarity::SourceFile*> staleFiles(const similarity::Result& result);
similarity::Freshness freshnessOf(const similarity::Result& result, std::string_view path);
// "src/a.c was edited after it was indexed, so its lines may be stale".
std::string staleNote(const similarity::Result& result, std::string_view path);

// Relative to the project if it lies there; otherwise absolute.
std::string projectPath(const similarity::Result& result, std::string_view path);

}  // namespace saber::report
