// Stand-ins for the headers that a build generates from templates such as `version.h.in`. They let a folder
// be indexed although its project has not been configured.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "instrument/index/flags/words.h"

namespace saber::instrument {

class HeaderTemplates {
public:
  // The stand-ins are written below this folder.
  explicit HeaderTemplates(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Remembers the file if it is a template.
  void offer(const std::filesystem::path& file);

  // Writes the header that an #include names, with every option turned off, and returns the flags that find
  // it. Without a template, only `config.h` gets a stand-in, which is empty. Any other header gets no flags.
  Words provide(const std::filesystem::path& included) const;

private:
  std::filesystem::path folder_;
  std::map<std::string, std::filesystem::path> byHeaderName_;
};

}  // namespace saber::instrument
