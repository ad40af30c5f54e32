// Recordings as XML. docs/recording.md describes the format.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/recording.h"

namespace saber::store {

// What the XML needs to know of the indexed code. The checks throw InputError, to which the line is added.
class ProfileSubjects {
public:
  virtual ~ProfileSubjects() = default;

  // The call as a reader would write it, or nothing.
  virtual std::string summarise(const RecordedCall& call) = 0;

  virtual void checkCodeBase(const std::string& name) = 0;
  // The key of a function, from its id or name.
  virtual Hash findFunction(const std::string& codeBase, const std::string& name) = 0;
  virtual void checkWritten(const RecordedCall& call) = 0;
};

std::string toXml(std::span<const Recording> recordings, ProfileSubjects& subjects);

// Throws InputError, which starts with `fileName:LINE:`.
std::vector<Recording> fromXml(std::string_view xml, std::string_view fileName, ProfileSubjects& subjects);

}  // namespace saber::store
