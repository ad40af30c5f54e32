// Recognises raw pointers, std::unique_ptr and std::shared_ptr, so that the code that builds test inputs and
// reads outputs can treat them alike. In memory, all three start with the address of the pointee.
#pragma once

#include <optional>

#include "layout/catalog.h"

namespace saber::layout {

enum class Ownership : std::uint8_t { Raw, Unique, Shared };

struct Pointer {
  TypeRef pointee;  // resolved to its definition
  Ownership ownership = Ownership::Raw;

  // Makes the pointer at `at` point to `target`, which is not null. False if memory ran out.
  bool point(std::byte* at, std::byte* target, Memory& memory) const;
};

std::optional<Pointer> asPointer(Catalog& catalog, TypeRef type);

// Whether an object of this type can be built or read through a pointer. It cannot for void, functions, FILE
// and undefined types.
bool canBePointedTo(const Type& type);

// The layout of a pointer that is not null. Its value is that of the object that it points to.
class PointeeLayout : public TypeLayout {
public:
  // For a `type` that can never be null, such as a reference.
  PointeeLayout(Catalog& catalog, TypeRef type, TypeRef target);
  // For use inside the layout of a pointer that can be null.
  PointeeLayout(Catalog& catalog, const Pointer& pointer);

  const TypeLayout& target() const { return *target_; }

  bool build(const Value& value, std::byte* at, Memory& memory) const override;
  void read(const std::byte* at, Value& value, Reading& reading) const override;

private:
  void connect(Catalog& catalog);

  Pointer pointer_;
  const TypeLayout* target_ = nullptr;
  bool mayBeArray_ = false;
};

// Returns the layout of a reference to `target`, or of a class that holds only such a reference. The layout
// is opaque if no object can be built for it to refer to.
const TypeLayout& referenceLayout(Catalog& catalog, TypeRef type, TypeRef target);

}  // namespace saber::layout
