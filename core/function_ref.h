// Helpers for passing lambdas: a non-owning reference to a callable, and an overload set for std::visit.
#pragma once

#include <type_traits>
#include <utility>

namespace saber {

template <class Signature>
class FunctionRef;

// Refers to a callable, which must outlive it. Unlike std::function, it never allocates.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
  template <class Callable>
    requires(!std::is_same_v<std::remove_cvref_t<Callable>, FunctionRef>)
  FunctionRef(Callable&& callable)
      : callable_(const_cast<void*>(static_cast<const void*>(&callable))),
        invoke_([](void* self, Arguments... arguments) -> Result {
          return (*static_cast<std::remove_reference_t<Callable>*>(self))(
              std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const {
    return invoke_(callable_, std::forward<Arguments>(arguments)...);
  }

private:
  void* callable_;
  Result (*invoke_)(void*, Arguments...);
};

// For std::visit with one lambda per alternative.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace saber
