// A program's files as they are now: their flags, and what the project's headers declare.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/program.h"
#include "reuse/source/outline.h"
#include "store/unit_flags.h"

namespace saber::reuse {

// A header of the project, and the unit whose flags suit it.
struct Header {
  std::string path;
  UnitId unit{};

  bool operator==(const Header& other) const { return path == other.path; }
};

class Sources {
public:
  Sources(const Program& theProgram, const store::Workspace& workspace)
      : program(theProgram), flags_(store::unitFlags(workspace)) {}

  const Outline& outline(const std::string& path);

  // The portable flags that it was indexed with.
  std::vector<std::string> flagsOf(UnitId unit) const;
  bool isC(UnitId unit) const;
  std::vector<std::filesystem::path> includeFolders(UnitId unit) const;
  // Nothing for a header of the system.
  std::optional<std::string> find(const Include& include, const std::string& includer, UnitId unit) const;

  // The header, among those that the unit includes, through which another file can use this name.
  std::optional<Header> headerDeclaring(UnitId unit, std::string_view name);
  // The same for a type whose members must be visible.
  std::optional<Header> headerDefining(UnitId unit, std::string_view name);
  // Whether the name is declared where a test cannot use it, such as a private nested class.
  bool isHidden(UnitId unit, std::string_view name);

  // Whether the header marks every function of this name so, by an attribute or a macro.
  bool isDeprecated(const Header& header, std::string_view name);

  // The declarations of functions in any header of any unit whose name is, or ends with, this.
  std::vector<std::pair<std::string, const Declaration*>> functionsDeclared(std::string_view name);

  const Program& program;

private:
  struct Name {
    bool isAccessible = false;
    bool hasBody = false;
    bool isDeprecated = true;
  };
  using Names = std::map<std::string, Name, std::less<>>;

  const std::vector<std::string>& headersOf(UnitId unit);
  const Names& namesIn(const std::string& header);

  store::FlagsByDigest flags_;
  std::map<std::string, Outline> outlines_;
  std::map<std::string, Names> names_;
  std::map<UnitId, std::vector<std::string>> headers_;
};

}  // namespace saber::reuse
