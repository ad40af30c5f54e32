// What the commands that write tests have in common.
#pragma once

#include "cli/command.h"

namespace saber::cli {

// Throws InputError unless a new file can go there, or `--force` allows replacing the one that is there.
void checkNewFile(const std::filesystem::path& file, const Arguments& arguments);

// For the report, since `-o` takes the tests.
Arguments toStdout(Arguments arguments);

}  // namespace saber::cli
