// The planning step of `saber transplant`, which reuses existing tests for untested code. It finds the
// functions and classes that need tests (recipients). For each, it ranks the tested functions and classes
// whose tests could be rewritten for it (donors). A donor either behaves like the recipient, or uses the same
// library types and functions.
#pragma once

#include "reuse/recommend/donors.h"
#include "reuse/transplant/rewrite.h"

namespace saber::reuse {

using Functions = std::vector<FunctionId>;

// A class or a single function that is to get tests.
struct Recipient {
  std::string name;
  Functions functions;
  bool isClass = false;
};

// A donor whose tests could be rewritten for a recipient.
struct DonorMatch {
  Translation translation;
  std::string why;
  Functions tested;  // the donor's functions whose tests are to be rewritten
};

class DonorFinder {
public:
  DonorFinder(Sources& sources, const KnownTests& tests, driver::Driver& driver);

  // Runs the recipients and their likely donors, all in one batch. It must be called before `matchesFor`.
  void study(std::span<const Recipient> recipients);
  const TestableApi& interfaceOf(FunctionId id);
  Recipient named(const std::string& name) const;
  // Returns each class that has no tested method, and each other function that has no test.
  std::vector<Recipient> untested();
  // Returns lists of alternative donors, each with the best first: one list for the class as a whole, and one
  // for each function.
  std::vector<std::vector<DonorMatch>> matchesFor(const Recipient& recipient, std::vector<Reason>& skips);

private:
  using ClassKey = std::pair<std::string, std::string>;  // its code base and its name

  ClassKey classOf(FunctionId id) const;
  bool isCallable(FunctionId id);
  bool isComparable(FunctionId id) const;
  Reason whyNoDonor(const Recipient& recipient) const;
  std::vector<DonorMatch> matchFunctions(FunctionId id, std::vector<Reason>& skips);
  // Returns a rewrite to the one of `methods` that was seen to behave like the donor, if there is one.
  std::optional<CallRewrite> rewriteByBehaviour(FunctionId donor, const Functions& methods) const;
  std::vector<DonorMatch> matchClasses(const Recipient& recipient);

  const Program& program_;
  Sources& sources_;
  const KnownTests& tests_;
  driver::Driver& driver_;
  std::map<ClassKey, Functions> classes_;
  std::map<const CodeBase*, TestableApi> interfaces_;
  std::map<FunctionId, std::vector<Donor>> donors_;
};

}  // namespace saber::reuse
