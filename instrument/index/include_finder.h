// Works out the include folders of sources that came without flags.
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
  // Makes a file one that sources may include.
  void offer(const std::filesystem::path& file);

  struct Found {
    Words flags;
    std::set<std::string> headers;  // the project's own that the source reaches
    std::set<std::string> unfound;  // as they are spelled; the system's are among them
  };
  // Of two headers with one name, the source gets the nearer.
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
