#include "solver/queries/models.h"

#include "instrument/ir/source/names.h"

namespace saber::solver {
namespace {

using evidence::AccessPath;
using evidence::SlotRole;

constexpr std::uint64_t kSmallNumber = 32;
constexpr std::uint64_t kStepsForSmallerModel = 300'000;
constexpr std::uint64_t kMostBytes = 1024;  // of one buffer or global

// What a pointer parameter stands for.
enum class Reading : std::uint8_t {
  Counted,     // an array whose length is a neighbouring parameter
  Terminated,  // a C string, or an array of as many items as are used
  Single,      // one object
};

// Returns `width` bits of a variable, from `offset`.
using Bits = FunctionRef<llvm::APInt(std::uint64_t offset, unsigned width)>;

Value numberOf(const llvm::APInt& bits, Category category) {
  if (bits.getBitWidth() > 64) return Value::integer(0);
  if (category == Category::Real)
    return Value::real(bits.getBitWidth() == 32 ? bits.bitsToFloat() : bits.bitsToDouble());
  if (category == Category::Boolean) return Value::integer(bits[0]);
  return category == Category::Signed ? Value::integer(bits.getSExtValue())
                                      : Value::natural(bits.getZExtValue());
}

Value valueOf(const Part& part, Bits bits) {
  const Category category = categoryOf(part.type);
  if (isNumber(category)) return numberOf(bits(part.offset, part.width), category);
  if (category != Category::Record && category != Category::Array) return {};
  Value whole = category == Category::Record ? Value::record() : Value::list();
  for (Part inner : partsOf(part.type)) {
    inner.offset += part.offset;
    whole.items.push_back(valueOf(inner, bits));
  }
  return whole;
}

// Each member of a struct is a port of its own.
void addPorts(const AccessPath& path, const Part& part, Bits bits, Model& model) {
  const Category category = categoryOf(part.type);
  if (part.offset + part.width > 8 * kMostBytes && category != Category::Record) return;
  if (isNumber(category) || category == Category::Array) model.push_back({path, valueOf(part, bits)});
  if (category != Category::Record) return;
  for (Part inner : partsOf(part.type)) {
    AccessPath member = path;
    if (!inner.name.empty()) member.members.push_back(inner.name);
    inner.offset += part.offset;
    if (inner.offset + inner.width <= part.offset + part.width) addPorts(member, inner, bits, model);
  }
}

Part wholeOf(SourceType type) {
  return {"", type, 0, widthOf(type)};
}

class ModelReader {
public:
  ModelReader(Solver& solver, Terms& terms, const Signature& signature, const Parameters& parameters,
              llvm::ArrayRef<Access> accesses)
      : solver_(solver), memory_(initialMemory(terms)), signature_(signature), values_(parameters.values) {
    for (const Access& access : accesses) {
      if (!solver.holds(access.isMade)) continue;
      const std::uint64_t start = solver.valueOf(access.address).getZExtValue();
      std::uint64_t& used = usedBytes_[start >> 32U];
      used = std::max(
          used, static_cast<std::uint32_t>(start) + solver.valueOf(access.size).getLimitedValue(kMostBytes));
    }
  }

  void addParameters(Reading reading, Model& model) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const Parameter& parameter = signature_.parameters[i];
      const bool isThis = signature_.hasThis && i == 0;
      const AccessPath path{isThis ? SlotRole::This : SlotRole::Argument, parameter.name};
      if (!isPointer(parameter)) {
        const llvm::APInt bits = solver_.valueOf(values_[i]);
        addPorts(
            path, wholeOf(parameter.type),
            [&](std::uint64_t at, unsigned width) { return bits.extractBits(width, at); }, model);
      } else if (parameter.isHiddenPointer) {
        addObject(path, parameter.type, values_[i], model);
      } else if (isThis || reading == Reading::Single ||
                 ir::bare(parameter.type).type->getTag() != llvm::dwarf::DW_TAG_pointer_type) {
        addObject(path, elementOf(parameter.type), values_[i], model);
      } else {
        model.push_back({path, listOf(i, reading)});
      }
    }
  }

  void addObject(const AccessPath& path, SourceType type, Term address, Model& model) {
    addPorts(
        path, wholeOf(type), [&](std::uint64_t at, unsigned width) { return bitsAt(address, at, width); },
        model);
  }

private:
  llvm::APInt bitsAt(Term address, std::uint64_t offset, unsigned width) {
    const Term bytes = memory_.read(address + offset / 8, llvm::divideCeil(offset % 8 + width, 8));
    return solver_.valueOf(bytes).extractBits(width, offset % 8);
  }

  std::optional<std::uint64_t> lengthBeside(std::size_t pointer) {
    for (const std::size_t i : {pointer + 1, pointer - 1, pointer + 2}) {
      if (i < values_.size() && isInteger(categoryOf(signature_.parameters[i].type)))
        return solver_.valueOf(values_[i]).getLimitedValue();
    }
    return std::nullopt;
  }

  Value listOf(std::size_t parameter, Reading reading) {
    const Term address = values_[parameter];
    const SourceType item = elementOf(signature_.parameters[parameter].type);
    const bool isRaw = widthOf(item) == 0;  // `void*`
    const std::uint64_t size = isRaw ? 1 : llvm::divideCeil(widthOf(item), 8);
    std::uint64_t count = llvm::divideCeil(usedBytes_[solver_.valueOf(address).getZExtValue() >> 32U], size);
    const std::optional<std::uint64_t> length =
        reading == Reading::Counted ? lengthBeside(parameter) : std::nullopt;
    if (length && *length <= kMostBytes) count = *length;
    const auto bits = [&](std::uint64_t at, unsigned width) { return bitsAt(address, at, width); };
    Value list = Value::list();
    for (std::uint64_t i = 0; i < std::min(count, kMostBytes / size); ++i) {
      Value value = isRaw ? numberOf(bits(8 * i, 8), Category::Unsigned)
                          : valueOf({"", item, 8 * size * i, widthOf(item)}, bits);
      if (reading == Reading::Terminated && size == 1 && value == Value::integer(0)) break;
      list.items.push_back(std::move(value));
    }
    return list;
  }

  Solver& solver_;
  Memory memory_;
  const Signature& signature_;
  const std::vector<Term>& values_;
  std::map<std::uint64_t, std::uint64_t> usedBytes_;  // by the high half of a buffer's address
};

void preferSmallNumbers(Solver& solver, Term formula, const Signature& signature,
                        const Parameters& parameters) {
  Term areSmall = formula->terms->truth(true);
  for (const auto [parameter, value] : llvm::zip(signature.parameters, parameters.values)) {
    const Category category = categoryOf(parameter.type);
    if (category != Category::Signed && category != Category::Unsigned) continue;
    const std::uint64_t below = category == Category::Signed ? kSmallNumber : 0;
    areSmall = areSmall & ~lessUnsigned(constantLike(value, below + kSmallNumber), value + below);
  }
  if (solver.holds(areSmall)) return;
  const std::uint64_t stepsLeft = solver.stepsLeft();
  solver.allowSteps(kStepsForSmallerModel);
  solver.check(formula & areSmall, Precision::Exact);  // the earlier model stays unless this succeeds
  solver.allowSteps(stepsLeft);
}

void addGlobals(ModelReader& reader, Terms& terms, const Addresses& addresses, Model& model) {
  for (const Addresses::Symbol& symbol : addresses.symbols()) {
    const auto* global = dyn_cast<llvm::GlobalVariable>(symbol.value);
    if (!global || global->isConstant() || symbol.side != Side::First) continue;
    const llvm::DIGlobalVariable* source = ir::variableOf(*global);
    if (!source || isa_and_nonnull<llvm::DILocalScope>(source->getScope())) continue;
    const llvm::DIDerivedType* member = source->getStaticDataMemberDeclaration();
    reader.addObject({SlotRole::Global,
                      ir::qualified(member ? member->getScope() : source->getScope(), source->getName())},
                     source->getType(), addressIn(terms, symbol.zone, symbol.object), model);
  }
}

}  // namespace

std::vector<Model> readModels(Solver& solver, Term formula, const Signature& signature,
                              const Parameters& parameters, llvm::ArrayRef<Access> accesses,
                              const Addresses& addresses) {
  preferSmallNumbers(solver, formula, signature, parameters);
  ModelReader reader(solver, *formula->terms, signature, parameters, accesses);
  std::vector<Model> models;
  for (const Reading reading : {Reading::Counted, Reading::Terminated, Reading::Single}) {
    Model model;
    reader.addParameters(reading, model);
    addGlobals(reader, *formula->terms, addresses, model);
    if (!llvm::is_contained(models, model)) models.push_back(std::move(model));
  }
  return models;
}

}  // namespace saber::solver
