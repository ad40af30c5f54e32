// Guesses the include flags (-I and the like) for sources that are indexed without a build system. It follows
// their #include lines, and looks for each header among the project's files.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "instrument/index/flags/words.h"
#include "instrument/index/source_scan.h"

namespace saber::instrument {

class IncludeFinder {
public:
  // Adds a file to those that an #include may resolve to.
  void offer(const std::filesystem::path& file);

  struct Found {
    Words flags;
    std::set<std::string> headers;  // the project's headers that the source includes, directly or not
    std::set<std::string> unfound;  // the includes that were not found, as spelled; system headers too
  };
  // If two headers have the same name, the one nearer to the including file is chosen.
  Found find(const std::filesystem::path& source);

  // Empty if the file cannot be read.
  const SourceScan& scan(const std::filesystem::path& file);

private:
  std::optional<std::filesystem::path> folderFor(const Inclusion& inclusion,
                                                 const std::filesystem::path& from) const;
  std::string placeOf(const std::filesystem::path& header);
  const char* flagFor(const std::filesystem::path& folder, const Inclusion& inclusion);

  std::multimap<std::string, std::filesystem::path> byName_;
  std::unordered_map<std::string, SourceScan> scans_;
  std::unordered_map<std::string, bool> hidesSystemHeaders_;
  std::unordered_map<std::string, std::filesystem::path> realFolders_;
};

}  // namespace saber::instrument
