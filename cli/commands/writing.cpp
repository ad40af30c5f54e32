#include "cli/commands/writing.h"

#include "cli/output.h"
#include "core/error.h"

namespace saber::cli {

void checkNewFile(const std::filesystem::path& file, const Arguments& arguments) {
  checkOutput(file);
  if (!arguments.force && std::filesystem::exists(file))
    throw InputError(file.string() + " exists; name another file, or replace it with --force");
}

Arguments toStdout(Arguments arguments) {
  arguments.output.clear();
  return arguments;
}

}  // namespace saber::cli
