#include "core/model/thread_pool.h"
#include "tests/support/test.h"

#include <algorithm>
#include <latch>

namespace beamscope::thread_pool_test {

class ThreadPoolTest : public QObject {
    Q_OBJECT
private slots:
    /// The counts are plain integers, so the thread sanitizer checks that each loop's writes are seen after it.
    void runsEachTaskOnce() {
        for (const int threads : {1, 2, 5}) {
            ThreadPool pool(threads);
            for (int loop = 0; loop < 2000; ++loop) {
                std::vector<int> counts(loop % 19);
                pool.forRanges(loop % 19, 1 + loop % 7, [&](int begin, int end) {
                    pool.forEach(end - begin, [&](int index) { ++counts[begin + index]; });
                });
                QCOMPARE(std::ranges::count(counts, 1), loop % 19);
            }
        }
    }

    void wakesAllItsThreads() {
        ThreadPool pool(3);
        QTest::qSleep(100);
        std::latch together(3);
        std::atomic<int> availableInside = 0;
        pool.forEach(3, [&](int /*index*/) {
            together.arrive_and_wait();
            availableInside += pool.available();
        });
        QCOMPARE(availableInside.load(), 3);
        QCOMPARE(pool.available(), 3);
    }

    void passesOnAFailureAndGoesOn() {
        ThreadPool pool(3);
        const auto failAtFive = [](int index) {
            if (index == 5)
                throw std::range_error("five");
        };
        QVERIFY_THROWS_EXCEPTION(std::range_error, pool.forEach(8, failAtFive));
        QVERIFY_THROWS_NO_EXCEPTION(pool.forEach(5, failAtFive));
    }
};

BEAMSCOPE_TEST(ThreadPoolTest)

} // namespace beamscope::thread_pool_test

#include "thread_pool_test.moc"
