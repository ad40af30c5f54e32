#include "cli/output.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "core/error.h"
#include "host/files.h"
#include "report/safe_text.h"

namespace saber::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannotWrite(std::string_view name, std::string_view cause) {
  throw InputError(fmt::format("cannot write the result to {}: {}", name, cause));
}

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

void writeOutput(const fs::path& file, std::string_view bytes) {
  if (!file.empty()) {
    host::writeFile(file, bytes);
  } else if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
    cannotWrite("stdout", errno == EPIPE ? "the pipe was closed before the end" : std::strerror(errno));
  }
}

void checkOutput(const fs::path& file) {
  if (file.empty()) return;
  if (fs::is_directory(file) || !file.has_filename())
    cannotWrite(file.string(), "it is a folder; name a file");
  fs::path folder = fs::absolute(file).parent_path();
  while (!fs::exists(folder)) folder = folder.parent_path();
  if (!fs::is_directory(folder)) cannotWrite(file.string(), folder.string() + " is not a folder");
}

bool takesColour(const fs::path& file) {
  return file.empty() && isatty(STDOUT_FILENO) == 1 && variable("NO_COLOR").empty() &&
         variable("TERM") != "dumb";
}

void surviveFailedWrites() {
  // A handler, since the builds and tests that saber starts would inherit SIG_IGN.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, [](int) {});
}

void note(std::string_view message) {
  std::fputs((report::harmlessLines(message) + "\n").c_str(), stderr);
}

void warn(std::string_view message) {
  note(fmt::format("saber: warning: {}", message));
}

}  // namespace saber::cli
