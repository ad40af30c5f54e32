#include "instrument/index/clang.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "core/error.h"
#include "core/text.h"
#include "host/files.h"
#include "host/process.h"
#include "instrument/index/build_macros.h"
#include "instrument/index/diagnostics.h"
#include "instrument/index/flags/portable.h"
#include "instrument/index/template_flags.h"
#include "instrument/plugin/kept_module.h"
#include "store/sources.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

enum class Emitting : std::uint8_t { AllFunctions, UsedFunctions };

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

fs::path findClang() {
  for (std::string_view rest = variable("PATH"); !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(rest.size(), folder.size() + 1));
    const fs::path program = fs::path(folder) / kClang;
    if (access(program.c_str(), X_OK) == 0) return fs::absolute(program);
  }
  throw InputError(fmt::format("{0} is not on PATH; install it with `sudo apt install {0}`", kClang));
}

// Parses the file names of a Make rule such as "module: a.c b\ c.h \<newline> d.h".
std::vector<std::string> prerequisites(std::string_view rule, const fs::path& directory) {
  std::vector<std::string> files;
  std::string name;
  for (std::size_t at = rule.find(':') + 1; at < rule.size(); ++at) {
    const std::string_view rest = rule.substr(at);
    if (rest.starts_with("\\ ") || rest.starts_with("\\#") || rest.starts_with("$$")) {
      name += rule[++at];
    } else if (rest[0] != ' ' && rest[0] != '\n' && !rest.starts_with("\\\n")) {
      name += rest[0];
    } else if (!name.empty()) {
      files.push_back(directory / std::exchange(name, {}));
    }
  }
  return files;
}

// Such a file may fail for lack of a header that clang's list does not name.
bool probesForHeaders(const std::string& file) {
  return !isSystemPath(file) &&
         store::presentSource(file).value_or("").find("__has_include") != std::string::npos;
}

}  // namespace

// The attempts to compile one file. What one attempt learns about the flags applies to the next.
class Clang::Attempts {
public:
  Attempts(Clang& clang, Compilation compilation, const fs::path& bitcode)
      : clang_(clang),
        compilation_(std::move(compilation)),
        bitcode_(bitcode),
        dependencies_(bitcode.string() + ".d") {
    dropFlags([&](const Argument& flag) { return clang_.isUnknown(flag); });
  }

  Compiled run() {
    std::optional<Diagnostics> nearest;
    std::set<std::string> blamedFiles;
    bool areFilesToBlame = true;
    for (const Words& dialect : compilation_.dialects) {
      auto failure = tryDialect(dialect);
      if (!failure) {
        return {.filesRead = filesRead(),
                .droppedFlags = dropped_,
                .flags = flagsInUse(dialect),
                .dialect = dialect,
                .templates = usesPlugin(dialect) ? readTemplates(bitcode_) : std::vector<TemplateFunction>()};
      }
      // Clang writes no list of files after an #include that it could not find.
      areFilesToBlame = areFilesToBlame && failure->blamesSource() && fs::exists(dependencies_);
      if (areFilesToBlame) std::ranges::move(filesRead(), std::inserter(blamedFiles, blamedFiles.end()));
      // Report the attempt with the fewest errors, since those of a wrong standard would hide the real one. A
      // missing header stops clang early, and is the fault of the language if another attempt found it.
      const bool isHopeless = failure->lacksHeader() && !mayBeOfAnotherLanguage(dialect);
      const auto distance = [](const Diagnostics& of) {
        return of.lacksHeader() ? SIZE_MAX : of.errorCount();
      };
      if (!nearest || distance(*failure) < distance(*nearest) ||
          (nearest->lacksHeader() && dialect.front() == statedDialect(Language::Cxx).front()))
        nearest = std::move(failure);
      if (isHopeless) break;
    }
    if (!areFilesToBlame || std::ranges::any_of(blamedFiles, probesForHeaders)) blamedFiles.clear();
    return {.error = nearest->firstError(),
            .lacksHeader = nearest->lacksHeader(),
            .filesRead = {blamedFiles.begin(), blamedFiles.end()},
            .droppedFlags = dropped_};
  }

private:
  std::vector<std::string> filesRead() const {
    return prerequisites(host::readFile(dependencies_), compilation_.directory);
  }

  Words flagsInUse(const Words& dialect) const {
    Words flags = portableFlags(parseArguments(dialect), compilation_.directory);
    append(flags, portableFlags(compilation_.flags, compilation_.directory));
    std::ranges::copy_if(placeholders_, std::back_inserter(flags),
                         [](const std::string& flag) { return placeholderName(flag).has_value(); });
    if (usesSpareIncludes_)
      append(flags, portableFlags(parseArguments(compilation_.spareIncludeFlags), compilation_.directory));
    return flags;
  }

  bool mayBeOfAnotherLanguage(const Words& dialect) const {
    return dialect.front() != compilation_.dialects.back().front();
  }

  bool usesPlugin(const Words& dialect) const {
    return trustsPlugin_ && dialect.front() == statedDialect(Language::Cxx).front();
  }

  std::optional<Diagnostics> tryDialect(const Words& dialect) {
    placeholders_.clear();
    std::optional<Diagnostics> withoutPlaceholders;
    for (Emitting emitting = Emitting::AllFunctions;;) {
      fs::remove(dependencies_);
      const host::Finished finished =
          host::run({.arguments = commandLine(dialect, emitting), .directory = compilation_.directory});
      if (finished.succeeded()) return std::nullopt;

      Diagnostics diagnostics(finished.errors);
      for (const Argument& flag : compilation_.flags) {
        if (diagnostics.doesNotKnow(flag)) clang_.rememberUnknown(flag);
      }
      if (dropFlags([&](const Argument& flag) { return diagnostics.rejects(flag); })) continue;
      if (diagnostics.lacksHeader() && !compilation_.spareIncludeFlags.empty() && !usesSpareIncludes_) {
        usesSpareIncludes_ = true;
      } else if (addPlaceholders(diagnostics)) {
        if (!withoutPlaceholders) withoutPlaceholders = std::move(diagnostics);
      } else if (!compilation_.templates.ids.empty() &&
                 std::exchange(compilation_.templates.usesLibrary, false)) {
        // The user's macros or names may clash with the library's headers.
        continue;
      } else if (usesPlugin(dialect) && !diagnostics.blamesSource()) {
        trustsPlugin_ = false;
      } else if (emitting == Emitting::AllFunctions && !diagnostics.blamesSource()) {
        emitting = Emitting::UsedFunctions;
      } else {
        return withoutPlaceholders.value_or(diagnostics);
      }
    }
  }

  bool addPlaceholders(const Diagnostics& diagnostics) {
    Words flags = placeholderFlags(diagnostics.undeclaredNames(compilation_.directory));
    std::erase_if(flags,
                  [&](const std::string& flag) { return std::ranges::count(placeholders_, flag) > 0; });
    append(placeholders_, flags);
    return !flags.empty();
  }

  template <class Predicate>
  bool dropFlags(Predicate isBad) {
    return std::erase_if(compilation_.flags, [&](const Argument& flag) {
             if (!isBad(flag)) return false;
             dropped_.push_back(join(flag.words, " "));
             return true;
           }) > 0;
  }

  Words commandLine(const Words& dialect, Emitting emitting) const {
    // No warning matters here, not even one that is an error by default and that gcc accepts.
    Words words{clang_.program_, "-Wno-everything"};
    append(words, dialect);
    // This makes an index past size(), or the use of an empty optional, fail an assertion.
    words.emplace_back("-D_GLIBCXX_ASSERTIONS");
    for (const Argument& flag : compilation_.flags) append(words, flag.words);
    append(words, placeholders_);
    if (usesSpareIncludes_) append(words, compilation_.spareIncludeFlags);
    append(words, captureFlags());
    append(words, Diagnostics::flags());
    if (emitting == Emitting::AllFunctions) words.emplace_back("-femit-all-decls");
    if (usesPlugin(dialect)) append(words, prepareTemplatePlugin(compilation_, bitcode_));
    // A function's code must not depend on the path by which its file was reached.
    append(words, {"-U__FILE__", "-D__FILE__=__FILE_NAME__"});
    append(words, {"-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", bitcode_});
    append(words, {"-MD", "-MT", "module", "-MF", dependencies_, compilation_.source});
    return words;
  }

  Clang& clang_;
  Compilation compilation_;
  fs::path bitcode_;
  fs::path dependencies_;
  Words dropped_;
  Words placeholders_;
  bool usesSpareIncludes_ = false;
  bool trustsPlugin_ = true;  // false once clang has failed in a way that the plugin may have caused
};

Clang::Clang() : program_(findClang()) {
  identity_ = mix(fs::file_size(program_), fs::last_write_time(program_).time_since_epoch().count());
  for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    identity_ = hashText(variable(name), identity_);
  }
}

Compiled Clang::compile(Compilation compilation, const fs::path& bitcode) {
  return Attempts(*this, std::move(compilation), bitcode).run();
}

bool Clang::isUnknown(const Argument& flag) {
  const std::lock_guard lock(mutex_);
  return unknownFlags_.contains(flag.words);
}

void Clang::rememberUnknown(const Argument& flag) {
  const std::lock_guard lock(mutex_);
  unknownFlags_.insert(flag.words);
}

}  // namespace saber::instrument
