#include "instrument/wrapper/build_outputs.h"

#include <algorithm>

#include "core/error.h"
#include "instrument/index/paths.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

std::vector<Binary> readAll(const FileSet& files, std::span<const store::Move> moves,
                            std::vector<std::string>& notes) {
  std::vector<Binary> binaries;
  for (const std::string& file : files) {
    try {
      std::error_code ignored;
      auto binary = fs::is_regular_file(file, ignored) ? readBinary(file, moves) : std::nullopt;
      if (binary && (!binary->modules.empty() || !binary->needed.empty()))
        binaries.push_back(std::move(*binary));
    } catch (const InputError& error) {
      notes.emplace_back(error.what());
    }
  }
  return binaries;
}

void dropOutdated(std::vector<Binary>& binaries, const FileSet& earlier, const FileSet& fresh) {
  std::set<std::string> recompiled;
  std::set<Hash> current;
  for (const Binary& binary : binaries) {
    const bool isFresh = fresh.contains(binary.file);
    for (const KeptModule& module : binary.modules) {
      if (isFresh || binary.kind == BinaryKind::Object) current.insert(module.header.digest);
      if (isFresh && binary.kind == BinaryKind::Object && earlier.contains(binary.file)) {
        recompiled.insert(module.source);
      }
    }
  }
  const auto isOutdated = [&](const KeptModule& module) {
    return recompiled.contains(module.source) && !current.contains(module.header.digest);
  };
  std::erase_if(binaries,
                [&](const Binary& binary) { return std::ranges::any_of(binary.modules, isOutdated); });
}

// A source that is gone may have been generated for the build, so its code counts while something links it.
void dropOrphans(std::vector<Binary>& binaries) {
  std::erase_if(binaries, [](const Binary& binary) {
    return binary.kind == BinaryKind::Object &&
           std::ranges::none_of(binary.modules, [](const KeptModule& module) {
             std::error_code ignored;
             return fs::exists(module.source, ignored);
           });
  });
}

}  // namespace

FileSet objectsWrittenSince(const fs::path& folder, fs::file_time_type time) {
  FileSet files;
  walk(
      folder, [](const fs::path& inner) { return inner.filename() != ".git"; },
      [&](const fs::path& file) {
        const fs::path extension = file.extension();
        if (extension != ".o" && extension != ".a" && extension != ".lo" && extension != ".obj") return;
        if (changedSince(file, time)) files.insert(resolved(file));
      });
  return files;
}

std::vector<Binary> currentBinaries(const FileSet& earlier, const FileSet& fresh,
                                    std::span<const store::Move> moves, std::vector<std::string>& notes) {
  FileSet files = earlier;
  files.insert(fresh.begin(), fresh.end());
  std::vector<Binary> binaries = readAll(files, moves, notes);
  dropOutdated(binaries, earlier, fresh);
  dropOrphans(binaries);
  return binaries;
}

}  // namespace saber::instrument
