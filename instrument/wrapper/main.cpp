// saber-cc and saber-c++: clang with the plugin. Their output and status are plain clang's, and whatever
// fails with the plugin is done again without it.
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <optional>

#include "core/error.h"
#include "host/descriptor.h"
#include "host/files.h"
#include "host/installation.h"
#include "host/process.h"
#include "instrument/index/flags/portable.h"
#include "instrument/plugin/kept_module.h"
#include "instrument/wrapper/build_log.h"
#include "instrument/wrapper/invocation.h"
#include "runtime/catch2/linking.h"

namespace saber::instrument {
namespace {

constexpr const char* kCompiler = SABER_WRAPPED_COMPILER;
constexpr std::size_t kLongestVariable = 100'000;  // Linux refuses one over 128 KiB

[[noreturn]] void execClang(Words words) {
  words.insert(words.begin(), kCompiler);
  execvp(kCompiler, host::pointersTo(words).data());
  fmt::print(stderr, "saber-cc: error: cannot run {}: {}; install it with `sudo apt install {}`\n", kCompiler,
             std::strerror(errno), kClang);
  std::exit(host::kCannotRun);
}

int runPlainly(Words words) {
  words.insert(words.begin(), kCompiler);
  const host::Finished finished =
      host::run({.arguments = std::move(words), .output = host::Output::Inherited});
  if (!finished.errors.empty()) fmt::print(stderr, "saber-cc: error: {}\n", finished.errors);
  return finished.status;
}

// What the linker needs so that the program's test cases can be recorded one by one.
Words linkerFlagsFor(const Invocation& invocation) {
  if (!invocation.linksCatch2) return {};
  return {"-Xlinker", recorder::kCatch2LinkerFlag, "-Xlinker", host::installedPart(recorder::kCatch2Object)};
}

bool terminalTakesColour() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) && terminal && std::string_view(terminal) != "dumb" &&
         !std::getenv("NO_COLOR");
}

// Compiles with the plugin. Clang's output is captured, so that a failure can be retried without printing
// everything twice.
host::Finished runCapturing(const Invocation& invocation, bool usesResponseFile) {
  host::Command command{.arguments = {kCompiler}};
  if (terminalTakesColour()) command.arguments.emplace_back("-fcolor-diagnostics");
  command.arguments.emplace_back("-fno-crash-diagnostics");
  append(command.arguments, linkerFlagsFor(invocation));
  const host::Descriptor headerList(::memfd_create("headers", 0));  // clang inherits it
  if (invocation.purpose == Purpose::Compile) {
    command.arguments.push_back("-fpass-plugin=" + host::installedPart("saber-plugin.so").string());
    if (!invocation.wantsDebugInfo) command.environment.emplace_back(kStripDebugVariable, "1");
    const Words portable =
        portableFlags(parseArguments(invocation.capturingArguments), std::filesystem::current_path());
    const std::string flags = responseFileText(portable);
    if (flags.size() <= kLongestVariable) {
      command.environment.emplace_back(kFlagsVariable, flags);
      command.environment.emplace_back(kSystemFoldersVariable, systemFolderList(portable));
    }
    const std::string listPath = fmt::format("/proc/self/fd/{}", headerList.get());
    append(command.arguments, {"-Xclang", "-header-include-file", "-Xclang", listPath});
    command.environment.emplace_back(kHeaderListVariable, listPath);
  }
  std::optional<host::ScratchFolder> scratch;
  if (usesResponseFile) {
    const std::filesystem::path file = scratch.emplace() / "arguments";
    host::writeFile(file, responseFileText(invocation.capturingArguments));
    command.arguments.push_back("@" + file.string());
  } else {
    append(command.arguments, invocation.capturingArguments);
  }
  return host::run(command);
}

std::string whyItFailed(const host::Finished& finished) {
  const std::size_t error = finished.errors.find("error: ");
  if (error == std::string::npos) return fmt::format("clang ended with status {}", finished.status);
  return finished.errors.substr(error, finished.errors.find('\n', error) - error);
}

void logOutputs(const Invocation& invocation) {
  if (invocation.purpose == Purpose::Precompile) return;
  for (const auto& output : invocation.outputs) logBuildEvent({BuildEvent::Wrote, output});
}

int compile(const Words& words, const Invocation& invocation) {
  const auto isResponseFile = [](const std::string& word) { return word.starts_with('@'); };
  const host::Finished captured = runCapturing(invocation, std::ranges::any_of(words, isResponseFile));
  if (captured.succeeded()) {
    std::fwrite(captured.output.data(), 1, captured.output.size(), stdout);
    std::fwrite(captured.errors.data(), 1, captured.errors.size(), stderr);
    logOutputs(invocation);
    return EXIT_SUCCESS;
  }
  const int status = runPlainly(words);
  if (status != EXIT_SUCCESS) return status;
  logOutputs(invocation);
  for (const auto& source : invocation.sources) {
    logBuildEvent({BuildEvent::CompiledPlainly, source,
                   "it compiles only without saber's plugin and -O0: " + whyItFailed(captured)});
  }
  return EXIT_SUCCESS;
}

// Response files beyond saber's limits may be within clang's, so they are left to it.
Invocation classified(const Words& words) {
  try {
    return classify(words, std::filesystem::current_path());
  } catch (const InputError& error) {
    logBuildEvent({BuildEvent::CompiledPlainly, std::filesystem::current_path(), error.what()});
    return {.purpose = Purpose::Other};
  }
}

int wrap(const Words& words) {
  const Invocation invocation = classified(words);
  if (invocation.purpose == Purpose::Compile || invocation.purpose == Purpose::Precompile) {
    return compile(words, invocation);
  }
  if (invocation.purpose == Purpose::ConfigureCheck) logBuildEvent({BuildEvent::RanConfigureCheck});
  if (invocation.purpose != Purpose::Link) execClang(words);
  // The outputs are logged before the link. If it fails, either the build fails too, or the file is later
  // found to be missing.
  logOutputs(invocation);
  Words link = linkerFlagsFor(invocation);
  append(link, words);
  execClang(std::move(link));
}

}  // namespace
}  // namespace saber::instrument

int main(int count, char** arguments) {
  try {
    return saber::instrument::wrap({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    fmt::print(stderr, "saber-cc: error: {}\n", error.what());
    return EXIT_FAILURE;
  }
}
