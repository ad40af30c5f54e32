#include "instrument/index/moves.h"

#include "host/paths.h"
#include "instrument/index/paths.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

bool startsWithFolder(std::string_view text, std::string_view folder) {
  return text.starts_with(folder) && (text.size() == folder.size() || text[folder.size()] == '/');
}

}  // namespace

void applyMoves(std::span<const store::Move> moves, std::string& text) {
  for (const auto& [from, to] : moves) {
    const std::size_t start = text.starts_with('-') ? text.find('/') : 0;
    if (start == std::string::npos) return;
    const std::string_view path = std::string_view(text).substr(start);
    // A copy may lie inside its original, so do not move a path twice.
    const bool isMoved = startsWithFolder(to, from) && startsWithFolder(path, to);
    if (startsWithFolder(path, from) && !isMoved) text.replace(start, from.size(), to);
  }
}

void applyMoves(std::span<const store::Move> moves, Unit& unit) {
  applyMoves(moves, unit.source);
  applyMoves(moves, unit.linkedInto);
  for (Function& function : unit.functions) applyMoves(moves, function.file);
}

std::optional<store::Move> commonMove(const fs::path& before, const fs::path& after,
                                      const fs::path& otherPath) {
  fs::path from = before;
  fs::path to = after;
  while (!host::isWithin(otherPath, from)) {
    if (from.filename() != to.filename()) return std::nullopt;
    from = from.parent_path();
    to = to.parent_path();
  }
  if (from == to || !from.has_relative_path()) return std::nullopt;
  return store::Move{from, to};
}

std::optional<store::Move> moveOfBuildFolder(const fs::path& folder) {
  const fs::path configuredIn = cmakeCachePath(folder, "CMAKE_CACHEFILE_DIR");
  std::string sources = cmakeSourceFolder(folder);
  if (configuredIn.empty() || sources.empty()) return std::nullopt;
  const auto move = commonMove(configuredIn, resolved(folder), sources);
  if (move) applyMoves({&*move, 1}, sources);
  std::error_code ignored;
  return fs::exists(fs::path(sources) / "CMakeLists.txt", ignored) ? move : std::nullopt;
}

}  // namespace saber::instrument
