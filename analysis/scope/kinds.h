// Recognises test code, generated code and vendored (third-party) code by the names of files and folders and
// by header comments. saber leaves these kinds of code out of its results by default.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "analysis/scope/comments.h"
#include "analysis/settings.h"

namespace saber::scope {

using analysis::Exclusion;

// Judges a folder by its name, or by signs that a build system created it.
std::optional<Exclusion> kindOfFolder(const std::filesystem::path& folder);

// The kinds of each folder on the way from `top` down to `file`, and then those of the file's name.
std::vector<Exclusion> kindsOfPath(const std::filesystem::path& file, const std::filesystem::path& top);

// Whether the comments that open a file say that a tool wrote it.
bool saysItIsGenerated(const Comments& comments);

}  // namespace saber::scope
