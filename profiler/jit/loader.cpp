#include "profiler/jit/loader.h"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "core/reason.h"
#include "profiler/jit/linker.h"
#include "profiler/jit/object_memory.h"
#include "profiler/jit/shared_variables.h"
#include "runtime/guards/linking.h"

namespace saber::profiler::jit {

class Loader::Session {
public:
  Session(const Program& program, Fetch fetch)
      : program_(program),
        fetch_(std::move(fetch)),
        units_(program.unitCount()),
        sharedVariables_(program),
        linker_(program, [this](UnitId from, const Import& import) {
          void* address = resolve(from, import.symbol);
          if (address == nullptr && !import.isWeak) address = guards::unresolvedSymbol(import.symbol);
          guards::addImport(numberOf(from), address);
          return address;
        }) {}

  const abi::UnitTable& load(UnitId unit) {
    const State& state = tryToLoad(unit);
    if (state.status == Status::Failed) throw Unsupported(state.failure);
    return *state.table;
  }

  void* lookUp(UnitId from, const std::string& symbol) {
    load(from);
    // The tables have the unit's private symbols too.
    const auto own = [&](UnitId unit) { return unit == from ? units_[indexOf(unit)].table : nullptr; };
    const Program::Target target = program_.resolve(from, symbol);
    if (const auto* function = std::get_if<Definition>(&target); function && own(function->unit)) {
      return own(function->unit)->functions[function->index].address;
    }
    if (const auto* global = std::get_if<GlobalId>(&target); global && own(global->unit)) {
      return own(global->unit)->globals[global->index];
    }
    if (!units_[indexOf(from)].imports(symbol)) {
      if (void* address = linker_.find(from, symbol)) return address;
    }
    if (const std::optional<UnitId> provider = providerOf(from, symbol)) tryToLoad(*provider);
    void* address = resolve(from, symbol);
    guards::addImport(numberOf(from), address);
    return address;
  }

  const LoadedSymbol* symbolAround(const std::byte* address) {
    Lookup& recent =
        recentLookups_[mix(0, reinterpret_cast<std::uintptr_t>(address)) % recentLookups_.size()];
    if (recent.address != address) {
      const auto found = symbolsByEnd_.upper_bound(address);
      const bool isInside = found != symbolsByEnd_.end() && found->second.symbol.memory.data() <= address;
      recent = {address, isInside ? &found->second : nullptr};
    }
    return recent.found && guards::isInUse(numberOf(recent.found->unit)) ? &recent.found->symbol : nullptr;
  }

  void beginJob() {
    guards::begin({});
    guards::stopUsingFiles();
    requested_.clear();
    for (const UnitId unit : withInitialisers_) useWithProviders(unit);
  }

  std::vector<UnitId> unitsLoadedBy(FunctionRef<void()> work) {
    const std::size_t earlier = requested_.size();
    work();
    const std::span later = std::span(requested_).subspan(earlier);
    const std::set units(later.begin(), later.end());
    return {units.begin(), units.end()};
  }

  void loadAgain(UnitId unit) {
    requested_.push_back(unit);
    useWithProviders(unit);
  }

private:
  enum class Status : std::uint8_t { Absent, Fetched, Loaded, Failed };

  struct SymbolOfUnit {
    LoadedSymbol symbol;
    UnitId unit{};
  };

  struct Lookup {
    const std::byte* address = nullptr;
    const SymbolOfUnit* found = nullptr;
  };

  struct State {
    Status status = Status::Absent;
    std::vector<Import> importList;
    std::map<std::string, UnitId> lenders;
    std::vector<UnitId> providers;  // the units that it imports from
    const abi::UnitTable* table = nullptr;
    Reason failure;

    bool imports(const std::string& symbol) const {
      return std::any_of(importList.begin(), importList.end(),
                         [&](const Import& i) { return i.symbol == symbol; });
    }
  };

  const State& tryToLoad(UnitId root) {
    const State& state = units_[indexOf(root)];
    if (state.status != Status::Loaded && state.status != Status::Failed) loadWithProviders(root);
    loadAgain(root);
    return state;
  }

  void loadWithProviders(UnitId root) {
    std::vector<bool> seen(units_.size());
    std::vector<UnitId> providersFirst;
    fetchWithProviders(root, seen, providersFirst);

    guards::begin({});
    for (const UnitId unit : providersFirst) attempt(unit, [&] { link(unit); });
    guards::keepChanges();
    for (const UnitId unit : providersFirst) initialise(unit);
    guards::begin({});
    // The object files of a large program take hundreds of megabytes, and are not needed any more.
    constexpr std::size_t kManyUnits = 32;
    if (providersFirst.size() >= kManyUnits) ::malloc_trim(0);
  }

  void useWithProviders(UnitId unit) {
    if (guards::isInUse(numberOf(unit))) return;
    guards::useFile(numberOf(unit));
    for (const UnitId provider : units_[indexOf(unit)].providers) useWithProviders(provider);
  }

  void attempt(UnitId unit, FunctionRef<void()> step) {
    try {
      step();
    } catch (const Unsupported& error) {
      units_[indexOf(unit)] = {.status = Status::Failed, .failure = error.reason};
    }
  }

  // Fetching is done before linking, because exceptions from `fetch_` must not pass through LLVM.
  void fetchWithProviders(UnitId unit, std::vector<bool>& seen, std::vector<UnitId>& providersFirst) {
    if (seen[indexOf(unit)]) return;
    seen[indexOf(unit)] = true;
    State& state = units_[indexOf(unit)];
    if (state.status == Status::Absent) {
      attempt(unit, [&] { fetch(unit); });
    }
    if (state.status != Status::Fetched) return;
    for (const UnitId provider : state.providers) fetchWithProviders(provider, seen, providersFirst);
    providersFirst.push_back(unit);
  }

  void fetch(UnitId unit) {
    State& state = units_[indexOf(unit)];
    state.lenders = sharedVariables_.borrowedBy(unit);
    std::vector<std::string> borrowed;
    for (const auto& [symbol, lender] : state.lenders) borrowed.push_back(symbol);
    state.importList = linker_.add(unit, fetch_(unit), borrowed);
    for (const Import& import : state.importList) {
      const std::optional<UnitId> provider = providerOf(unit, import.symbol);
      if (provider && std::ranges::count(state.providers, *provider) == 0)
        state.providers.push_back(*provider);
    }
    state.status = Status::Fetched;
  }

  std::optional<UnitId> providerOf(UnitId from, const std::string& symbol) const {
    const auto& lenders = units_[indexOf(from)].lenders;
    if (const auto lender = lenders.find(symbol); lender != lenders.end()) return lender->second;
    const std::optional<UnitId> provider = program_.provider(from, symbol);
    return provider && provider != from && guards::reservedSymbol(symbol) == nullptr ? provider
                                                                                     : std::nullopt;
  }

  void* resolve(UnitId from, const std::string& symbol) {
    if (void* reserved = guards::reservedSymbol(symbol)) return reserved;
    // If the user's definition failed to load, a library function of the same name must not be used instead.
    if (const std::optional<UnitId> provider = providerOf(from, symbol)) {
      return units_[indexOf(*provider)].status != Status::Failed ? linker_.find(*provider, symbol) : nullptr;
    }
    return guards::librarySymbol(symbol);
  }

  void link(UnitId unit) {
    const auto* table = static_cast<const abi::UnitTable*>(linker_.require(unit, abi::kUnitTableSymbol));
    for (const abi::DataSpan& span : std::span(table->spans, table->spanCount)) guards::addGlobal(span);
    const std::vector<Function>& functions = program_.unit(unit).functions;
    for (std::uint32_t index = 0; index < table->functionCount; ++index) {
      abi::BranchCounter* counters = table->functions[index].counters;
      if (counters == nullptr) continue;
      std::uint32_t id = program_.firstBranch(program_.functionAt({unit, index}));
      for (abi::BranchCounter& counter : std::span(counters, functions[index].branches.size()))
        counter.id = id++;
    }
    addSymbols(unit, *table);
    units_[indexOf(unit)].table = table;
  }

  void addSymbols(UnitId unit, const abi::UnitTable& table) {
    recentLookups_ = {};
    const auto add = [&](void* address, std::size_t size, auto id) {
      const std::span memory(static_cast<std::byte*>(address), size);
      symbolsByEnd_.try_emplace(memory.data() + size, SymbolOfUnit{{memory, id}, unit});
    };
    for (std::uint32_t index = 0; index < table.functionCount; ++index)
      add(table.functions[index].address, 1, program_.functionAt({unit, index}));
    std::map<const void*, std::size_t> sizes;
    for (const abi::DataSpan& span : std::span(table.spans, table.spanCount)) sizes[span.address] = span.size;
    for (std::uint32_t index = 0; index < program_.unit(unit).globals.size(); ++index) {
      void* address = table.globals[index];
      if (sizes[address] == 0) continue;
      add(address, sizes[address], GlobalId{unit, index});
      if (!program_.global({unit, index}).isConstant) guards::allowAssuming(address);
    }
  }

  void initialise(UnitId unit) {
    State& state = units_[indexOf(unit)];
    if (state.status == Status::Failed) return;
    if (state.table->initialiserCount > 0) useWithProviders(withInitialisers_.emplace_back(unit));
    for (const auto initialiser : std::span(state.table->initialisers, state.table->initialiserCount)) {
      guards::runInitialiser(initialiser);
    }
    state.status = Status::Loaded;
  }

  const Program& program_;
  Fetch fetch_;
  std::vector<State> units_;
  std::vector<UnitId> withInitialisers_;
  std::vector<UnitId> requested_;  // in this job, in order and with repeats
  std::map<const std::byte*, SymbolOfUnit> symbolsByEnd_;
  std::array<Lookup, 4096> recentLookups_;  // every call and every pointer in an output is looked up
  SharedVariables sharedVariables_;
  Linker linker_;
};

Loader::Loader(const Program& program, Fetch fetch)
    : session_(std::make_unique<Session>(program, std::move(fetch))) {}

Loader::~Loader() = default;

const abi::UnitTable& Loader::load(UnitId unit) {
  return session_->load(unit);
}

const LoadedSymbol* Loader::symbolAround(const void* address) const {
  return session_->symbolAround(static_cast<const std::byte*>(address));
}

void* Loader::lookUp(UnitId from, const std::string& symbol) {
  return session_->lookUp(from, symbol);
}

void Loader::beginJob() {
  session_->beginJob();
}

std::vector<UnitId> Loader::unitsLoadedBy(FunctionRef<void()> work) {
  return session_->unitsLoadedBy(work);
}

void Loader::loadAgain(std::span<const UnitId> units) {
  for (const UnitId unit : units) session_->loadAgain(unit);
}

}  // namespace saber::profiler::jit
