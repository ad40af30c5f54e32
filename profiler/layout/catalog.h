// Finds the layout of each type. To support one more type, add a file that defines a Recogniser for it.
#pragma once

#include <initializer_list>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "profiler/layout/type_layout.h"

namespace saber {
class Program;
}

namespace saber::layout {

class Catalog {
public:
  explicit Catalog(const Program& program) : program_(program) {}

  const TypeLayout& of(TypeRef type);
  TypeRef completed(TypeRef type) const;
  // A template's type argument, completed; void if it has no such argument.
  TypeRef argument(TypeRef type, std::size_t index) const;

  template <class Made, class... Arguments>
  Made& make(Arguments&&... arguments) {
    auto* made = new Made(std::forward<Arguments>(arguments)...);
    owned_.emplace_back(made);
    return *made;
  }
  void enter(TypeRef type, const TypeLayout& layout) { known_.emplace(type, &layout); }

  // Layouts for what is not understood. `reason` continues a sentence that starts with the type's name.
  TypeLayout& refuse(TypeRef type, std::string_view reason = "has a layout that is not known");
  // The same for what a plain struct can do without, such as a callback.
  TypeLayout& leaveZero(TypeRef type, std::string_view reason);

private:
  const TypeLayout& recognise(TypeRef type);
  void finishNewLayouts();

  const Program& program_;
  std::map<TypeRef, const TypeLayout*> known_;
  std::vector<std::unique_ptr<TypeLayout>> owned_;
  std::size_t finished_ = 0;  // how many of `owned_`
  unsigned nesting_ = 0;
};

// Defining one at namespace scope registers it. A match by name comes before one by kind.
struct Recogniser {
  using Make = const TypeLayout& (*)(Catalog& catalog, TypeRef type);
  Recogniser(std::initializer_list<std::string_view> templateNames, Make make);
  Recogniser(std::initializer_list<TypeKind> kinds, Make make);
};

// Whether its fields are the business of a library, and so not to be taken one by one.
bool isLibraryType(const Type& type);

}  // namespace saber::layout
