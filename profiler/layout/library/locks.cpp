// Locks are no part of a value. Zeros are the unlocked state, and other bytes could block for ever.
#include "profiler/layout/catalog.h"

namespace saber::layout {
namespace {

const TypeLayout& lock(Catalog& catalog, TypeRef type) {
  TypeLayout& layout = catalog.leaveZero(type, "is a lock");
  layout.hidesState = false;
  return layout;
}

const Recogniser kLocks{{"std::mutex", "std::shared_mutex", "std::condition_variable", "pthread_mutex_t",
                         "pthread_rwlock_t", "pthread_cond_t", "sem_t"},
                        lock};

}  // namespace
}  // namespace saber::layout
