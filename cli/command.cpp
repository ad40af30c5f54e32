#include "cli/command.h"

#include <algorithm>
#include <utility>

namespace saber::cli {
namespace {

std::vector<Command>& registry() {
  static std::vector<Command> commands;
  return commands;
}

}  // namespace

bool Command::takes(Option option) const {
  return std::ranges::count(options, option) > 0;
}

Registration::Registration(Command command) {
  if (command.takes(Option::Format) && command.group == CommandGroup::Analysis)
    command.options.push_back(Option::Colour);
  if (command.takes(Option::Workspace))
    command.options.insert(command.options.end(), {Option::Config, Option::NoConfig});
  const auto rank = [](const Command& of) { return std::pair(of.group, of.name); };
  const auto place = std::ranges::upper_bound(registry(), rank(command), {}, rank);
  registry().insert(place, std::move(command));
}

std::span<const Command> registeredCommands() {
  return registry();
}

std::vector<std::string> commandsTaking(Option option, std::span<const Command> commands) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.takes(option)) names.emplace_back(command.name);
  }
  return names;
}

}  // namespace saber::cli
