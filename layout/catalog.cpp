#include "layout/catalog.h"

#include "core/program.h"
#include "layout/delegated_layout.h"

namespace saber::layout {
namespace {

struct Recognisers {
  std::map<std::string_view, Recogniser::Make> byName;
  std::map<TypeKind, Recogniser::Make> byKind;
};

Recognisers& recognisers() {
  static Recognisers all;
  return all;
}

class OpaqueLayout final : public TypeLayout {
public:
  OpaqueLayout(Catalog& catalog, TypeRef type, Cause cause, const std::string& part)
      : TypeLayout(catalog, type) {
    const std::string name = type->name.empty() ? "an unnamed type" : type->name;
    shape.form = OpaqueShape{name};
    refusal = {cause, {name, part}};
    hidesState = true;
  }

  bool build(const Value&, std::byte*, Memory&) const override { return true; }
  void read(const std::byte*, Value& value, Reading&) const override { value.set(ValueKind::Unknown); }
};

}  // namespace

Recogniser::Recogniser(std::initializer_list<std::string_view> templateNames, Make make) {
  for (const std::string_view name : templateNames) recognisers().byName.emplace(name, make);
}

Recogniser::Recogniser(std::initializer_list<TypeKind> kinds, Make make) {
  for (const TypeKind kind : kinds) recognisers().byKind.emplace(kind, make);
}

bool isLibraryType(const Type& type) {
  return type.name.starts_with("std::") || recognisers().byName.contains(type.templateName);
}

const TypeLayout& Catalog::of(TypeRef type) {
  type = completed(type);
  if (const auto found = known_.find(type); found != known_.end()) return *found->second;
  ++nesting_;
  const TypeLayout& layout = recognise(type);
  enter(type, layout);
  if (--nesting_ == 0) finishNewLayouts();
  return layout;
}

void Catalog::finishNewLayouts() {
  for (; finished_ < owned_.size(); ++finished_) {
    TypeLayout& layout = *owned_[finished_];
    for (const TypeLayout* model = layout.shapedLike; model != nullptr; model = model->shapedLike) {
      layout.shape = model->shape;
    }
    layout.finish();
  }
}

const TypeLayout& Catalog::recognise(TypeRef type) {
  if (type->declaredOnly) return refuse(type, Cause::OnlyDeclared);
  if (type->kind == TypeKind::Record && type->name.starts_with("std::__1::")) {
    return refuse(type, Cause::FromLibcxx);
  }
  const Recognisers& all = recognisers();
  const bool isContainer = all.byName.contains(type->templateName) && !isSmartPointer(type);
  if (delegate_ != nullptr && !isNumber(type) && !isContainer && type->size > 0)
    return make<DelegatedLayout>(*this, type, *delegate_);
  if (type->kind == TypeKind::Record || type->kind == TypeKind::Union) {
    if (const auto named = all.byName.find(type->templateName); named != all.byName.end()) {
      return named->second(*this, type);
    }
  }
  const auto general = all.byKind.find(type->kind);
  return general == all.byKind.end() ? refuse(type) : general->second(*this, type);
}

TypeRef Catalog::completed(TypeRef type) const {
  return type->declaredOnly ? program_.completed(type) : type;
}

TypeRef Catalog::argument(TypeRef type, std::size_t index) const {
  return completed(type.sibling(index < type->arguments.size() ? type->arguments[index] : TypeId::Void));
}

TypeLayout& Catalog::refuse(TypeRef type, Cause cause, const std::string& part) {
  return make<OpaqueLayout>(*this, type, cause, part);
}

TypeLayout& Catalog::leaveZero(TypeRef type, Cause cause) {
  TypeLayout& layout = refuse(type, cause);
  layout.mayStayZero = true;
  return layout;
}

}  // namespace saber::layout
