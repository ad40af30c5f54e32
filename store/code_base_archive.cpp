#include "store/code_base_archive.h"

#include <boost/serialization/version.hpp>

#include "store/archive.h"

BOOST_CLASS_VERSION(saber::Export, 1)
BOOST_CLASS_VERSION(saber::Function, 2)
BOOST_CLASS_VERSION(saber::Unit, 2)

namespace saber::store {

std::string packCodeBase(const CodeBase& codeBase) {
  return pack(codeBase);
}

std::optional<CodeBase> unpackCodeBase(std::string_view stored) {
  return unpack<CodeBase>(stored);
}

}  // namespace saber::store
