// Tries each step of saber's work on a small program, through the same programs that a user runs.
#include <fmt/core.h>
#include <unistd.h>

#include <sstream>

#include "cli/commands/analysis.h"
#include "cli/output.h"
#include "core/error.h"
#include "core/function_ref.h"
#include "core/text.h"
#include "host/confinement.h"
#include "host/files.h"
#include "host/installation.h"
#include "host/parallel.h"
#include "host/process.h"
#include "instrument/index/flags/arguments.h"
#include "report/text/page.h"
#include "reuse/writing/test_validator.h"

namespace saber::cli {
namespace {

namespace fs = std::filesystem;
using report::Tone;

constexpr std::string_view kCSample = R"(#include <stdlib.h>
unsigned by_loop(unsigned x) { unsigned sum = 0; for (; x; x /= 10) sum += x % 10; return sum; }
unsigned by_recursion(unsigned x) { return x < 10 ? x : x % 10 + by_recursion(x / 10); }
int main(void) { return by_loop(42) == by_recursion(42) ? EXIT_SUCCESS : EXIT_FAILURE; }
)";
constexpr std::string_view kCxxSample = "#include <new>\nint main() { delete new int; }\n";

// Each step takes a second or less.
constexpr std::chrono::minutes kTimeLimit{2};
constexpr const char* kReinstall = "build or install saber again";

std::string firstLineOf(const std::string& text) {
  return text.substr(0, text.find('\n'));
}

// Returns the command's output. If it fails, throws InputError with its error message and `advice`.
std::string mustRun(std::vector<std::string> words, const fs::path& folder, std::string_view advice) {
  const host::Finished finished =
      host::run({.arguments = words, .directory = folder, .timeLimit = kTimeLimit});
  if (finished.succeeded()) return finished.output;
  const std::size_t error = finished.errors.find("error: ");
  std::string complaint = firstLineOf(finished.errors.substr(error == std::string::npos ? 0 : error));
  if (complaint.empty()) complaint = fmt::format("{} ended with status {}", words.front(), finished.status);
  throw InputError(fmt::format("{}; {}", complaint, advice));
}

bool isProgram(const fs::path& part) {
  return part.filename().string().starts_with("saber") && !part.has_extension();
}

std::string checkParts() {
  const fs::path prefix = host::installedProgram("saber").parent_path().parent_path();
  std::vector<std::string> missing;
  std::istringstream parts(SABER_INSTALLED_FILES);
  for (std::string part; parts >> part;) {
    if (::access((prefix / part).c_str(), isProgram(part) ? X_OK : R_OK) != 0) missing.push_back(part);
  }
  if (missing.empty()) return "all are in " + prefix.string();
  throw InputError(fmt::format("{} lacks a usable {}; {}", prefix.string(), join(missing, ", "), kReinstall));
}

std::string checkWorkspace(const fs::path& folder) {
  fs::path existing = fs::absolute(folder);
  while (!fs::exists(existing)) existing = existing.parent_path();
  if (!fs::is_directory(existing) || ::access(existing.c_str(), W_OK) != 0) {
    throw InputError(fmt::format("{} is no folder that you may write in; give another with --workspace",
                                 existing.string()));
  }
  if (!fs::exists(folder / "workspace.db")) return folder.string() + " can be made";
  const store::Workspace workspace(folder, store::Opening::MustExist);
  return fmt::format("{} holds {}", folder.string(), counted(workspace.codeBases().size(), "code base"));
}

class Checklist {
public:
  // `check` returns what it found, or throws what to fix. It is skipped unless `canTry`.
  bool add(const char* subject, bool canTry, FunctionRef<std::string()> check) {
    if (!canTry) {
      rows_.push_back({{"-", Tone::Faint}, subject, {"not tried", Tone::Faint}});
      return false;
    }
    try {
      const std::string finding = check();
      rows_.push_back({{"ok", Tone::Good}, subject, finding});
      return true;
    } catch (const std::runtime_error& fault) {
      rows_.push_back({{"FIX", Tone::Bad}, subject, fault.what()});
      ++faults_;
      return false;
    }
  }

  ExitStatus conclude(const Arguments& arguments) const {
    report::Page page(textStyle(arguments));
    page.table(0, rows_);
    page.gap();
    page.line(0, {{faults_ == 0 ? "saber is ready." : counted(faults_, "thing") + " to fix.", Tone::Strong}});
    writeOutput({}, std::move(page).finish());
    return faults_ == 0 ? ExitStatus::Success : ExitStatus::BadInput;
  }

private:
  std::vector<report::Row> rows_;
  std::size_t faults_ = 0;
};

void trySample(Checklist& checklist, bool canTry, const fs::path& folder) {
  const auto saber = [&](std::vector<std::string> words, std::string_view advice) {
    words.insert(words.begin() + 1, "--no-config");
    words.insert(words.begin(), host::installedProgram("saber"));
    return mustRun(words, folder, advice);
  };
  const bool compiles = checklist.add("C", canTry, [&] {
    host::writeFile(folder / "sample.c", kCSample);
    mustRun({host::installedProgram("saber-cc"), "sample.c", "-o", "sample"}, folder,
            "install the C library's headers and a linker with `sudo apt install libc6-dev binutils`");
    return "compiles and links";
  });
  checklist.add("C++", canTry, [&] {
    host::writeFile(folder / "sample.cpp", kCxxSample);
    mustRun({host::installedProgram("saber-c++"), "sample.cpp"}, folder,
            "install libstdc++'s headers with `sudo apt install g++`");
    return "compiles and links";
  });
  const bool indexes = checklist.add("plugin", compiles, [&] {
    saber({"index", "sample"},
          fmt::format("{}, against the LLVM that {} uses", kReinstall, instrument::kClang));
    return "its functions are indexed";
  });
  checklist.add("sandbox", indexes, [&] {
    constexpr const char* kAdvice = "workers need seccomp filters and 6 GiB of address space";
    if (saber({"compare", "by_loop", "by_recursion"}, kAdvice).find("equivalent") == std::string::npos)
      throw InputError(fmt::format("two equal functions were not found equivalent; {}", kReinstall));
    return "runs functions, and finds a known clone";
  });
  checklist.add("recorder", indexes, [&] {
    constexpr const char* kAdvice =
        "set TMPDIR to a folder with no space in its name, where programs may run";
    if (saber({"record", "--", "./sample"}, kAdvice).find("1 passed") == std::string::npos)
      throw InputError(fmt::format("a test that passes was not recorded; {}", kAdvice));
    return "records a test";
  });
}

std::string checkIsolation() {
  reuse::checkThatTestsCanRun();
  return "the tests that saber writes can be confined";
}

std::string checkReruns() {
  const auto& reason = host::whyCannotDiscardChanges();
  if (!reason) return "what your tests write in a rerun is discarded";
  constexpr const char* kAdvice = "allow user namespaces and overlayfs";
  if (host::whyCannotIsolate())
    throw InputError(fmt::format("your tests cannot be run again safely ({}); {}", *reason, kAdvice));
  return fmt::format("your tests may write only to TMPDIR in a rerun ({}); if they need more, {}", *reason,
                     kAdvice);
}

ExitStatus doctor(const Arguments& arguments) {
  Checklist checklist;
  const bool isWhole = checklist.add("parts", true, &checkParts);
  const bool hasClang = checklist.add("compiler", true, [] {
    const std::string advice = fmt::format("install it with `sudo apt install {}`", instrument::kClang);
    return firstLineOf(mustRun({instrument::kClang, "--version"}, {}, advice));
  });
  std::optional<host::ScratchFolder> scratch;
  checklist.add("scratch", true, [&] {
    try {
      return scratch.emplace().path().parent_path().string() + " can be written";
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}; set TMPDIR to a folder that you may write in", error.what()));
    }
  });
  trySample(checklist, isWhole && hasClang && scratch, scratch ? scratch->path() : fs::path());
  checklist.add("new tests", isWhole && scratch, &checkIsolation);
  checklist.add("reruns", isWhole && scratch, &checkReruns);
  checklist.add("cores", true, [] { return counted(host::coreCount(), "job") + " at a time by default"; });
  checklist.add("workspace", true, [&] { return checkWorkspace(arguments.workspace); });
  checklist.add("config", true,
                [&] { return arguments.config.empty() ? "none" : arguments.config.string() + " is valid"; });
  return checklist.conclude(arguments);
}

const Registration kDoctor({
    .name = "doctor",
    .group = CommandGroup::Housekeeping,
    .summary = "Check the set-up, and say what to fix.",
    .details =
        "It builds, indexes, runs and records a small program in a scratch folder, and opens the workspace.\n"
        "The status is 2 if anything needs fixing.",
    .examples = {{"saber doctor", "Run it after installing, or when every function is skipped."}},
    .options = {Option::Workspace},
    .workspaceUse = WorkspaceUse::OnlyReads,
    .run = doctor,
});

}  // namespace
}  // namespace saber::cli
