// Finds the functions and classes that need tests, and the donors that could give them theirs.
#pragma once

#include "reuse/recommend/donors.h"
#include "reuse/transplant/rewrite.h"

namespace saber::reuse {

using Functions = std::vector<FunctionId>;

// A class, or one function.
struct Recipient {
  std::string name;
  Functions functions;
  bool isClass = false;
};

// A donor whose tests could go to a recipient.
struct Offer {
  Translation translation;
  std::string why;
  Functions tested;  // of the donor's
};

class Matchmaker {
public:
  Matchmaker(Sources& sources, const KnownTests& tests, profiler::Profiler& profiler);

  // Runs them and their likely donors, all at once. It must come before `offersTo`.
  void study(std::span<const Recipient> recipients);
  const Interface& interfaceOf(FunctionId id);
  Recipient named(const std::string& name) const;
  // Each class of which no method is tested, and each other function that is not.
  std::vector<Recipient> untested();
  // Lists of alternatives, best first: one for the class as a whole, and one for each function.
  std::vector<std::vector<Offer>> offersTo(const Recipient& recipient, std::vector<std::string>& skips);

private:
  using ClassKey = std::pair<std::string, std::string>;  // its code base and its name

  ClassKey classOf(FunctionId id) const;
  bool isCallable(FunctionId id);
  bool isComparable(FunctionId id) const;
  std::string whyNoDonor(const Recipient& recipient) const;
  std::vector<Offer> offersOfFunctions(FunctionId id, std::vector<std::string>& skips);
  // The method of the recipient that was seen to behave as this one does.
  std::optional<Route> behaviouralRoute(FunctionId donor, const Functions& methods) const;
  std::vector<Offer> offersOfClasses(const Recipient& recipient);

  const Program& program_;
  Sources& sources_;
  const KnownTests& tests_;
  profiler::Profiler& profiler_;
  std::map<ClassKey, Functions> classes_;
  std::map<const CodeBase*, Interface> interfaces_;
  std::map<FunctionId, std::vector<Donor>> donors_;
};

}  // namespace saber::reuse
