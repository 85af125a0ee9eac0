#include "core/common/files.h"
#include "core/model/checkpoint/checkpoint.h"
#include "core/model/model.h"
#include "core/model/network/linear.h"
#include "core/model/packed_weights.h"
#include "tests/support/model_copy.h"

#include <QDateTime>

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace beamscope::packed_weights_test {

constexpr int kWidth = 16;

QStringList cacheFiles() {
    return QDir(PackedWeights::folder()).entryList(QDir::Files | QDir::Hidden);
}

class PackedWeightsTest : public QObject {
    Q_OBJECT

    QTemporaryDir home_;
    const QByteArray usersCache_ = qgetenv("XDG_CACHE_HOME");
    ThreadPool pool_{1};
    std::vector<float> weight_;
    std::vector<float> expected_;
    int reads_ = 0;

    QString checkpoint() const { return home_.filePath("model.safetensors"); }
    QString cacheFile() const { return PackedWeights::folder() + '/' + cacheFiles().value(0); }

    /// Loads two matrices, and multiplies by them once the cache is gone. Without a stamp there is no cache.
    std::vector<float> products(
        const QString& stamp, const std::function<void()>& beforeSaving = [] {}) {
        QFETCH_GLOBAL(bool, mapped);
        std::vector<Linear> layers;
        {
            PackedWeights cache({checkpoint(), stamp, 1000}, {stamp.isEmpty() ? 1001 : 0, mapped ? 0 : 1 << 30});
            for (const int rows : {70, 300}) {
                const auto read = [&] {
                    return ++reads_, std::vector(weight_.begin(), weight_.begin() + rows * kWidth);
                };
                layers.emplace_back(StoredMatrix{"w", rows, kWidth, read}, std::vector<float>(),
                                    Compute{Precision::Int8, pool_, &cache});
            }
            beforeSaving();
            cache.save();
        }
        const Matrix input(1, kWidth);
        std::copy_n(weight_.begin(), kWidth, input.data());
        std::vector<float> all;
        for (const Linear& layer : layers) {
            const Matrix output = layer(input);
            all.insert(all.end(), output.all().begin(), output.all().end());
        }
        return all;
    }

    /// How many matrices a load reads from the checkpoint; −1 if its results are wrong.
    int readsOfALoad(const QString& stamp = "first") {
        reads_ = 0;
        return products(stamp) == expected_ ? reads_ : -1;
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<bool>("mapped");
        QTest::newRow("mapped") << true;
        QTest::newRow("copied") << false;
    }
    void init() {
        qputenv("XDG_CACHE_HOME", home_.filePath("cache").toUtf8());
        QDir(PackedWeights::folder()).removeRecursively();
        writeFile(checkpoint(), "weights");
        weight_ = Checkpoint(test::tinyModel("mbart/model.safetensors"))
                      .tensor("model.encoder.embed_positions.weight", {514, kWidth});
        expected_ = products({});
        QCOMPARE(cacheFiles(), QStringList());
    }
    void cleanup() {
        if (usersCache_.isEmpty())
            qunsetenv("XDG_CACHE_HOME");
        else
            qputenv("XDG_CACHE_HOME", usersCache_);
    }

    void packsOnceUntilTheCheckpointChanges() {
        QCOMPARE(readsOfALoad(), 2);
        QCOMPARE(readsOfALoad(), 0);
        QCOMPARE(readsOfALoad("second"), 2);
        QCOMPARE(readsOfALoad("second"), 0);
        QCOMPARE(cacheFiles().size(), 1);
    }

    void aDamagedFileChangesNoResultAndIsReplaced() {
        readsOfALoad();
        const QByteArray whole = readFile(cacheFile());
        const QString path = cacheFile();
        for (qsizetype at = 0; at < whole.size(); at += at < whole.size() - 600 ? 4001 : 17) {
            QByteArray flipped = whole;
            flipped[at] = static_cast<char>(flipped[at] ^ 0x10);
            for (const QByteArray& damaged : {flipped, whole.first(at)}) {
                writeFile(path, damaged);
                QCOMPARE_GE(readsOfALoad(), 0);
                QCOMPARE_GE(readsOfALoad(), 0);
                QCOMPARE(readsOfALoad(), 0);
            }
        }
    }

    void aKilledProgramLeavesNoFile() {
        const pid_t child = fork();
        if (child == 0)
            products("first", [] { raise(SIGKILL); });
        int status = 0;
        QCOMPARE(waitpid(child, &status, 0), child);
        QVERIFY(WIFSIGNALED(status));
        QCOMPARE(cacheFiles(), QStringList());
    }

    void aFullDiskLeavesNoFileAndStopsNothing() {
        readsOfALoad();
        const auto whole = static_cast<rlim_t>(QFileInfo(cacheFile()).size());
        QFile::remove(cacheFile());
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        for (const rlim_t room : {rlim_t{0}, whole / 2, whole - 1}) {
            const auto handler = signal(SIGXFSZ, SIG_IGN);
            const rlimit full{room, usual.rlim_max};
            setrlimit(RLIMIT_FSIZE, &full);
            const int reads = readsOfALoad();
            setrlimit(RLIMIT_FSIZE, &usual);
            signal(SIGXFSZ, handler);
            QCOMPARE(reads, 2);
            QCOMPARE(cacheFiles(), QStringList());
        }
    }

    void goesWithItsCheckpoint() {
        readsOfALoad();
        prunePackedWeights();
        QCOMPARE(cacheFiles().size(), 1);
        QFile::remove(checkpoint());
        prunePackedWeights();
        QCOMPARE(cacheFiles(), QStringList());
    }

    void aCheckpointThatIsWrittenAgainHasAnotherStamp() {
        const test::ModelCopy copy(test::tinyModel("madlad"));
        const QString index = copy.filePath("model.safetensors.index.json");
        const QString before = Checkpoint(index).stamp();
        QCOMPARE(Checkpoint(index).stamp(), before);
        QFile shard(copy.filePath(Checkpoint::shardsOf(index).back()));
        QVERIFY(shard.open(QIODevice::ReadWrite));
        QVERIFY(shard.setFileTime(QDateTime::currentDateTime().addSecs(5), QFile::FileModificationTime));
        QVERIFY(Checkpoint(index).stamp() != before);
    }
};

BEAMSCOPE_TEST(PackedWeightsTest)

} // namespace beamscope::packed_weights_test

#include "packed_weights_test.moc"
