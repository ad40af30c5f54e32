// The base class for the layouts of types with members at fixed offsets: structs, pairs, tuples and the
// entries of maps. It builds such an object in memory from a value, and reads it back, one member at a time.
#pragma once

#include "layout/type_layout.h"

namespace saber::layout {

struct PlacedMember {
  std::string name;
  std::size_t offset = 0;
  const TypeLayout* layout = nullptr;
};

class MembersLayout : public TypeLayout {
public:
  using TypeLayout::TypeLayout;

  // Must be called once, before any other use.
  RecordShape& setMembers(std::string name, std::vector<PlacedMember> members);

  bool build(const Value& value, std::byte* at, Memory& memory) const override;
  void read(const std::byte* at, Value& value, Reading& reading) const override;

  const std::vector<PlacedMember>& members() const { return members_; }

private:
  std::vector<PlacedMember> members_;
};

}  // namespace saber::layout
