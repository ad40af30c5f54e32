#include "core/portable_key.h"

namespace saber {

Hash portableKey(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  const std::string& root = program.codeBase(id).root;
  std::string_view file = function.file;
  file.remove_prefix(file.starts_with(root) ? root.size() : file.rfind('/') + 1);
  return hashText(function.symbol, hashText(file, function.codeHash));
}

}  // namespace saber
