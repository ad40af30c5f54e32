#include <fmt/core.h>

#include <exception>

#include "cli/config.h"
#include "cli/output.h"
#include "cli/parse.h"
#include "cli/samples.h"
#include "cli/upgrade.h"
#include "core/error.h"

namespace saber::cli {
namespace {

void configure(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  if (arguments.noConfig && !arguments.config.empty())
    throw InputError("give --config or --no-config, not both");
  if (arguments.noConfig || !invocation.command->takes(Option::Config)) return;
  std::filesystem::path file = arguments.config;
  if (file.empty()) {
    const std::filesystem::path here = std::filesystem::current_path();
    file = findConfig(here).lexically_relative(here);
    if (file.has_parent_path()) note(fmt::format("saber: note: taking options from {}", file.string()));
  }
  if (!file.empty()) applyConfig(file, registeredCommands(), invocation);
}

void checkFormat(const Command& command, Format format) {
  if (format <= command.lastFormat) return;
  if (format == Format::Markdown)
    throw InputError("only `diff` writes --format markdown; choose another format");
  throw InputError(
      fmt::format("`{}` writes --format text{}; `detect`, `report` and `compare` write all formats",
                  command.name, command.lastFormat == Format::Xml ? ", json or xml" : " or json"));
}

ExitStatus run(std::span<const std::string> words) {
  auto parsed = parse(words, registeredCommands());
  if (const auto* reply = std::get_if<Reply>(&parsed)) {
    writeOutput({}, reply->text);
    return ExitStatus::Success;
  }
  Invocation& invocation = std::get<Invocation>(parsed);
  configure(invocation);
  setColour(invocation.arguments.colour);
  checkFormat(*invocation.command, invocation.arguments.format);
  if (!invocation.command->checksOutputItself) checkOutput(invocation.arguments.output);
  checkSamples(invocation.arguments.samples);
  if (invocation.command->takes(Option::Workspace) &&
      invocation.command->workspaceUse == WorkspaceUse::MayChange)
    upgradeWorkspace(invocation.arguments.workspace);
  return invocation.command->run(invocation.arguments);
}

ExitStatus runAndExplain(std::span<const std::string> words) {
  try {
    return run(words);
  } catch (const InputError& error) {
    note(fmt::format("saber: error: {}", error.what()));
    return ExitStatus::BadInput;
  } catch (const std::filesystem::filesystem_error& error) {
    note(fmt::format("saber: error: cannot use '{}': {}", error.path1().string(), error.code().message()));
    return ExitStatus::BadInput;
  } catch (const std::exception& error) {
    note(fmt::format("saber: internal error: {}\nThis is a bug in saber, not in your code.", error.what()));
    return ExitStatus::InternalError;
  }
}

}  // namespace
}  // namespace saber::cli

int main(int argc, char** argv) {
  saber::cli::surviveFailedWrites();
  const std::vector<std::string> words(argv + 1, argv + argc);
  return static_cast<int>(saber::cli::runAndExplain(words));
}
