// Helpers shared by the commands that write test files.
#pragma once

#include "cli/command.h"

namespace saber::cli {

// Throws InputError unless a new file can go there, or `--force` allows replacing the one that is there.
void checkNewFile(const std::filesystem::path& file, const Arguments& arguments);

// The arguments without `-o`. That option names the test file, so the report goes to stdout.
Arguments toStdout(Arguments arguments);

}  // namespace saber::cli
