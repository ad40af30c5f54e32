#include "store/code_base_archive.h"

#include "store/archive.h"

namespace saber::store {

std::string packCodeBase(const CodeBase& codeBase) {
  return pack(codeBase);
}

std::optional<CodeBase> unpackCodeBase(std::string_view stored) {
  return unpack<CodeBase>(stored);
}

}  // namespace saber::store
