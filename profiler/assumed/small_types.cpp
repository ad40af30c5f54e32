#include "profiler/assumed/small_types.h"

#include <algorithm>
#include <span>
#include <vector>

#include "core/type_traits.h"

namespace saber::profiler::assumed {
namespace {

constexpr std::size_t kMostFields = 40;
// A generated value grows exponentially with the number of pointers and containers that lead to structs.
constexpr std::size_t kMostLinks = 8;

class SizeCheck {
public:
  explicit SizeCheck(const Program& program) : program_(program) {}

  // `copies` is how often the type occurs in the struct that holds it, and `isLinked` whether it is behind a
  // pointer or in a container.
  bool add(TypeRef type, std::size_t copies, bool isLinked) {
    type = program_.completed(type);
    if (type->kind == TypeKind::Array)
      return add(type.target(), copies * std::max<std::uint64_t>(type->count, 1), isLinked);
    if (isIndirect(type)) return add(type.target(), copies, true);
    if (type->kind != TypeKind::Record && type->kind != TypeKind::Union) return true;
    if (type->name.starts_with("std::") || type->name.starts_with("__gnu_cxx::")) {
      // The later arguments of a container repeat the first two.
      const bool isTuple = type->templateName == "std::pair" || type->templateName == "std::tuple" ||
                           type->templateName == "std::variant";
      const std::size_t count = isTuple                               ? type->arguments.size()
                                : type->templateName.ends_with("map") ? 2
                                                                      : 1;
      return std::ranges::all_of(
          std::span(type->arguments).first(std::min(count, type->arguments.size())),
          [&](TypeId argument) { return add(type.sibling(argument), copies, isLinked || !isTuple); });
    }
    if (type->name == "_IO_FILE") return true;
    if (isLinked && (links_ += copies) > kMostLinks) return false;
    if (std::ranges::count(seen_, type) > 0) return true;
    seen_.push_back(type);
    return (fields_ += type->fields.size()) <= kMostFields &&
           std::ranges::all_of(type->fields, [&](const Field& field) {
             return add(type.sibling(field.type), isLinked ? 1 : copies, false);
           });
  }

private:
  const Program& program_;
  std::vector<TypeRef> seen_;
  std::size_t fields_ = 0;
  std::size_t links_ = 0;
};

}  // namespace

bool isSmall(const Program& program, TypeRef type) {
  return SizeCheck(program).add(type, 1, false);
}

}  // namespace saber::profiler::assumed
