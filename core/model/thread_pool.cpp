#include "core/model/thread_pool.h"

#include <hwy/cache_control.h>

#include <utility>

namespace beamscope {
namespace {

thread_local bool insideLoop = false;

/// Waits a moment: on the core at first, then letting other threads have it.
void relax(int round) {
    if (round < 1000)
        hwy::Pause();
    else
        std::this_thread::yield();
}

} // namespace

ThreadPool::ThreadPool(int threads) {
    for (int i = 1; i < threads; ++i)
        helpers_.emplace_back([this] { serve(); });
}

ThreadPool::~ThreadPool() {
    unclaimed_ = -1;
    unclaimed_.notify_all();
}

int ThreadPool::available() const {
    return insideLoop ? 1 : static_cast<int>(helpers_.size()) + 1;
}

void ThreadPool::forEach(int count, const std::function<void(int)>& task) {
    if (count <= 1 || available() == 1) {
        for (int index = 0; index < count; ++index)
            task(index);
        return;
    }
    count_ = count;
    task_ = &task;
    unfinished_ = count;
    unclaimed_ = count;
    unclaimed_.notify_all();
    runTasks();
    for (int round = 0; unfinished_ > 0; ++round)
        relax(round);
    if (failure_)
        std::rethrow_exception(std::exchange(failure_, {}));
}

void ThreadPool::forRanges(int count, int parts, const std::function<void(int, int)>& task) {
    parts = std::min(parts, count);
    forEach(parts, [&](int part) { task(count * part / parts, count * (part + 1) / parts); });
}

void ThreadPool::serve() {
    // Waking from sleep takes longer than most loops, so a helper stays awake between the loops of a search.
    constexpr int roundsAwake = 2000;
    for (int round = 0, open = 0; (open = unclaimed_) >= 0; ++round) {
        if (open > 0) {
            runTasks();
            round = 0;
        } else if (round < roundsAwake) {
            relax(round);
        } else {
            unclaimed_.wait(0);
        }
    }
}

void ThreadPool::runTasks() {
    insideLoop = true;
    for (int open = unclaimed_; open > 0;) {
        if (!unclaimed_.compare_exchange_weak(open, open - 1))
            continue;
        try {
            (*task_)(count_ - open); // the loop cannot end, nor these change, while a claimed task is unfinished
        } catch (...) {
            const std::scoped_lock lock(failureMutex_);
            failure_ = std::current_exception();
        }
        --unfinished_;
        open = unclaimed_;
    }
    insideLoop = false;
}

} // namespace beamscope
