#include "layout/layouts.h"

#include <set>
#include <utility>

#include "layout/catalog.h"

namespace saber::layout {
namespace {

// A layout, and whether the nearest record around it is a plain struct.
using Visit = std::pair<const TypeLayout*, bool>;

// Returns all layouts that `root` reaches, in breadth-first order.
std::vector<Visit> reachedFrom(const TypeLayout& root) {
  std::vector<Visit> visits{{&root, false}};
  std::set<Visit> seen{visits.front()};
  for (std::size_t next = 0; next < visits.size(); ++next) {
    auto [layout, inPlainStruct] = visits[next];
    if (layout->kind != TypeLayout::Kind::Other)
      inPlainStruct = layout->kind == TypeLayout::Kind::PlainStruct;
    for (const TypeLayout* part : layout->parts) {
      if (seen.emplace(part, inPlainStruct).second) visits.emplace_back(part, inPlainStruct);
    }
  }
  return visits;
}

}  // namespace

Layouts::Layouts(const Program& program, Delegate* delegate)
    : catalog_(std::make_unique<Catalog>(program, delegate)) {}
Layouts::~Layouts() = default;

const Layout& Layouts::of(TypeRef type) {
  return catalog_->of(type);
}

Reason Layouts::whyNotBuildable(TypeRef type) {
  for (const auto& [layout, inPlainStruct] : reachedFrom(catalog_->of(type))) {
    if (layout->refusal && !(inPlainStruct && layout->mayStayZero)) return layout->refusal;
  }
  return {};
}

bool Layouts::hidesState(TypeRef type) {
  for (const auto& [layout, inPlainStruct] : reachedFrom(catalog_->of(type))) {
    if (layout->hidesState) return true;
  }
  return false;
}

}  // namespace saber::layout
