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

Registration::Registration(Command command) {
  const auto rank = [](const Command& of) { return std::pair(of.stage, of.name); };
  const auto place = std::ranges::upper_bound(registry(), rank(command), {}, rank);
  registry().insert(place, std::move(command));
}

std::span<const Command> registeredCommands() {
  return registry();
}

}  // namespace saber::cli
