// The append-only file in which one test process logs its recorded calls for `saber record` (exchange.h has
// the format). It is written through a shared mapping, so what was appended survives a crash, `_exit` or a
// kill, and there is no open descriptor that the program could close.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "runtime/recorder/exchange.h"

namespace saber::recorder {

class Log {
public:
  // Starts a new file in the folder. A forked child calls it again.
  void open(const std::string& folder);

  // Does nothing if the disk is full.
  void append(EntryHeader header, std::string_view bytes = {});

  std::size_t size() const { return used_; }

private:
  bool grow(std::size_t needed);

  std::string path_;
  char* mapping_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t used_ = 0;
};

}  // namespace saber::recorder
