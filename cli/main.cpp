#include <fmt/core.h>

#include <exception>

#include "cli/output.h"
#include "cli/parse.h"
#include "core/error.h"

namespace saber::cli {
namespace {

ExitStatus run(std::span<const std::string> words) {
  const auto parsed = parse(words, registeredCommands());
  if (const auto* reply = std::get_if<Reply>(&parsed)) {
    writeOutput({}, reply->text);
    return ExitStatus::Success;
  }
  const auto& [command, arguments] = std::get<Invocation>(parsed);
  checkOutput(arguments.output);
  return command->run(arguments);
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
