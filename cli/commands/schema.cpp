#include "cli/command.h"
#include "cli/output.h"
#include "report/assets.h"

namespace saber::cli {
namespace {

ExitStatus printSchema(const Arguments& arguments) {
  writeOutput(arguments.output, report::kJsonSchema);
  return ExitStatus::Success;
}

const Registration kSchema({
    .name = "schema",
    .group = CommandGroup::Housekeeping,
    .summary = "Print the JSON Schema of what `detect`, `report`, `list` and `compare` write as JSON.",
    .examples = {{"saber schema -o saber.schema.json", "Keep it for a validator or a code generator."}},
    .options = {Option::Output},
    .run = printSchema,
});

}  // namespace
}  // namespace saber::cli
