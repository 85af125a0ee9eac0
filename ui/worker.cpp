#include "ui/worker.h"

#include <QCoreApplication>
#include <QPointer>

#include <algorithm>
#include <chrono>

namespace beamscope {

void Job::yield() const {
    const auto higher = static_cast<Priority>(static_cast<int>(priority_) - 1);
    while (priority_ != Priority::Interactive && !progress.stop.stop_requested() && worker_->runNext(higher)) {
    }
    progress.check();
}

void Job::post(std::function<void()> partial) const {
    worker_->deliver({progress.stop, std::move(partial)});
}

Worker::Worker()
    : thread_([this] {
          while (true) {
              if (runNext(Priority::Idle))
                  continue;
              std::unique_lock lock(mutex_);
              wake_.wait(lock, [this] { return closing_ || !waiting_.empty(); });
              if (waiting_.empty())
                  return;
          }
      }) {}

Worker::~Worker() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

bool Worker::idle() const {
    const std::lock_guard lock(mutex_);
    return waiting_.empty() && running_ == 0 && deliveries_.empty();
}

void Worker::submit(std::unique_ptr<Job> job) {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(std::move(job));
    wake_.notify_one();
}

bool Worker::runNext(Priority least) {
    std::unique_lock lock(mutex_);
    const auto next = std::ranges::min_element(waiting_, {}, [](const auto& job) { return job->priority_; });
    if (next == waiting_.end() || (*next)->priority_ > least)
        return false;
    std::unique_ptr<Job> job = std::move(*next);
    waiting_.erase(next);
    ++running_;
    lock.unlock();

    if (!job->progress.stop.stop_requested())
        execute(*job);
    job.reset(); // it may hold the last reference to a large tree
    lock.lock();
    --running_;
    return true;
}

void Worker::execute(Job& job) {
    using Clock = std::chrono::steady_clock;
    Channel* const channel = job.channel_;
    job.progress.listener = [&job, channel, due = Clock::time_point()](const QString& what, qint64 done,
                                                                       qint64 total) mutable {
        if (Clock::now() >= due) {
            due = Clock::now() + std::chrono::milliseconds(50);
            job.post([=] { emit channel->progressed(what, done, total); });
        }
        job.yield();
    };
    try {
        job.work_(job);
    } catch (const Cancelled&) {
        Channel::finish(job, [] {});
    } catch (const std::bad_alloc&) {
        Channel::finish(job, [channel] { emit channel->failed(Channel::tr("There is not enough memory for this.")); });
    } catch (const std::exception& error) {
        Channel::finish(job, [channel, message = QString::fromUtf8(error.what())] { emit channel->failed(message); });
    }
}

void Worker::deliver(Delivery delivery) {
    const std::lock_guard lock(mutex_);
    deliveries_.push_back(std::move(delivery));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

/// One delivery for each event, so that input and painting get their turn in between.
void Worker::customEvent(QEvent* /*event*/) {
    std::unique_lock lock(mutex_);
    const Delivery delivery = std::move(deliveries_.front());
    deliveries_.pop_front();
    lock.unlock();
    if (!delivery.stale.stop_requested())
        delivery.call();
}

Channel::Channel(std::shared_ptr<Worker> worker, Priority priority) : worker_(std::move(worker)), priority_(priority) {}

Channel::~Channel() {
    request_.request_stop();
}

void Channel::cancel() {
    request_.request_stop();
    setBusy(false);
}

void Channel::start(std::function<void(const Job&)> work) {
    request_.request_stop();
    request_ = {};
    auto job = std::make_unique<Job>();
    job->progress.stop = request_.get_token();
    job->worker_ = worker_.get();
    job->channel_ = this;
    job->priority_ = priority_;
    job->work_ = std::move(work);
    worker_->submit(std::move(job));
    setBusy(true);
}

void Channel::finish(const Job& job, std::function<void()> last) {
    job.post([channel = job.channel_, last = std::move(last)] {
        // The receiver may start another request or delete the channel.
        const QPointer<Channel> alive = channel;
        channel->busy_ = false;
        last();
        if (alive && !alive->busy_)
            emit alive->busyChanged(false);
    });
}

void Channel::setBusy(bool busy) {
    if (std::exchange(busy_, busy) != busy)
        emit busyChanged(busy);
}

} // namespace beamscope
