#include "cli/output.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "core/error.h"
#include "host/files.h"
#include "host/terminal.h"
#include "report/safe_text.h"

namespace saber::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannotWrite(std::string_view name, std::string_view cause) {
  throw InputError(fmt::format("cannot write the result to {}: {}", name, cause));
}

// `folder` is absolute, and need not exist yet. The error names `output`.
void checkCanCreateIn(fs::path folder, const fs::path& output) {
  while (!fs::exists(folder)) folder = folder.parent_path();
  if (!fs::is_directory(folder)) cannotWrite(output.string(), folder.string() + " is not a folder");
  if (::access(folder.c_str(), W_OK) != 0)
    cannotWrite(output.string(), fmt::format("{}: {}", folder.string(), std::strerror(errno)));
}

Colour chosenColour = Colour::Auto;

constexpr std::pair<std::string_view, std::string_view> kLabelColours[] = {
    {"saber: error:", "1;31"}, {"saber: warning:", "1;33"}, {"saber: note:", "1"}};

bool colours(int descriptor) {
  return chosenColour == Colour::Auto ? host::wantsColour(descriptor) : chosenColour == Colour::Always;
}

void writeToStdout(std::string_view bytes) {
  struct stat before{};
  const bool isFile = fstat(STDOUT_FILENO, &before) == 0 && S_ISREG(before.st_mode);
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() && std::fflush(stdout) == 0) return;
  const int error = errno;
  // With `> FILE`, remove what was written, so that half a report is not mistaken for a whole one.
  if (isFile && ftruncate(STDOUT_FILENO, before.st_size) == 0) lseek(STDOUT_FILENO, 0, SEEK_END);
  cannotWrite("stdout", error == EPIPE ? "the pipe was closed before the end" : std::strerror(error));
}

}  // namespace

void writeOutput(const fs::path& file, std::string_view bytes) {
  if (!file.empty()) {
    host::writeFile(file, bytes);
  } else {
    writeToStdout(bytes);
  }
}

void checkOutput(const fs::path& file) {
  if (file.empty()) return;
  if (fs::is_directory(file) || !file.has_filename())
    cannotWrite(file.string(), "it is a folder; name a file");
  if (!fs::exists(file)) checkCanCreateIn(fs::absolute(file).parent_path(), file);
}

void checkOutputFolder(const fs::path& folder) {
  checkCanCreateIn(fs::absolute(folder), folder);
}

void setColour(Colour colour) {
  chosenColour = colour;
}

bool takesColour(const fs::path& file) {
  return file.empty() ? colours(STDOUT_FILENO) : chosenColour == Colour::Always;
}

void surviveFailedWrites() {
  // Use an empty handler, because the builds and tests that saber starts would inherit SIG_IGN.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, [](int) {});
}

void note(std::string_view message) {
  std::string text = report::harmlessLines(message) + "\n";
  for (const auto& [label, colour] : kLabelColours) {
    if (text.starts_with(label) && colours(STDERR_FILENO))
      text.replace(0, label.size(), fmt::format("\x1b[{}m{}\x1b[0m", colour, label));
  }
  std::fputs(text.c_str(), stderr);
}

void warn(std::string_view message) {
  note(fmt::format("saber: warning: {}", message));
}

}  // namespace saber::cli
