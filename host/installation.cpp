#include "host/installation.h"

#include <fmt/core.h>

#include "core/error.h"

namespace saber::host {
namespace {

std::filesystem::path installed(std::string_view folder, std::string_view name) {
  auto path = installationPrefix() / folder / name;
  if (!std::filesystem::exists(path)) {
    throw InputError(fmt::format("{} is missing; build or install saber again", path.string()));
  }
  return path;
}

}  // namespace

std::filesystem::path installationPrefix() {
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  // The running executable is either in PREFIX/bin or in PREFIX/lib/saber.
  return (folder.filename() == "saber" ? folder.parent_path() : folder).parent_path();
}

std::filesystem::path installedProgram(std::string_view name) {
  return installed("bin", name);
}

std::filesystem::path installedPart(std::string_view name) {
  return installed("lib/saber", name);
}

}  // namespace saber::host
