// saber-sandbox: restricts itself as a Request says, and then executes the request's command. It is a
// separate program because only a single-threaded process can enter a user namespace.
#include <fcntl.h>
#include <fmt/core.h>
#include <linux/capability.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <iostream>
#include <iterator>

#include "core/wire.h"
#include "host/installation.h"
#include "host/process.h"
#include "host/sandbox/ctest.h"
#include "host/sandbox/landlock.h"
#include "host/sandbox/overlays.h"
#include "host/sandbox/request.h"
#include "host/sandbox/require.h"
#include "host/sandbox/system_calls.h"

namespace saber::sandbox {
namespace {

namespace fs = std::filesystem;

// A descriptor that the user's shell left open would let the command write outside the sandbox.
void closeInheritedDescriptors() {
  constexpr const char* kFailure = "cannot close the inherited descriptors";
  require(::dup2(require(::open("/dev/null", O_RDONLY), kFailure), STDIN_FILENO), kFailure);
  require(::close_range(STDERR_FILENO + 1, ~0U, 0), kFailure);
}

void dropCapabilities() {
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  require(::syscall(SYS_capset, &header, none.data()), "cannot drop capabilities");
}

std::string variableOf(const Request& request, const std::string& name) {
  for (const std::string& variable : request.environment) {
    if (variable.starts_with(name + '=')) return variable.substr(name.size() + 1);
  }
  return {};
}

void setVariable(Request& request, const std::string& name, const std::string& value) {
  std::erase_if(request.environment, [&](const std::string& each) { return each.starts_with(name + '='); });
  request.environment.push_back(name + '=' + value);
}

// Redirects the temporary files of a command that may not write to /tmp.
void setTemporaryFolder(Request& request, const fs::path& folder) {
  setVariable(request, "TMPDIR", folder);
  setVariable(request, "TEST_TMPDIR", folder);  // GoogleTest prefers it
  // The library is reached through a link, because LD_PRELOAD cannot quote a space or a colon in saber's
  // installation path.
  const fs::path library = folder / ".saber-tmpdir.so";
  fs::create_symlink(host::installedPart("saber-tmpdir.so"), library);
  const std::string others = variableOf(request, "LD_PRELOAD");
  setVariable(request, "LD_PRELOAD", others.empty() ? library.string() : others + ':' + library.string());
}

// Returns the folders in which the command is likely to write: its working directory, the usual temporary and
// home folders, and those that its arguments name, as in `--test-dir ../out` or
// `--gtest_output=xml:/results/all.xml`.
std::set<fs::path> placesOf(const Request& request) {
  std::vector<std::string> paths{
      ".", "/tmp", "/var/tmp", "/dev/shm", variableOf(request, "HOME"), variableOf(request, "TMPDIR")};
  for (const std::string& argument : request.arguments) {
    paths.push_back(argument);
    if (const std::size_t mark = argument.find_last_of("=:"); mark != std::string::npos)
      paths.push_back(argument.substr(mark + 1));
  }
  std::set<fs::path> places;
  for (const std::string& path : paths) {
    std::error_code error;
    fs::path folder = fs::path(request.directory) / path;
    while (folder.has_relative_path() && !fs::is_directory(folder, error)) folder = folder.parent_path();
    folder = fs::canonical(folder, error);
    if (!error && ::access(folder.c_str(), W_OK) == 0) places.insert(folder);
  }
  return places;
}

void discardChanges(Request& request) {
  mountOverlays({.places = placesOf(request), .writable = request.writable, .storage = request.scratch});
  const std::string temporary = variableOf(request, "TMPDIR");
  if (::access(temporary.empty() ? "/tmp" : temporary.c_str(), W_OK) == 0) return;
  const fs::path substitute = fs::path(request.writable) / "tmp";
  fs::create_directory(substitute);
  setTemporaryFolder(request, substitute);
}

void confine(Request& request) {
  closeInheritedDescriptors();
  switch (request.policy) {
    case Policy::Isolate:
      setTemporaryFolder(request, request.writable);
      dropCapabilities();
      restrictWritesTo({request.writable});
      return filterSystemCalls(Communication::Refused);
    case Policy::RefuseChanges:
      setTemporaryFolder(request, request.scratch);
      moveCTestLogsToScratch(request);
      restrictWritesTo({request.writable, request.scratch});
      return filterSystemCalls(Communication::Allowed);
    case Policy::DiscardChanges:
      return discardChanges(request);
  }
  throw wire::Malformed();
}

// Returns a status only if the command was not started.
int serve() try {
  auto request = wire::decode<Request>(std::string(std::istreambuf_iterator<char>(std::cin), {}));
  confine(request);
  if (request.arguments.empty()) return 0;
  if (::chdir(request.directory.c_str()) == 0) {
    ::execvpe(request.arguments[0].c_str(), host::pointersTo(request.arguments).data(),
              host::pointersTo(request.environment).data());
  }
  std::cerr << fmt::format("cannot run {}: {}", request.arguments[0], std::strerror(errno));
  return host::kCannotRun;
} catch (const std::exception& error) {
  std::cerr << kRefusalPrefix << error.what();
  return kRefusalStatus;
}

}  // namespace
}  // namespace saber::sandbox

int main() {
  if (::isatty(STDIN_FILENO) != 0) {
    std::cerr << "saber-sandbox is started by saber, not by hand\n";
    return 2;
  }
  // Skip exit handlers, such as a sanitizer's, because the process is already confined.
  ::_exit(saber::sandbox::serve());
}
