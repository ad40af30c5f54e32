// A catalogue holds library functions that have been compiled and studied, so that the user's functions can
// be compared with them at once. saber ships one, which its build makes from wrappers/. A library of the
// user's becomes one in the same way.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "catalogue/label.h"
#include "driver/driver.h"

namespace saber::catalogue {

struct Entry {
  Label label;
  std::uint32_t unit = 0;      // in the catalogue's code base
  std::uint32_t function = 0;  // in that unit
  std::vector<Hash> answers;   // the keys of its fingerprint
  // Few studies are needed in one run, so each is decoded only then.
  wire::Encoded<driver::KeyedStudy> study;
  SABER_SERIALIZE(label, unit, function, answers, study)
};

struct UnitCode {
  std::string bitcode;
  std::string object;  // compiled for a worker; empty if no study needed it
  SABER_SERIALIZE(bitcode, object)
};

struct SourceFile {
  std::string path;
  std::string text;
  SABER_SERIALIZE(path, text)
};

struct Catalogue {
  CodeBase codeBase;           // the function of each entry has the name of its label
  std::vector<UnitCode> code;  // for each unit
  std::vector<SourceFile> sources;
  std::vector<Entry> entries;

  const Function& function(const Entry& entry) const {
    return codeBase.units[entry.unit].functions[entry.function];
  }
  // Returns null for a file that defines none of its functions.
  const SourceFile* source(std::string_view path) const;
  // Puts the code of one unit where a Driver on this workspace finds it.
  void addCodeTo(store::Workspace& workspace, std::uint32_t unit) const;
  SABER_SERIALIZE(codeBase, code, sources, entries)
};

// Throws InputError if the installation's file is missing or damaged.
Catalogue shippedCatalogue();

struct LibrarySources {
  std::string name;            // for its code base
  std::filesystem::path path;  // a source file or a folder
  std::vector<std::string> flags;
};

struct StudiedLibrary {
  Catalogue catalogue;
  // Sentences on the files that did not compile, and on the labelled functions that cannot be used.
  std::vector<std::string> problems;
};

// Its entries are the labelled functions, and the other free functions that are not internal. The work is
// cached in a workspace in `folder`, and in the portable `cache` if there is one. Throws InputError if the
// path has no sources or a label is malformed.
StudiedLibrary studyLibrary(const LibrarySources& library, const std::filesystem::path& folder,
                            const driver::Options& options, const std::filesystem::path& cache = {});

}  // namespace saber::catalogue
