#include "tests/end_to_end/harness.h"

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "core/text.h"
#include "tests/support/cache.h"
#include "tests/support/source_tree.h"

namespace saber::testing {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

// Only a hang takes this long, however busy the machine is.
constexpr std::chrono::minutes kTimeLimit{10};

bool holds(const Json& array, const Json& value) {
  return std::find(array.begin(), array.end(), value) != array.end();
}

}  // namespace

Findings::Findings(Json json) : json_(std::make_shared<const Json>(std::move(json))) {}

std::vector<const Json*> Findings::functionsNamed(std::string_view name) const {
  std::vector<const Json*> found;
  for (const Json& function : json().at("functions")) {
    const std::string own = function.at("name");
    if (own == name || function.at("file").get<std::string>() + ":" + own == name) found.push_back(&function);
  }
  return found;
}

const Json& Findings::function(std::string_view name) const {
  const auto found = functionsNamed(name);
  if (found.size() != 1)
    throw std::runtime_error(counted(found.size(), "function") + " named " + std::string(name));
  return *found.front();
}

std::string Findings::status(std::string_view name) const {
  return function(name).at("status");
}

bool Findings::grouped(std::string_view first, std::string_view second) const {
  const Json& one = function(first).at("id");
  const Json& other = function(second).at("id");
  const Json& groups = json().at("groups");
  return std::any_of(groups.begin(), groups.end(), [&](const Json& group) {
    return holds(group.at("members"), one) && holds(group.at("members"), other);
  });
}

bool Findings::nearTwins(std::string_view first, std::string_view second) const {
  const Json ids = Json::array({function(first).at("id"), function(second).at("id")});
  const Json& twins = json().at("near_twins");
  return std::any_of(twins.begin(), twins.end(), [&](const Json& pair) {
    return holds(ids, pair.at("subject")) && holds(ids, pair.at("candidate"));
  });
}

Words Findings::candidates(std::string_view subject) const {
  const Json& id = function(subject).at("id");
  Words names;
  for (const Json& entry : json().at("clones")) {
    if (entry.at("subject") != id) continue;
    for (const Json& candidate : json().at("functions")) {
      if (candidate.at("id") == entry.at("candidate")) names.push_back(candidate.at("name"));
    }
  }
  return names;
}

const Json& Findings::clone(std::string_view subject, std::string_view candidate) const {
  for (const Json& entry : json().at("clones")) {
    if (entry.at("subject") == function(subject).at("id") &&
        entry.at("candidate") == function(candidate).at("id"))
      return entry;
  }
  throw std::runtime_error(std::string(candidate) + " is not among the clones of " + std::string(subject));
}

Json cachedJson(const std::string& name, FunctionRef<Json()> compute) {
  return Json::parse(cached(name, [&] { return compute().dump(); }));
}

void Project::write(const fs::path& file, std::string_view text) const {
  host::writeFile(path() / file, text);
}

std::string Project::read(const fs::path& file) const {
  return host::readFile(path() / file);
}

void Project::copy(const fs::path& source) const {
  const fs::path from = sourceTree() / source;
  if (!fs::is_directory(from)) return write(source.filename(), host::readFile(from));
  // File by file, so that the copy is writable even if the checkout is not.
  for (const auto& entry : fs::recursive_directory_iterator(from)) {
    if (entry.is_regular_file())
      write(source.filename() / entry.path().lexically_relative(from), host::readFile(entry));
  }
}

host::Finished Project::run(Words arguments) const {
  const char* inherited = std::getenv("PATH");
  return host::run(
      {.arguments = std::move(arguments),
       .directory = path(),
       .environment = {{"PATH", std::string(SABER_BIN_DIR ":") + (inherited != nullptr ? inherited : "")}},
       .timeLimit = kTimeLimit});
}

host::Finished Project::saber(const Words& arguments) const {
  Words command{SABER_BIN_DIR "/saber"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run(std::move(command));
}

host::Finished Project::shell(const std::string& script) const {
  return run({"sh", "-c", script});
}

std::string Project::output(const Words& arguments) const {
  host::Finished finished = saber(arguments);
  if (finished.succeeded()) return std::move(finished.output);
  throw std::runtime_error("`saber " + join(arguments, " ") + "` ended with status " +
                           std::to_string(finished.status) + ":\n" + finished.errors);
}

Json Project::json(Words arguments) const {
  arguments.insert(arguments.begin() + 1, {"--format", "json"});
  return Json::parse(output(arguments));
}

Findings Project::detect(Words arguments) const {
  arguments.insert(arguments.begin(), "detect");
  return Findings(json(std::move(arguments)));
}

}  // namespace saber::testing
