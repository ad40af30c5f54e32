#include "core/portable_key.h"

namespace saber {

std::string_view portablePath(const CodeBase& codeBase, std::string_view file) {
  return file.substr(file.starts_with(codeBase.root) ? codeBase.root.size() : file.rfind('/') + 1);
}

Hash portableKey(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  const std::string_view file = portablePath(program.codeBase(id), function.file);
  return hashText(function.symbol, hashText(file, function.codeHash));
}

}  // namespace saber
