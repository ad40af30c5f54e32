#include "profiler/jit/linker.h"

#include <llvm/ExecutionEngine/Orc/Core.h>
#include <llvm/ExecutionEngine/Orc/ExecutorProcessControl.h>
#include <llvm/ExecutionEngine/Orc/ObjectFileInterface.h>
#include <llvm/ExecutionEngine/Orc/RTDyldObjectLinkingLayer.h>
#include <llvm/Object/ELFObjectFile.h>

#include <cstring>
#include <optional>
#include <span>
#include <unordered_map>

#include "core/reason.h"
#include "profiler/jit/object_memory.h"

extern "C" {
void __register_frame(void* frames);
const void* _Unwind_Find_FDE(void* code, void* bases);
}

namespace saber::profiler::jit {
namespace {

namespace orc = llvm::orc;
namespace object = llvm::object;
using guards::Area;

[[noreturn]] void refuse(const std::string& reason) {
  throw Unsupported(Reason{Cause::CannotLink, {reason}});
}

template <class T>
T checked(llvm::Expected<T> value) {
  if (!value) refuse(llvm::toString(value.takeError()));
  return std::move(*value);
}

// The first function that a relocated .eh_frame section describes, or null.
void* firstFunctionIn(std::span<std::uint8_t> frames) {
  struct Record {
    std::uint32_t length;      // of the rest
    std::uint32_t commonPart;  // 0 in a record that describes no function
    std::int32_t function;     // relative to this field
  } record;
  for (std::size_t at = 0; at + sizeof record <= frames.size(); at += sizeof record.length + record.length) {
    std::memcpy(&record, &frames[at], sizeof record);
    if (record.commonPart != 0) return &frames[at + offsetof(Record, function)] + record.function;
  }
  return nullptr;
}

Area areaOfData(bool isReadOnly) {
  return isReadOnly ? Area::Constants : Area::Data;
}

Area areaOf(const object::ELFSectionRef& section) {
  if (section.isText()) return Area::Code;
  return areaOfData((section.getFlags() & llvm::ELF::SHF_WRITE) == 0);
}

bool isLoaded(const object::ELFSectionRef& section) {
  return (section.getFlags() & llvm::ELF::SHF_ALLOC) != 0;
}

// Returns an upper bound on the memory that the object needs. It must be known in advance, because
// RuntimeDyld ends the process if an allocation fails.
PerArea<std::size_t> sizesOf(const object::ObjectFile& file) {
  constexpr std::size_t kPerSection = 64;      // padding, and the end mark of unwind tables
  constexpr std::size_t kPerRelocation = 8;    // a stub after its section, and an entry of the GOT
  constexpr std::size_t kMadeByLinker = 2048;  // stubs for ifuncs, and their entries
  PerArea<std::size_t> sizes{};
  sizes[indexOf(Area::Code)] = sizes[indexOf(Area::Data)] = kMadeByLinker;
  for (const object::ELFSectionRef section : file.sections()) {
    if (isLoaded(section)) {
      sizes[indexOf(areaOf(section))] += section.getSize() + section.getAlignment().value() + kPerSection;
    }
    const object::section_iterator target = checked(section.getRelocatedSection());
    if (target == file.section_end() || !isLoaded(*target)) continue;
    const std::size_t count = section.getSize() / sizeof(llvm::ELF::Elf64_Rela);
    sizes[indexOf(areaOf(*target))] += count * kPerRelocation;
    sizes[indexOf(Area::Data)] += count * kPerRelocation;
  }
  for (const object::SymbolRef& symbol : file.symbols()) {
    if ((checked(symbol.getFlags()) & object::SymbolRef::SF_Common) == 0) continue;
    sizes[indexOf(Area::Data)] += symbol.getCommonSize() + symbol.getAlignment();
  }
  return sizes;
}

std::vector<Import> importsOf(const object::ObjectFile& file) {
  std::vector<Import> imports;
  for (const object::ELFSymbolRef symbol : file.symbols()) {
    const std::string name = checked(symbol.getName()).str();
    if (symbol.getELFType() == llvm::ELF::STT_TLS) refuse("assembly code uses the thread-local " + name);
    const std::uint32_t flags = checked(symbol.getFlags());
    if ((flags & object::SymbolRef::SF_Undefined) != 0 && !name.empty()) {
      imports.push_back({name, (flags & object::SymbolRef::SF_Weak) != 0});
    }
  }
  return imports;
}

class RegionMemoryManager : public llvm::RuntimeDyld::MemoryManager {
public:
  explicit RegionMemoryManager(const ObjectMemory& memory) : memory_(memory) {}

  std::uint8_t* allocateCodeSection(std::uintptr_t size, unsigned alignment, unsigned /*id*/,
                                    llvm::StringRef /*name*/) override {
    return reinterpret_cast<std::uint8_t*>(memory_.allocate(Area::Code, size, alignment));
  }

  std::uint8_t* allocateDataSection(std::uintptr_t size, unsigned alignment, unsigned /*id*/,
                                    llvm::StringRef /*name*/, bool isReadOnly) override {
    return reinterpret_cast<std::uint8_t*>(memory_.allocate(areaOfData(isReadOnly), size, alignment));
  }

  void registerEHFrames(std::uint8_t* frames, std::uint64_t /*loadAddress*/, std::size_t size) override {
    __register_frame(frames);
    // The unwinder allocates an index of these frames when it first searches for their code. Search now, so
    // that this memory does not come from the arena.
    void* bases[3];
    _Unwind_Find_FDE(firstFunctionIn({frames, size}), bases);
  }

  // The code stays for as long as the process, since globals of other objects may point to it.
  void deregisterEHFrames() override {}

  bool finalizeMemory(std::string* /*error*/) override {
    memory_.seal();
    return false;
  }

private:
  ObjectMemory memory_;
};

}  // namespace

class Linker::Orc {
public:
  Orc(const Program& program, Resolve resolve)
      : allocator_(program), resolve_(std::move(resolve)), objects_(program.unitCount()) {
    session_.setErrorReporter([this](llvm::Error error) { lastError_ = llvm::toString(std::move(error)); });
    layer_.setNotifyLoaded([this](orc::MaterializationResponsibility& linking, auto&, auto&) {
      defineImports(units_.at(&linking.getTargetJITDylib()));
    });
  }

  ~Orc() { llvm::consumeError(session_.endSession()); }

  std::vector<Import> add(UnitId unit, const std::string& bytes, std::span<const std::string> borrowed) {
    auto buffer = llvm::MemoryBuffer::getMemBufferCopy(bytes);
    const auto file = checked(object::ObjectFile::createELFObjectFile(*buffer));
    Object& added = objects_[indexOf(unit)];
    added.imports = importsOf(*file);
    auto interface = checked(orc::getObjectFileInterface(session_, *buffer));
    // RuntimeDyld treats a weak definition that the object is not responsible for as an import.
    for (const std::string& symbol : borrowed) {
      if (interface.SymbolFlags.erase(session_.intern(symbol))) added.imports.push_back({symbol});
    }
    added.memory = allocator_.reserve(unit, sizesOf(*file));
    orc::JITDylib& library = session_.createBareJITDylib(std::to_string(indexOf(unit)));
    if (llvm::Error error = layer_.add(library, std::move(buffer), std::move(interface))) {
      refuse(llvm::toString(std::move(error)));
    }
    added.library = &library;
    units_[&library] = unit;
    return added.imports;
  }

  llvm::Expected<void*> lookUp(UnitId unit, const std::string& symbol, orc::SymbolState state) {
    Object& owner = objects_[indexOf(unit)];
    if (owner.library == nullptr) return nullptr;
    next_ = &owner;
    auto found = session_.lookup({{owner.library, orc::JITDylibLookupFlags::MatchAllSymbols}},
                                 session_.intern(symbol), state);
    if (!found) return found.takeError();
    return found->getAddress() == kLeftNull ? nullptr : found->getAddress().toPtr<void*>();
  }

  std::string takeLastError() { return std::exchange(lastError_, {}); }

private:
  struct Object {
    orc::JITDylib* library = nullptr;
    std::vector<Import> imports;
    std::optional<ObjectMemory> memory;
  };

  // RuntimeDyld refuses the address 0, but leaves references to this one unrelocated.
  static constexpr orc::ExecutorAddr kLeftNull{UINT64_MAX};

  // At this point the object's own symbols have addresses, so cyclic imports can be resolved. Imports are
  // defined as plain addresses. ORC then tracks no dependencies, so one object's failure does not spread to
  // others.
  void defineImports(UnitId unit) {
    Object& importer = objects_[indexOf(unit)];
    orc::SymbolMap addresses;
    for (const Import& import : std::exchange(importer.imports, {})) {
      void* address = resolve_(unit, import);
      addresses[session_.intern(import.symbol)] = {
          address != nullptr ? orc::ExecutorAddr::fromPtr(address) : kLeftNull,
          llvm::JITSymbolFlags::Exported};
    }
    if (llvm::Error error = importer.library->define(orc::absoluteSymbols(std::move(addresses)))) {
      session_.reportError(std::move(error));
    }
  }

  ObjectAllocator allocator_;
  Resolve resolve_;
  std::vector<Object> objects_;
  std::unordered_map<const orc::JITDylib*, UnitId> units_;
  Object* next_ = nullptr;  // the layer does not say which object it wants memory for
  std::string lastError_;
  // This kind of process control links on the calling thread, and opens no files.
  orc::ExecutionSession session_{std::make_unique<orc::UnsupportedExecutorProcessControl>()};
  orc::RTDyldObjectLinkingLayer layer_{
      session_, [this] { return std::make_unique<RegionMemoryManager>(*next_->memory); }};
};

Linker::Linker(const Program& program, Resolve resolve)
    : orc_(std::make_unique<Orc>(program, std::move(resolve))) {}

Linker::~Linker() = default;

std::vector<Import> Linker::add(UnitId unit, const std::string& object,
                                std::span<const std::string> borrowed) {
  return orc_->add(unit, object, borrowed);
}

void* Linker::find(UnitId unit, const std::string& symbol) {
  return llvm::expectedToStdOptional(orc_->lookUp(unit, symbol, orc::SymbolState::Resolved))
      .value_or(nullptr);
}

void* Linker::require(UnitId unit, const std::string& symbol) {
  llvm::Expected<void*> address = orc_->lookUp(unit, symbol, orc::SymbolState::Ready);
  if (address) return *address;
  const std::string effect = llvm::toString(address.takeError());
  const std::string cause = orc_->takeLastError();
  refuse(cause.empty() ? effect : cause);
}

}  // namespace saber::profiler::jit
