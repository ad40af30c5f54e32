// What the names in a file mean, as Clang's syntax tree has it. `saber-syntax` writes this.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace saber::reuse {

enum class UseKind : std::uint8_t { Function, Method, Constructor, Type, Other };

// A place where the file names something that neither it nor a system header declares.
struct Use {
  UseKind kind = UseKind::Other;
  std::uint64_t offset = 0;  // of the name's last part; for a constructor, of the variable or the type
  std::string name;          // qualified
  std::string symbol;        // of a function
  std::string header;        // empty for a function that the file declares itself and does not define

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & kind & offset & name & symbol & header;
  }
};

struct Syntax {
  std::string error;      // the first, if the file does not compile
  std::vector<Use> uses;  // in order of offset

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & error & uses;
  }
};

}  // namespace saber::reuse
