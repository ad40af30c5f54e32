// Writes inputs on which two functions differ as a test file, and keeps the tests that pass when they
// are compiled and run.
#pragma once

#include <span>
#include <vector>

#include "driver/driver.h"
#include "reuse/writing/test_validator.h"

namespace saber::reuse {

// A test that pins what one function of a pair does on an input where the other does something else.
struct WantedTest {
  driver::DifferingInput difference;
  evidence::SideIndex side = 0;
  std::string name;     // within its suite
  std::string comment;  // one line
  // Lets the test call a static function, or a C function whose header is not valid C++, by its symbol. Such
  // a test links only with the objects that saber compiles.
  bool mayCallBySymbol = false;
};

struct TestOutcome {
  Reason whyNotWritten;
  std::optional<Rejection> rejection;

  bool passed() const { return !whyNotWritten && !rejection; }
};

struct WitnessFile {
  WrittenFile file;
  std::vector<TestOutcome> outcomes;  // one for each wanted test
};

// `file` has its path and its heading. Without a `framework`, the project's is used.
WitnessFile writeWitnessFile(driver::Driver& driver, Sources& sources, std::span<const WantedTest> wanted,
                             TestFile file, std::optional<Framework> framework);

}  // namespace saber::reuse
