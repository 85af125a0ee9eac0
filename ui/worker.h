#pragma once

#include "core/common/progress.h"

#include <QObject>

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

namespace beamscope {

class Channel;
class Worker;

/// A running job gives way to waiting jobs of a higher priority whenever it reports progress.
enum class Priority {
    Interactive, ///< the user is waiting for it
    Soon,        ///< details of what is on screen
    Background,  ///< a document or a map
    Idle         ///< an experiment
};

/// What running work sees of its request. It belongs to the worker's thread.
class Job {
public:
    /// Each report() also runs any more urgent jobs, so make it only between steps of the model.
    Progress progress;

    /// Gives way to more urgent jobs, then throws Cancelled if this one is no longer wanted.
    void yield() const;
    /// Runs `partial` on the window's thread, unless the request is stale by then.
    void post(std::function<void()> partial) const;

private:
    friend class Worker;
    friend class Channel;

    Worker* worker_ = nullptr;
    Channel* channel_ = nullptr; ///< alive for as long as no stop is requested
    Priority priority_ = Priority::Interactive;
    std::function<void(const Job&)> work_;
};

/// One long-lived thread that runs the jobs of its channels, most urgent first.
class Worker : public QObject {
public:
    Worker();
    /// Waits for the running job, which its channel should have stopped.
    ~Worker() override;

    /// Whether no job is waiting, running or undelivered.
    bool idle() const;

protected:
    void customEvent(QEvent* event) override;

private:
    friend class Job;
    friend class Channel;
    struct Delivery {
        std::stop_token stale;
        std::function<void()> call;
    };

    void submit(std::unique_ptr<Job> job);
    /// Runs the most urgent waiting job whose priority is `least` or higher, if there is one.
    bool runNext(Priority least);
    void execute(Job& job);
    void deliver(Delivery delivery);

    mutable std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<std::unique_ptr<Job>> waiting_;
    std::deque<Delivery> deliveries_;
    int running_ = 0;
    bool closing_ = false;
    std::thread thread_;
};

/// A line of requests in which the newest wins: it stops the one before, and nothing more is heard of that one.
/// Make it a member of the object that receives the results, so that they are dropped when that object is gone.
class Channel : public QObject {
    Q_OBJECT
public:
    explicit Channel(std::shared_ptr<Worker> worker, Priority priority = Priority::Interactive);
    ~Channel() override;

    /// Calls `work(const Job&)` on the worker, then `done(result)` on the window's thread. `work` must hold copies of
    /// all that it uses, since it may outlive its caller. What it throws arrives as failed().
    template <typename Work, typename Done>
    void run(Work work, Done done) {
        start([work = std::move(work), done = std::move(done)](const Job& job) mutable {
            if constexpr (std::is_void_v<decltype(work(job))>) {
                work(job);
                finish(job, std::move(done));
            } else {
                auto result = std::make_shared<decltype(work(job))>(work(job));
                finish(job, [result, done = std::move(done)]() mutable { done(std::move(*result)); });
            }
        });
    }

    void cancel();
    bool busy() const { return busy_; }

signals:
    void busyChanged(bool busy);
    /// At most twenty times a second.
    void progressed(const QString& what, qint64 done, qint64 total);
    void failed(const QString& message);

private:
    friend class Worker;

    void start(std::function<void(const Job&)> work);
    static void finish(const Job& job, std::function<void()> last);
    void setBusy(bool busy);

    std::shared_ptr<Worker> worker_;
    Priority priority_;
    std::stop_source request_;
    bool busy_ = false;
};

} // namespace beamscope
