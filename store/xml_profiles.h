// Exports recorded tests, with the inputs and outputs of their function calls, as XML "profiles", and imports
// such files, which users may also write by hand. docs/recording.md describes the format.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/recording.h"

namespace saber::store {

// The interface through which export and import look up the indexed code. The checks throw InputError, and
// the importer adds the line number.
class ProfileResolver {
public:
  virtual ~ProfileResolver() = default;

  // Returns the call as readable text, or an empty string.
  virtual std::string summarise(const RecordedCall& call) = 0;

  virtual void checkCodeBase(const std::string& name) = 0;
  // Returns the key of the function with this id or name.
  virtual Hash findFunction(const std::string& codeBase, const std::string& name) = 0;
  virtual void checkWritten(const RecordedCall& call) = 0;
};

std::string toXml(std::span<const Recording> recordings, ProfileResolver& resolver);

// Throws InputError with a message that starts with `fileName:LINE:`.
std::vector<Recording> fromXml(std::string_view xml, std::string_view fileName, ProfileResolver& resolver);

}  // namespace saber::store
