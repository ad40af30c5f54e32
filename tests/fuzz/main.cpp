// saber-fuzz: libFuzzer, which passes over flags with two dashes, on one target. scripts/fuzz runs it.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "host/files.h"
#include "tests/fuzz/targets.h"

namespace {

const saber::fuzz::Target* chosen = nullptr;

std::string_view valueOf(std::string_view flag, std::span<char*> words) {
  for (const std::string_view word : words) {
    if (word.starts_with(flag)) return word.substr(flag.size());
  }
  return {};
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  const std::span words(*arguments, *count);
  std::string names;
  for (const saber::fuzz::Target& target : saber::fuzz::targets()) {
    names.append(target.name) += '\n';
    if (target.name == valueOf("--target=", words)) chosen = &target;
  }
  if (chosen == nullptr) {
    const bool lists = words.back() == std::string_view("--list");
    std::printf("%s%s", lists ? "" : "There is no such target. These are:\n", names.c_str());
    std::exit(lists ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  if (const std::filesystem::path folder = valueOf("--seed-into=", words); !folder.empty()) {
    for (const std::string& seed : chosen->seeds)
      saber::host::writeFile(folder / saber::toHex(saber::host::digest(seed)), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  chosen->accepts({bytes, bytes + size});
  return 0;
}
