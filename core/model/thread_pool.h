#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace beamscope {

/// Shares out loops that last microseconds. Unlike an OpenMP team, it never waits for a thread that has not begun, so
/// a core that is busy painting the window slows a loop down instead of stalling it.
class ThreadPool {
public:
    explicit ThreadPool(int threads);
    ~ThreadPool();

    /// The threads that a loop begun here can use: one inside another loop.
    int available() const;

    /// Calls task(0) to task(count − 1), and rethrows an exception if any threw. One outer loop may run at a time.
    void forEach(int count, const std::function<void(int index)>& task);

    /// Cuts 0..count into `parts` nearly equal ranges, and calls task(begin, end) for each.
    void forRanges(int count, int parts, const std::function<void(int begin, int end)>& task);

private:
    void serve();
    void runTasks();

    alignas(64) std::atomic<int> unclaimed_ = 0; ///< negative when the pool closes
    alignas(64) std::atomic<int> unfinished_ = 0;
    int count_ = 0;
    const std::function<void(int)>* task_ = nullptr;
    std::mutex failureMutex_;
    std::exception_ptr failure_;
    std::vector<std::jthread> helpers_;
};

} // namespace beamscope
