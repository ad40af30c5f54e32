#include "cli/config.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "cli/yaml.h"
#include "core/spelling.h"
#include "core/text.h"
#include "host/limits.h"

namespace saber::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kConfigNames[] = {".saber.yaml", ".saber.yml"};
// This is about a thousand times the size of a usual config.
constexpr host::SizeLimit kLimit{1, "a config", "check the path"};

// The values of each option. A switch has one value if it is on, and none if it is off.
using Section = std::map<Option, std::vector<std::string>>;

struct Config {
  Section top;
  std::map<std::string, Section, std::less<>> byCommand;
};

bool switchValue(const yaml::Scalar& value, const OptionSpec& spec) {
  std::string word = value.text;
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  const std::string choices[] = {"true", "false"};
  throw yaml::Error(value.line, fmt::format("{} takes true or false, not '{}'; the nearest is {}", spec.name,
                                            value.text, nearest(word, choices)));
}

std::vector<yaml::Scalar> scalarsOf(const yaml::Entry& entry, const OptionSpec& spec) {
  if (spec.repeats && entry.kind != yaml::EntryKind::Map) return entry.values;
  if (entry.kind == yaml::EntryKind::Value) return entry.values;
  // As in `weights: [2, 1, 1]`.
  if (entry.kind == yaml::EntryKind::List && spec.value.find(',') != std::string_view::npos) {
    std::vector<std::string> parts;
    for (const yaml::Scalar& part : entry.values) parts.push_back(part.text);
    return {{join(parts, ","), entry.key.line}};
  }
  const std::vector<std::string> choices =
      spec.value.empty() ? std::vector<std::string>{"true", "false"} : choicesOf(spec);
  throw yaml::Error(entry.key.line,
                    fmt::format("{} takes {}: {}", spec.name, spec.repeats ? "a list" : "one value",
                                choices.empty() ? std::string(spec.value) : join(choices, " or ")));
}

std::vector<std::string> valuesOf(const yaml::Entry& entry, const OptionSpec& spec) {
  std::vector<std::string> values;
  for (const yaml::Scalar& value : scalarsOf(entry, spec)) {
    if (spec.value.empty()) return std::vector<std::string>(switchValue(value, spec) ? 1 : 0);
    try {
      Arguments trial;
      setOption(trial, spec.id, value.text, spec.name);
    } catch (const InputError& error) {
      throw yaml::Error(value.line, error.what());
    }
    values.push_back(value.text);
  }
  return values;
}

// `command` is null at the top of the file.
const OptionSpec& specNamed(const yaml::Scalar& key, const Command* command,
                            std::span<const Command> commands) {
  std::vector<std::string> keys;
  for (const OptionSpec& spec : optionTable()) {
    if (spec.inConfig == InConfig::Never) {
      if (spec.name != key.text) continue;
      throw yaml::Error(key.line,
                        fmt::format("{} is for one run; give it on the command line", spec.longForm()));
    }
    const bool fits = command == nullptr || command->takes(spec.id);
    if (spec.name == key.text) {
      if (fits) return spec;
      throw yaml::Error(key.line, fmt::format("{} does not apply to `{}`, only to {}", key.text,
                                              command->name, join(commandsTaking(spec.id, commands), ", ")));
    }
    if (fits) keys.emplace_back(spec.name);
  }
  for (const Command& other : commands) {
    if (command == nullptr && other.takes(Option::Config)) keys.emplace_back(other.name);
  }
  throw yaml::Error(key.line,
                    fmt::format("unknown key '{}'; the nearest is {}", key.text, nearest(key.text, keys)));
}

void checkUnique(std::span<const yaml::Entry> entries) {
  std::map<std::string_view, std::size_t> lines;
  for (const yaml::Entry& entry : entries) {
    if (const auto [first, isNew] = lines.emplace(entry.key.text, entry.key.line); !isNew) {
      throw yaml::Error(entry.key.line,
                        fmt::format("{} is on line {} too; keep one", entry.key.text, first->second));
    }
  }
}

Config configOf(std::span<const yaml::Entry> entries, std::span<const Command> commands) {
  const auto add = [&](Section& section, const yaml::Entry& entry, const Command* command) {
    const OptionSpec& spec = specNamed(entry.key, command, commands);
    section[spec.id] = valuesOf(entry, spec);
  };
  Config config;
  checkUnique(entries);
  for (const yaml::Entry& entry : entries) {
    const auto command = std::ranges::find(commands, entry.key.text, &Command::name);
    if (command == commands.end() || !command->takes(Option::Config)) {
      add(config.top, entry, nullptr);
      continue;
    }
    if (!entry.values.empty()) {
      throw yaml::Error(
          entry.key.line,
          fmt::format("`{}` is a command; put its options on indented lines below it", command->name));
    }
    checkUnique(entry.entries);
    for (const yaml::Entry& inner : entry.entries) add(config.byCommand[entry.key.text], inner, &*command);
  }
  return config;
}

Config readConfig(const fs::path& file, std::span<const Command> commands) {
  if (!fs::is_regular_file(file))
    throw InputError(fmt::format("the config {} is not a file; check the path", file.string()));
  try {
    return configOf(yaml::parse(host::readFile(file, kLimit)), commands);
  } catch (const yaml::Error& error) {
    throw InputError(fmt::format("{}:{}: {}", file.string(), error.line, error.what()));
  }
}

Section sectionFor(const Config& config, const Invocation& invocation) {
  const Command& command = *invocation.command;
  Section section = config.top;
  const bool showsReport = command.name == "detect" || command.name == "report";
  std::erase_if(section, [&](const auto& setting) {
    return !command.takes(setting.first) ||
           (specOf(setting.first).inConfig == InConfig::ForReports && !showsReport);
  });
  if (const auto own = config.byCommand.find(command.name); own != config.byCommand.end()) {
    for (const auto& [option, values] : own->second) {
      if (specOf(option).inConfig != InConfig::Added) section[option].clear();
      section[option].insert(section[option].end(), values.begin(), values.end());
    }
  }
  for (const auto& [option, value] : invocation.arguments.commandLine) {
    if (specOf(option).inConfig != InConfig::Added) section.erase(option);
    // The config's output file is meant for the config's format, so it is dropped when --format is given.
    if (option == Option::Format) section.erase(Option::Output);
  }
  return section;
}

void apply(const OptionSpec& spec, const std::string& value, const fs::path& folder, Arguments& arguments) {
  if (spec.id == Option::Include || spec.id == Option::Exclude) {
    scope::Globs& globs = arguments.scope.configured;
    (spec.id == Option::Include ? globs.include : globs.exclude)
        .emplace_back(value, fs::canonical(folder / "."));
  } else if (spec.id == Option::Samples) {
    arguments.samples.emplace_back(value, fs::canonical(folder / "."));
  } else {
    setOption(arguments, spec.id, spec.takesPath() && value != "-" ? (folder / value).string() : value,
              spec.name);
  }
}

}  // namespace

fs::path findConfig(const fs::path& folder) {
  const auto exists = [](const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
  };
  fs::path found;
  for (fs::path here = folder;; here = here.parent_path()) {
    for (const char* name : kConfigNames) {
      if (found.empty() && exists(here / name)) found = here / name;
    }
    if ((!found.empty() && here == folder) || exists(here / ".git")) return found;
    if (!here.has_relative_path()) return {};
  }
}

void applyConfig(const fs::path& file, std::span<const Command> commands, Invocation& invocation) {
  const Section section = sectionFor(readConfig(file, commands), invocation);
  Arguments& arguments = invocation.arguments;
  arguments.config = file;
  const fs::path folder = file.parent_path();
  // Whether a conditional option applies depends on the other options, so those are applied first.
  for (const bool isConditional : {false, true}) {
    for (const auto& [option, values] : section) {
      const OptionSpec& spec = specOf(option);
      if ((spec.applies != nullptr) != isConditional || (isConditional && !spec.applies(arguments))) continue;
      for (const std::string& value : values) apply(spec, value, folder, arguments);
    }
  }
}

}  // namespace saber::cli
