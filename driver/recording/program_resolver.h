// Connects the export and import of XML profiles with the indexed code: summarises a call, looks functions up
// by name, and checks that a call written by the user fits its function's signature. Nothing here runs user
// code.
#pragma once

#include <functional>
#include <string>

#include "core/program.h"
#include "layout/layouts.h"
#include "store/xml_profiles.h"

namespace saber::recording {

class ProgramResolver final : public store::ProfileResolver {
public:
  // Finds a function by `CODEBASE:name`. Throws InputError if it cannot.
  using Finder = std::function<FunctionId(const std::string&)>;

  ProgramResolver(const Program& program, Finder finder)
      : program_(program), layouts_(program), finder_(std::move(finder)) {}

  std::string summarise(const RecordedCall& call) override;
  void checkCodeBase(const std::string& name) override;
  Hash findFunction(const std::string& codeBase, const std::string& name) override;
  void checkWritten(const RecordedCall& call) override;

private:
  void checkValues(FunctionId function, const std::vector<NamedValue>& values, bool areOutputs);
  bool fits(const Value& value, TypeRef type);

  const Program& program_;
  layout::Layouts layouts_;
  Finder finder_;
};

}  // namespace saber::recording
