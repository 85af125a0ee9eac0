#include "ui/worker.h"

#include "tests/support/test.h"

#include <QSignalSpy>

#include <atomic>
#include <random>

namespace beamscope::worker_test {

/// Work that reports until it is stopped or released.
struct Endless {
    std::shared_ptr<std::atomic<bool>> started = std::make_shared<std::atomic<bool>>(false);
    std::shared_ptr<std::atomic<bool>> released = std::make_shared<std::atomic<bool>>(false);

    void operator()(const Job& job) const {
        for (*started = true; !*released; std::this_thread::sleep_for(std::chrono::microseconds(200)))
            job.progress.report("Working", 1, 2);
    }
};

/// Needs no model and no window, so it also runs under the thread sanitizer.
class WorkerTest : public QObject {
    Q_OBJECT
    std::shared_ptr<Worker> worker_ = std::make_shared<Worker>();

private slots:
    void worksOnItsOwnThreadAndAnswersOnOurs() {
        Channel channel(worker_);
        std::vector<std::thread::id> threads;
        channel.run([](const Job&) { return std::this_thread::get_id(); },
                    [&](std::thread::id theirs) {
                        threads = {theirs, std::this_thread::get_id()};
                    });
        QVERIFY(channel.busy());
        QTRY_VERIFY(!channel.busy());
        QVERIFY(threads.at(0) != std::this_thread::get_id());
        QVERIFY(threads.at(1) == std::this_thread::get_id());
    }

    void theNewestRequestStopsTheOlder() {
        Channel channel(worker_);
        QList<int> heard;
        const Endless endless;
        channel.run(endless, [&] { heard << 0; });
        QTRY_VERIFY(*endless.started);
        for (int request = 1; request <= 50; ++request)
            channel.run([request](const Job&) { return request; }, [&](int answer) { heard << answer; });
        QTRY_VERIFY(worker_->idle());
        QCOMPARE(heard, QList{50});
    }

    void longWorkGivesWayAndGoesOn() {
        Channel background(worker_, Priority::Background);
        Channel idle(worker_, Priority::Idle);
        Channel interactive(worker_);
        const QSignalSpy progress(&background, &Channel::progressed);
        QStringList heard;
        const Endless endless;
        background.run(endless, [&] { heard << "background"; });
        QTRY_VERIFY(*endless.started);
        idle.run([](const Job&) {}, [&] { heard << "idle"; });
        interactive.run([](const Job&) {}, [&] { heard << "interactive"; });
        QTRY_COMPARE(heard, QStringList{"interactive"});
        *endless.released = true;
        QTRY_COMPARE(heard, (QStringList{"interactive", "background", "idle"}));
        QCOMPARE(progress.at(0).at(0).toString(), "Working");
    }

    void reportsWhatWorkThrows() {
        Channel channel(worker_);
        const QSignalSpy failures(&channel, &Channel::failed);
        channel.run([](const Job&) { throw Error("Größe"); }, [] { QFAIL("Failed work has no result."); });
        QTRY_COMPARE(failures.size(), 1);
        QCOMPARE(failures.at(0).at(0).toString(), "Größe");
        QVERIFY(!channel.busy());
    }

    void aReceiverMayDeleteItsChannel() {
        auto channel = std::make_unique<Channel>(worker_);
        channel->run([](const Job&) {}, [&] { channel.reset(); });
        QTRY_VERIFY(!channel);
    }

    void nothingStaleIsEverDelivered() {
        std::mt19937 random(7);
        std::array<std::unique_ptr<Channel>, 6> channels;
        std::array<int, 6> newest{};
        int delivered = 0;
        int stale = 0;
        for (int request = 1; request <= 3000; ++request) {
            const std::size_t index = random() % channels.size();
            const auto hear = [&, index, request] { ++(newest[index] == request ? delivered : stale); };
            newest[index] = 0;
            if (!channels[index] || random() % 10 == 0) {
                channels[index] = std::make_unique<Channel>(worker_, static_cast<Priority>(random() % 4));
            } else if (random() % 10 == 0) {
                channels[index]->cancel();
            } else {
                newest[index] = request;
                channels[index]->run(
                    [hear, steps = random() % 20](const Job& job) {
                        for (unsigned step = 0; step < steps; ++step) {
                            job.post(hear);
                            job.yield();
                        }
                    },
                    hear);
            }
            if (random() % 4 == 0)
                QCoreApplication::processEvents();
        }
        QTRY_VERIFY(worker_->idle());
        QVERIFY(delivered > 0);
        QCOMPARE(stale, 0);
    }
};

BEAMSCOPE_TEST(WorkerTest)

} // namespace beamscope::worker_test

#include "worker_test.moc"
