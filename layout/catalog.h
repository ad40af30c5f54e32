// Finds or creates the layout of each C++ type in the analysed program, and owns the layouts. A layout
// converts between a type's bytes in memory and saber's type-independent values (see layout.h). To support
// one more type, add a file that defines a Recogniser for it.
#pragma once

#include <initializer_list>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "layout/type_layout.h"

namespace saber {
class Program;
}

namespace saber::layout {

class Delegate;

class Catalog {
public:
  Catalog(const Program& program, Delegate* delegate) : program_(program), delegate_(delegate) {}

  const TypeLayout& of(TypeRef type);
  TypeRef completed(TypeRef type) const;
  // Returns a template's type argument, resolved to its definition, or void if there is no such argument.
  TypeRef argument(TypeRef type, std::size_t index) const;

  template <class Made, class... Arguments>
  Made& make(Arguments&&... arguments) {
    auto* made = new Made(std::forward<Arguments>(arguments)...);
    owned_.emplace_back(made);
    return *made;
  }
  void enter(TypeRef type, const TypeLayout& layout) { known_.emplace(type, &layout); }

  // Makes an opaque layout for a type that is not supported. `part` is the name of the type inside it that is
  // the cause, if there is one.
  TypeLayout& refuse(TypeRef type, Cause cause = Cause::UnknownLayout, const std::string& part = {});
  // Like `refuse`, but for a type that a plain struct can leave as zero bytes, such as a callback.
  TypeLayout& leaveZero(TypeRef type, Cause cause);

private:
  const TypeLayout& recognise(TypeRef type);
  void finishNewLayouts();

  const Program& program_;
  Delegate* delegate_;
  std::map<TypeRef, const TypeLayout*> known_;
  std::vector<std::unique_ptr<TypeLayout>> owned_;
  std::size_t finished_ = 0;  // how many of `owned_` have been finished
  unsigned nesting_ = 0;
};

// Maps template names or kinds of type to a function that makes their layout. Defining one at namespace scope
// registers it. A match by name takes precedence over one by kind.
struct Recogniser {
  using Make = const TypeLayout& (*)(Catalog& catalog, TypeRef type);
  Recogniser(std::initializer_list<std::string_view> templateNames, Make make);
  Recogniser(std::initializer_list<TypeKind> kinds, Make make);
};

// Whether the type belongs to a library, so that its fields must not be built or read one by one.
bool isLibraryType(const Type& type);

}  // namespace saber::layout
