// Gives access to the source files of an indexed program, as they are on disk now: their outlines, their
// compile flags, and the headers that they include. Each file is read at most once.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/program.h"
#include "reuse/source/outline.h"
#include "reuse/syntax/syntax.h"
#include "store/unit_flags.h"

namespace saber::reuse {

// A header of the project, and a unit whose compile flags can be used to compile that header.
struct Header {
  std::string path;
  UnitId unit{};

  bool operator==(const Header& other) const { return path == other.path; }
};

class Sources {
public:
  Sources(const Program& theProgram, store::Workspace& theWorkspace)
      : Sources(theProgram, theWorkspace, store::unitFlags(theWorkspace)) {}
  // For a program that the workspace does not hold.
  Sources(const Program& theProgram, store::Workspace& theWorkspace, store::FlagsByDigest flags)
      : program(theProgram), workspace(theWorkspace), flags_(std::move(flags)) {}

  const Outline& outline(const std::string& path);

  // The flags that the unit was indexed with, without those that only one compiler understands.
  std::vector<std::string> flagsOf(UnitId unit) const;
  bool isC(UnitId unit) const;
  std::vector<std::filesystem::path> includeFolders(UnitId unit) const;
  // The path that an `#include` in the file `includer` refers to. Nothing for a system header.
  std::optional<std::string> find(const Inclusion& include, const std::string& includer, UnitId unit) const;
  // The project's headers that the unit includes, under any `#if`. Direct includes come first.
  const std::vector<std::string>& headersOf(UnitId unit);

  // Runs `saber-syntax` on a file with the unit's flags. Several threads may call this at once.
  Syntax parse(Question question, const std::string& path, UnitId unit) const;

  // The function declarations whose qualified name ends with `name`, each with its file. This searches
  // outlines, so it also finds headers that no unit includes and that therefore have no compile flags.
  std::vector<std::pair<std::string, const Declaration*>> functionsDeclared(std::string_view name);

  const Program& program;
  store::Workspace& workspace;

private:
  store::FlagsByDigest flags_;
  std::map<std::string, Outline> outlines_;
  std::map<UnitId, std::vector<std::string>> headers_;
};

}  // namespace saber::reuse
