// Runs the functions of tests/profiler/programs in the test's own process, as a worker would.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "evidence/messages.h"
#include "profiler/study/prepared_function.h"

namespace saber::profiler::testing {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Names = std::vector<std::string>;

// The first call compiles the programs and installs the guards.
execution::Context& context();
FunctionId functionNamed(std::string_view name);

// With the extents of its pointers learnt, and nothing else.
study::PreparedFunction callable(std::string_view name);
evidence::Study studyOf(std::string_view name);
// With all that its study has learnt.
study::PreparedFunction studied(std::string_view name);
evidence::Comparison comparisonOf(std::string_view first, std::string_view second,
                                  const evidence::CompareJob& job = {});

inline Value number(std::int64_t value) {
  return Value::integer(value);
}
Value numbers(std::initializer_list<std::int64_t> values);

// The simplest input, with its first slots set to these values.
execution::Input inputOf(const study::PreparedFunction& function, const std::vector<Value>& values);
// The names of its input ports, in order.
Names inputNames(const study::PreparedFunction& function);
// Throws if there is no such port.
std::uint32_t outputNamed(const study::PreparedFunction& function, std::string_view name,
                          evidence::View view = evidence::View::Plain);

// One call of a function.
class CallOf : public study::Run {
public:
  CallOf(study::PreparedFunction& function, const std::vector<Value>& values) : function_(function) {
    input = inputOf(function, values);
    function.run(*this);
  }

  const Value& output(std::string_view name, evidence::View view = evidence::View::Plain) const;

private:
  const study::PreparedFunction& function_;
};

}  // namespace saber::profiler::testing

namespace saber {

// For the messages of failed tests. GoogleTest looks for this name.
void PrintTo(const Value& value, std::ostream* out);

}  // namespace saber
