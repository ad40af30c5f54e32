// An SQLite index of the user's functions, their tests and their clones (functions that behave alike). With
// it, `saber recommend` answers a query by reading a few rows, without loading the whole code base. It is
// only a cache: everything in it can be computed again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reuse/source/known_tests.h"
#include "store/database.h"

namespace saber::reuse {

// The parts of a function's declaration that the rules of `recommend` compare. Names are in lower case
// without separators, so `get_size` equals `getSize`.
struct SignatureParts {
  std::string className;  // for a free function its namespace, or else its file's stem
  std::string name;
  std::string parameters;
};
// Returns nothing if `signature` does not declare a function.
std::optional<SignatureParts> signaturePartsOf(std::string_view qualifiedName, std::string_view signature,
                                               const std::string& file);

struct IndexedFunction {
  Hash key = 0;
  std::string name;
  SignatureParts parts;
};

struct IndexedTest {
  std::int64_t id = 0;
  std::string name;
  std::string file;
  std::uint32_t line = 0;
  LastRun lastRun = LastRun::Unknown;
};

struct IndexedClone {
  Hash function = 0;
  Hash clone = 0;
  double likeness = 0;
};

// Which of the SignatureParts must be equal.
struct PartsToMatch {
  bool className;
  bool name;
  bool parameters;
};

class TestIndex {
public:
  // If the index file is damaged, it is created again.
  explicit TestIndex(const store::Workspace& workspace);

  // Whether the index was built from the current contents of the workspace.
  bool isCurrent();
  void fill(Sources& sources, const KnownTests& tests, std::span<const IndexedClone> clones);
  std::size_t functionCount();

  // Finds a function by its qualified name, or by `CODEBASE:name`. Returns nothing unless exactly one
  // matches.
  std::optional<IndexedFunction> named(std::string_view name);
  std::optional<IndexedFunction> withKey(Hash key);
  // Returns only functions that have tests.
  std::vector<IndexedFunction> matching(const SignatureParts& parts, PartsToMatch match, std::size_t most);
  std::vector<IndexedTest> testsOf(Hash function, std::size_t most);
  // Returns the outline of a test file as it is now, without its includes. The file is parsed only if it has
  // changed.
  Outline outline(const std::string& file);

  // Returns the best clone first.
  std::vector<IndexedClone> clonesOf(Hash function);
  // Whether `putClones` has stored the result of a search for its clones with this seed.
  bool hasRun(Hash function, std::uint64_t seed);
  void putClones(Hash function, std::uint64_t seed, std::span<const IndexedClone> clones);

private:
  void open();

  std::filesystem::path file_;
  Hash revision_;
  std::optional<store::Database> database_;
};

}  // namespace saber::reuse
