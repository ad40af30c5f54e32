// Functions, their tests and their clones, in a file of their own, so that a query reads a few rows and no
// code base. It holds nothing that cannot be computed again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reuse/recommend/known_tests.h"
#include "store/database.h"

namespace saber::reuse {

// What the six rules compare. Names are in lower case without separators, so `get_size` is `getSize`.
struct Facets {
  std::string className;  // for a free function its namespace, or else its file's stem
  std::string name;
  std::string parameters;
};
// Nothing if `signature` declares no function.
std::optional<Facets> facetsOf(std::string_view qualifiedName, std::string_view signature,
                               const std::string& file);

struct IndexedFunction {
  Hash key = 0;
  std::string name;
  Facets facets;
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

// Which facets must be equal.
struct Match {
  bool className;
  bool name;
  bool parameters;
};

class TestIndex {
public:
  // A file that is damaged is made anew.
  explicit TestIndex(const store::Workspace& workspace);

  // Whether it was filled from what the workspace holds now.
  bool isCurrent();
  void fill(Sources& sources, const KnownTests& tests, std::span<const IndexedClone> clones);
  std::size_t functionCount();

  // By qualified name, or by that and its code base. Nothing unless there is exactly one.
  std::optional<IndexedFunction> named(std::string_view name);
  std::optional<IndexedFunction> withKey(Hash key);
  // Tested functions only.
  std::vector<IndexedFunction> matching(const Facets& facets, Match match, std::size_t most);
  std::vector<IndexedTest> testsOf(Hash function, std::size_t most);
  // Of a file of tests as it is now, without its includes. It is parsed only if it has changed.
  Outline outline(const std::string& file);

  // Best first.
  std::vector<IndexedClone> clonesOf(Hash function);
  // Whether its clones were looked for with this seed, which `putClones` notes.
  bool hasRun(Hash function, std::uint64_t seed);
  void putClones(Hash function, std::uint64_t seed, std::span<const IndexedClone> clones);

private:
  void open();

  std::filesystem::path file_;
  Hash revision_;
  std::optional<store::Database> database_;
};

}  // namespace saber::reuse
