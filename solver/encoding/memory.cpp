#include "solver/encoding/memory.h"

#include <bit>

#include "solver/terms/simplify.h"

namespace saber::solver {
namespace {

// Splitting at a power of two keeps aligned fields whole.
Term readInTwoParts(const Memory::Reader& read, Term address, unsigned bytes) {
  const unsigned lowBytes = std::bit_floor(bytes - 1);
  const Term low = read(address, lowBytes);
  return concatenate(read(address + lowBytes, bytes - lowBytes), low);
}

// Returns memory in which `size` bytes at `start` are replaced. `overlay` gets the offset of a read from
// `start`, and what was there before. That read is either all inside the replaced bytes, or all outside. If
// it is known to be inside, the offset is constant and `old` is no term.
Memory replaceRange(const Memory& before, Term start, Term size,
                    const std::function<Term(Term offset, unsigned bytes, Term old)>& overlay) {
  const auto read = [=](const auto& self, Term address, unsigned bytes) -> Term {
    const Term offset = address - start;
    bool isAllOrNothing = bytes == 1;
    if (offset->isConstant() && size->isConstant()) {
      const std::uint64_t at = offset->value.getZExtValue();
      const std::uint64_t end = size->value.getZExtValue();
      if (at >= end && at <= -std::uint64_t{bytes}) return before.read(address, bytes);
      if (bytes <= end && at <= end - bytes) return overlay(offset, bytes, Term());
    } else if (std::has_single_bit(bytes)) {
      isAllOrNothing = std::min(knownTrailingZeros(offset), knownTrailingZeros(size)) >= llvm::Log2_32(bytes);
    }
    if (isAllOrNothing) return overlay(offset, bytes, before.read(address, bytes));
    return readInTwoParts([&](Term at, unsigned count) { return self(self, at, count); }, address, bytes);
  };
  return Memory([=](Term address, unsigned bytes) { return read(read, address, bytes); });
}

Term splitChoices(Term address, FunctionRef<Term(Term)> valueAt, unsigned depth) {
  const Sum sum = asSum(address);
  if (depth == 0 || !sum.base.exists() || sum.base->op != Op::Select) return valueAt(address);
  const auto valueOf = [&](unsigned operand) {
    return splitChoices(sum.base->operands[operand] + sum.offset.getZExtValue(), valueAt, depth - 1);
  };
  const Term ifTrue = valueOf(1);
  return select(sum.base->operands[0], ifTrue, valueOf(2));
}

}  // namespace

Term atEachChoice(Term address, FunctionRef<Term(Term)> valueAt) {
  constexpr unsigned kDepth = 3;
  return splitChoices(address, valueAt, kDepth);
}

struct Memory::Contents {
  Reader reader;
  llvm::DenseMap<std::pair<unsigned, unsigned>, Term> known;  // by the address's id and the size
};

Memory::Memory(Reader reader) : contents_(std::make_shared<Contents>()) {
  contents_->reader = std::move(reader);
}

Term Memory::read(Term address, unsigned bytes) const {
  const std::pair key(address->id, bytes);
  if (const auto known = contents_->known.find(key); known != contents_->known.end()) return known->second;
  const Term value = contents_->reader(address, bytes);
  return contents_->known[key] = value;
}

Memory Memory::unknown(const std::string& name, Term version) {
  return Memory([=](Term address, unsigned bytes) {
    Term value = version->terms->apply(name, 8, {version, address});
    for (unsigned i = 1; i < bytes; ++i)
      value = concatenate(version->terms->apply(name, 8, {version, address + i}), value);
    return value;
  });
}

Memory Memory::filledWith(Term byte) {
  return Memory([=](Term /*address*/, unsigned bytes) {
    Term value = byte;
    for (unsigned i = 1; i < bytes; ++i) value = concatenate(byte, value);
    return value;
  });
}

Memory Memory::either(Term condition, const Memory& ifTrue, const Memory& ifFalse) {
  if (ifTrue == ifFalse) return ifTrue;
  return Memory([=](Term address, unsigned bytes) {
    const Term first = ifTrue.read(address, bytes);
    return select(condition, first, ifFalse.read(address, bytes));
  });
}

Memory Memory::write(Term address, Term value) const {
  const unsigned size = value->width / 8;
  return replaceRange(
      *this, address, constantLike(address, size), [=](Term offset, unsigned bytes, Term old) {
        if (!old.exists()) return extract(value, 8 * offset->value.getZExtValue(), 8 * bytes);
        for (unsigned at = 0; at < size; at += bytes)
          old = select(equal(offset, constantLike(offset, at)), extract(value, 8 * at, 8 * bytes), old);
        return old;
      });
}

Memory Memory::copy(Term address, const Memory& source, Term from, Term size) const {
  return replaceRange(*this, address, size, [=](Term offset, unsigned bytes, Term old) {
    const Term copied = source.read(from + offset, bytes);
    return old.exists() ? select(lessUnsigned(offset, size), copied, old) : copied;
  });
}

}  // namespace saber::solver
