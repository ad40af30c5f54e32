#include "instrument/index/compile_database.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "host/limits.h"
#include "instrument/index/moves.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

constexpr host::SizeLimit kLimit{1024, "a compile database", "generate one for a part of the project"};
// A valid database nests only three levels deep.
constexpr int kDeepest = 16;

// The words before the first flag name the compiler and its launchers: ccache g++ -c ...
bool runsCxxDriver(const Words& words, const fs::path& source) {
  const auto firstFlag =
      std::ranges::find_if(words, [](const std::string& word) { return word.starts_with('-'); });
  return std::any_of(words.begin(), firstFlag, [&](const fs::path& word) {
    return word.filename() != source.filename() && word.filename().string().find("++") != std::string::npos;
  });
}

std::optional<Compilation> compilationOf(const nlohmann::json& entry, const fs::path& databaseFolder,
                                         std::span<const store::Move> moves) {
  const auto moved = [&](auto text) {
    applyMoves(moves, text);
    return text;
  };
  const fs::path directory = databaseFolder / moved(entry.at("directory").get<std::string>());
  const fs::path source = directory / moved(entry.at("file").get<std::string>());
  const Words words = entry.contains("arguments")
                          ? entry.at("arguments").get<Words>()
                          : splitWords(entry.at("command").get<std::string>(), Quoting::Shell);
  const std::vector<Argument> arguments = parseArguments(moved(expandResponseFiles(words, directory)));

  const bool statesLanguage = std::ranges::any_of(arguments, [](const Argument& argument) {
    return argument.role == Role::InputLanguage && argument.value != "none";
  });
  auto language = statesLanguage ? statedLanguage(arguments) : languageOfSource(source);
  if (!language) return std::nullopt;
  if (!statesLanguage && runsCxxDriver(words, source)) language = Language::Cxx;

  // The build folder may have been deleted, which matters only to relative paths.
  std::error_code ignored;
  return Compilation{.source = source,
                     .directory = fs::is_directory(directory, ignored) ? directory : databaseFolder,
                     .flags = meaningfulFlags(arguments),
                     .dialects = {statedDialect(*language)}};
}

}  // namespace

fs::path compileDatabaseAt(const fs::path& location) {
  const fs::path file = fs::is_directory(location) ? location / "compile_commands.json" : location;
  if (!fs::exists(file)) {
    throw InputError(
        fmt::format("{} does not exist; give -p a build folder that has compile_commands.json, which "
                    "`cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON`, Meson and `bear -- make` write",
                    file.string()));
  }
  return fs::absolute(file);
}

std::vector<Compilation> readCompileDatabase(const fs::path& file, std::span<const store::Move> moves) {
  using Event = nlohmann::json::parse_event_t;
  const auto malformed = [&](std::string_view why) {
    return InputError(fmt::format("{} is not a compile database: {}; generate it again", file.string(), why));
  };
  std::vector<Compilation> compilations;
  std::size_t number = 0;
  // Each entry is dropped once it is read, since as a tree the whole would be many times the file's size.
  const auto take = [&](int depth, Event event, const nlohmann::json& parsed) {
    if (depth == 0 && event != Event::array_start && event != Event::array_end)
      throw malformed("it is not a list of entries");
    if (depth > kDeepest) throw malformed(fmt::format("entry {} nests more than {} deep", number, kDeepest));
    if (depth != 1) return true;
    if (event == Event::object_start) return ++number, true;
    if (event != Event::object_end) throw malformed(fmt::format("entry {} is not an object", number + 1));
    if (auto compilation = compilationOf(parsed, file.parent_path(), moves))
      compilations.push_back(std::move(*compilation));
    return false;
  };
  try {
    std::ignore = nlohmann::json::parse(host::readFile(file, kLimit), take);
  } catch (const nlohmann::json::exception& error) {
    std::string_view why = error.what();
    why.remove_prefix(why.find("] ") + 2);  // drop the JSON library's error code
    const bool isOfSyntax = dynamic_cast<const nlohmann::json::parse_error*>(&error) != nullptr;
    throw malformed(number == 0 || isOfSyntax ? std::string(why)
                                              : fmt::format("in entry {}, {}", number, why));
  }
  return compilations;
}

}  // namespace saber::instrument
