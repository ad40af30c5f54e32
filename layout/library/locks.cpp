// Locks are not part of a value. They are built as zeros, the unlocked state, because other bytes could block
// for ever.
#include "layout/catalog.h"

namespace saber::layout {
namespace {

const TypeLayout& lock(Catalog& catalog, TypeRef type) {
  TypeLayout& layout = catalog.leaveZero(type, Cause::IsLock);
  layout.hidesState = false;
  return layout;
}

const Recogniser kLocks{{"std::mutex", "std::shared_mutex", "std::condition_variable", "pthread_mutex_t",
                         "pthread_rwlock_t", "pthread_cond_t", "sem_t"},
                        lock};

}  // namespace
}  // namespace saber::layout
