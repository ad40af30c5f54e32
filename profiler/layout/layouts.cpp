#include "profiler/layout/layouts.h"

#include <set>
#include <utility>

#include "profiler/layout/catalog.h"

namespace saber::layout {
namespace {

// A layout, and whether the nearest record around it is a plain struct.
using Visit = std::pair<const TypeLayout*, bool>;

// All that `root` reaches, nearest first.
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

class Layouts::Registry : public Catalog {
public:
  using Catalog::Catalog;
};

Layouts::Layouts(const Program& program) : registry_(std::make_unique<Registry>(program)) {}
Layouts::~Layouts() = default;

const Layout& Layouts::of(TypeRef type) {
  return registry_->of(type);
}

std::optional<std::string> Layouts::whyNotBuildable(TypeRef type) {
  for (const auto& [layout, inPlainStruct] : reachedFrom(registry_->of(type))) {
    if (!layout->refusal.empty() && !(inPlainStruct && layout->mayStayZero)) return layout->refusal;
  }
  return std::nullopt;
}

bool Layouts::hidesState(TypeRef type) {
  for (const auto& [layout, inPlainStruct] : reachedFrom(registry_->of(type))) {
    if (layout->hidesState) return true;
  }
  return false;
}

}  // namespace saber::layout
