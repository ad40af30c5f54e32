#include "tests/layout/specimen.h"

#include <cstdlib>
#include <stdexcept>

#include "core/wire.h"
#include "host/files.h"
#include "host/installation.h"
#include "host/process.h"
#include "tests/support/cache.h"
#include "tests/support/source_tree.h"

namespace saber::layout::testing {
namespace {

void mustRun(std::vector<std::string> arguments) {
  const host::Finished finished = host::run({.arguments = std::move(arguments)});
  if (!finished.succeeded()) throw std::runtime_error(finished.errors);
}

// Gives an encoded Unit.
std::string describeSpecimens() {
  const host::ScratchFolder scratch;
  mustRun({"clang++-19", "-std=c++20", "-c", "-emit-llvm", "-O0", "-g", "-fstandalone-debug", "-Xclang",
           "-disable-O0-optnone", saber::testing::sourceTree() / "tests/layout/specimens/specimens.cpp", "-o",
           scratch / "in.bc"});
  mustRun({host::installedPart("saber-ir"), "describe", scratch / "in.bc", scratch / "out.unit",
           scratch / "out.bc"});
  return host::readFile(scratch / "out.unit");
}

const Program& program() {
  static const Program described(
      {{.name = "specimens", .units = {wire::decode<Unit>(saber::testing::cached("specimens", [] {
                               return describeSpecimens();
                             }))}}});
  return described;
}

const std::vector<Field>& fieldsOf(std::string_view record) {
  for (const Type& type : program().unit({}).types) {
    if (type.name == record) return type.fields;
  }
  throw std::runtime_error("no type " + std::string(record));
}

}  // namespace

Layouts& layouts() {
  static Layouts all(program());
  return all;
}

TypeRef typeOf(std::string_view field) {
  for (const char* record : {"specimens::Buildable", "specimens::Others"}) {
    for (const Field& candidate : fieldsOf(record)) {
      if (candidate.name == field) return {&program().unit({}), candidate.type};
    }
  }
  throw std::runtime_error("no specimen " + std::string(field));
}

std::vector<std::string> buildableFields() {
  std::vector<std::string> names;
  for (const Field& field : fieldsOf("specimens::Buildable")) names.push_back(field.name);
  return names;
}

std::byte* HeapMemory::allocate(std::size_t size, std::size_t /*alignment*/) {
  if (blocksLeft == 0) return nullptr;
  --blocksLeft;
  auto* block = static_cast<std::byte*>(std::calloc(size + 1, 1));
  blocks_[block] = size;
  return block;
}

std::size_t HeapMemory::readableBytes(const void* address, std::size_t atMost) {
  if (trustsAll) return atMost;
  const std::span<std::byte> block = blockAround(address);
  if (block.empty()) return 0;
  return std::min<std::size_t>(atMost, block.data() + block.size() - static_cast<const std::byte*>(address));
}

std::span<std::byte> HeapMemory::blockAround(const void* address) {
  const auto* byte = static_cast<const std::byte*>(address);
  auto found = blocks_.upper_bound(byte);
  if (trustsAll || found == blocks_.begin()) return {};
  const auto [block, size] = *--found;
  return byte <= block + size ? std::span(block, size) : std::span<std::byte>();
}

Built::Built(std::string_view field, const Value& value)
    : layout(layouts().of(typeOf(field))), at(memory.allocate(layout.size, layout.alignment)) {
  if (!layout.build(value, at, memory)) throw std::runtime_error("out of memory");
}

Value Built::read() {
  Reading reading{memory};
  Value value;
  layout.read(at, value, reading);
  cut = reading.cut;
  broken = reading.broken;
  return value;
}

Value Built::readTrusting() {
  memory.trustsAll = true;
  return read();
}

}  // namespace saber::layout::testing

// As in the worker's arena, `delete` may free any of HeapMemory's blocks, and nobody has to.
extern "C" const char* __asan_default_options() {
  return "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_leaks=0";
}
