#include "core/common/files.h"
#include "core/storage/hub_cache.h"
#include "tests/support/hub_server.h"
#include "tests/support/test.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRandomGenerator>

#include <csignal>
#include <future>
#include <sys/file.h>
#include <sys/resource.h>

namespace beamscope::hub_test {

using test::HubReply;
using test::HubRequest;
using test::HubServer;

constexpr const char* kName = "maker/model";
constexpr const char* kWeights = "model.safetensors";

QString failureOf(const QString& name, const Progress& progress = {}) {
    try {
        fetchModel(name, progress);
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

#define COMPARE_FAILURE(name, part)                                                                                    \
    do {                                                                                                               \
        const QString message = failureOf(name);                                                                       \
        QVERIFY2(message.contains(part), qPrintable(message));                                                         \
    } while (false)

class HubTest : public QObject {
    Q_OBJECT

    std::unique_ptr<HubServer> hub_;
    QByteArray weights_;

    QString tag() const { return QCryptographicHash::hash(weights_, QCryptographicHash::Sha256).toHex(); }
    static QByteArray fetchedWeights() { return readFile(fetchModel(kName).path + '/' + kWeights); }
    /// The Range header of each request for the weights.
    QByteArrayList ranges() const {
        QByteArrayList result;
        for (const HubRequest& request : hub_->requests())
            if (request.gets(kWeights))
                result << request.headers["range"];
        return result;
    }
    void tamperWithWeights(const std::function<void(HubReply&)>& change) {
        hub_->tamper([change](const HubRequest& request, HubReply& reply) {
            if (request.gets(kWeights))
                change(reply);
        });
    }

private slots:
    void init() {
        weights_.resize(300000);
        QRandomGenerator random(1);
        std::ranges::generate(weights_, [&random] { return static_cast<char>(random()); });
        hub_ = std::make_unique<HubServer>();
        hub_->becomeTheHub();
        hub_->addModel(kName, weights_);
    }
    void cleanup() { hub_.reset(); }

    void refusesWeightsThatWouldNotFitTheMemoryBeforeFetchingThem() {
        hub_->tamper([](const HubRequest& request, HubReply& reply) {
            if (request.path.endsWith(kWeights))
                reply.headers["X-Linked-Size"] = "90000000000000";
        });
        COMPARE_FAILURE(kName, "GB of memory");
        QVERIFY(ranges().isEmpty());
    }

    void fillsTheStandardCacheAndThenNeedsNoNetwork() {
        qint64 last = 0;
        const ModelFolder model = fetchModel(kName, {[&](const QString&, qint64 done, qint64) { last = done; }});
        const QString folder = hub_->cache() + "/models--maker--model";
        QCOMPARE(last, weights_.size());
        QCOMPARE(model.revision, HubServer::kCommit);
        QCOMPARE(model.path, folder + "/snapshots/" + HubServer::kCommit);
        QCOMPARE(readFile(folder + "/refs/main"), HubServer::kCommit);
        QCOMPARE(QFile::symLinkTarget(model.path + '/' + kWeights), folder + "/blobs/" + tag());
        QVERIFY(!HubCache(kName).shared());

        const std::size_t asked = hub_->requests().size();
        QCOMPARE(fetchedWeights(), weights_);
        QCOMPARE(hub_->requests().size(), asked);
    }

    void usesWhatAnotherProgramCached() {
        const HubCache cache("other/model");
        for (const QString file : {"config.json", "spiece.model", "pytorch_model.bin"}) {
            writeFile(cache.blob("of-" + file), R"({"model_type": "t5"})");
            cache.link("old", file, "of-" + file);
        }
        // It has since looked at a newer revision's configuration alone.
        cache.link("new", "config.json", "of-config.json");
        cache.setMain("new");
        QCOMPARE(fetchModel("other/model").revision, "old");
        QVERIFY(hub_->requests().empty());
        QVERIFY(cache.shared());
    }

    void takesMarianFilesFromAMirrorThatAnswers403() {
        hub_->addFile("a/b", "config.json", R"({"model_type": "marian"})");
        for (const char* file : {"source.spm", "target.spm", "vocab.json", "pytorch_model.bin", "tf_model.h5"})
            hub_->addFile("a/b", file, file);
        hub_->addFile("a/b", "tokenizer_config.json", R"({"separate_vocabs": true})");
        hub_->tamper([](const HubRequest&, HubReply& reply) { reply = reply.status == 200 ? reply : HubReply{403}; });
        COMPARE_FAILURE("a/b", "no target_vocab.json");
        hub_->addFile("a/b", "tokenizer_config.json", "{}");
        QCOMPARE(QDir(fetchModel("a/b").path).entryList(QDir::Files).join(' '),
                 "config.json pytorch_model.bin source.spm target.spm tokenizer_config.json vocab.json");
    }

    void refusesAnotherArchitectureBeforeItsWeights() {
        hub_->addFile(kName, "config.json", R"({"model_type": "whisper"})");
        COMPARE_FAILURE(kName, "architecture \"whisper\"");
        QVERIFY(ranges().isEmpty());
    }

    void namesTheCauseOfAFailure() {
        COMPARE_FAILURE("maker/typo", "no model named maker/typo");
        for (const char* name : {"", "../up", "a/b/c", "a b", "a/b\n", "a--b"})
            COMPARE_FAILURE(name, "neither a folder nor a hub name");
        const std::vector<std::pair<HubReply, QString>> cases{
            {{401}, "no model named"},
            {{403}, "refused"},
            {{403, {{"X-Error-Code", "GatedRepo"}}}, "gated"},
            {{503, {{"Retry-After", "0"}}}, "HTTP 503"},
            {{200, {}, "<html>Sign in to this network</html>"}, "does not answer as a model hub"},
            {{200, {{"X-Repo-Commit", "../.."}, {"ETag", QByteArray(40, 'a')}}}, "does not answer as a model hub"},
            {{302, {{"Location", "/again"}}}, "in circles"},
            {{302, {{"Location", "file://" + hub_->cache().toUtf8()}}}, "unsafe"}};
        for (const auto& each : cases) {
            hub_->tamper([&each](const HubRequest&, HubReply& reply) { reply = each.first; });
            COMPARE_FAILURE(kName, each.second);
        }
        hub_->tamper([](const HubRequest&, HubReply& reply) { reply.status = 0; });
        qputenv("HF_HUB_ETAG_TIMEOUT", "0.2");
        COMPARE_FAILURE(kName, "no answer in time");
        qputenv("HF_HUB_ETAG_TIMEOUT", "60");
        qputenv("HF_ENDPOINT", HubServer().address());
        COMPARE_FAILURE(kName, "cannot be reached");
        qputenv("HF_HUB_OFFLINE", "1");
        COMPARE_FAILURE(kName, "HF_HUB_OFFLINE");
        QVERIFY(HubCache::names().isEmpty());
    }

    void asksABusyHubAgain() {
        const std::vector<HubReply> busy{{429, {{"RateLimit", R"("resolvers";r=0;t=0)"}}},
                                         {503, {{"Retry-After", "0"}}},
                                         {500, {{"Retry-After", "Wed, 21 Oct 2015 07:28:00 GMT"}}},
                                         {429, {{"Retry-After", "0"}}}};
        std::size_t asked = 0;
        tamperWithWeights([&](HubReply& reply) { reply = asked < busy.size() ? busy[asked++] : reply; });
        QCOMPARE(fetchedWeights(), weights_);
        QCOMPARE(ranges().size(), 5);

        const std::size_t before = hub_->requests().size();
        hub_->tamper([](const HubRequest&, HubReply& reply) { reply = {429, {{"Retry-After", "86400"}}}; });
        COMPARE_FAILURE("maker/other", "HTTP 429");
        QCOMPARE(hub_->requests().size(), before + 1);
    }

    void readsTheSavedTokenAndSaysWhenItIsRefused() {
        writeFile(HubCache::tokenFile(), "made-up\n");
        QCOMPARE(fetchedWeights(), weights_);
        QCOMPARE(hub_->requests().back().headers["authorization"], "Bearer made-up");
        COMPARE_FAILURE("maker/private", "did not accept your token");
    }

    void downloadsShardsAndATokenizerInOneFile() {
        hub_->addFile("a/b", "config.json", R"({"model_type": "t5"})");
        hub_->addFile("a/b", "model.safetensors.index.json",
                      R"({"weight_map": {"x": "1.safetensors", "y": "2.safetensors"}})");
        for (const char* file : {"tokenizer.json", "1.safetensors"})
            hub_->addFile("a/b", file, "{}");
        COMPARE_FAILURE("a/b", "no 2.safetensors");
        QVERIFY(!HubCache("a/b").whole());
        hub_->addFile("a/b", "2.safetensors", "second");
        QCOMPARE(readFile(fetchModel("a/b").path + "/2.safetensors"), "second");
    }

    void resumesRepliesThatAreCutOff() {
        tamperWithWeights([](HubReply& reply) { reply.sent = 100000; });
        QCOMPARE(fetchedWeights(), weights_);
        // Qt itself asks again if it sees a connection close before it has read from it.
        QByteArrayList asked = ranges();
        asked.erase(std::unique(asked.begin(), asked.end()), asked.end());
        QCOMPARE(asked, QByteArrayList({"", "bytes=100000-", "bytes=200000-"}));
    }

    void startsOverWhenTheServerDoesNotResume() {
        tamperWithWeights([this](HubReply& reply) { reply = {.body = weights_, .sent = 1000}; });
        COMPARE_FAILURE(kName, "broke off");
        QVERIFY(!HubCache(kName).whole());
        tamperWithWeights([this](HubReply& reply) { reply = {.body = weights_}; });
        QCOMPARE(fetchedWeights(), weights_);
    }

    void neverKeepsACorruptFile() {
        for (const char* file : {"config.json", "spiece.model", kWeights}) {
            hub_->tamper([file](const HubRequest& request, HubReply& reply) {
                if (request.gets(file))
                    reply.body[3] = static_cast<char>(~reply.body[3]);
            });
            COMPARE_FAILURE(kName, QString(file) + " arrived damaged");
            QVERIFY(!HubCache(kName).whole());
        }
        tamperWithWeights([](HubReply& reply) { reply.body += "more"; });
        COMPARE_FAILURE(kName, "sent more");
        hub_->tamper({});
        QCOMPARE(fetchedWeights(), weights_);
    }

    void replacesADamagedLeftover() {
        writeFile(HubCache(kName).blob(tag()) + ".incomplete", "rubbish");
        QCOMPARE(fetchedWeights(), weights_);
        writeFile(HubCache(kName).blob(tag()), weights_.left(10));
        refreshModel(kName);
        QCOMPARE(fetchedWeights(), weights_);
    }

    void keepsTheTokenFromOtherHosts() {
        HubServer store;
        store.addModel(kName, weights_);
        qputenv("HF_TOKEN", "made-up");
        hub_->tamper([&store](const HubRequest& request, HubReply& reply) {
            if (request.path.startsWith("/old/name"))
                reply = {307, {{"Location", QByteArray("/") + kName + request.path.mid(9)}}};
            else if (!request.path.endsWith("config.json"))
                reply = {302, {{"Location", store.address().replace("127.0.0.1", "localhost") + request.path}}};
            else
                reply = {302, {{"Location", store.address() + request.path}}};
        });
        QCOMPARE(readFile(fetchModel("old/name").path + '/' + kWeights), weights_);
        QCOMPARE(store.requests().size(), 7);
        for (const HubRequest& request : store.requests())
            QVERIFY(!request.headers.contains("authorization"));
        for (const HubRequest& request : hub_->requests())
            QCOMPARE(request.headers["authorization"], "Bearer made-up");
    }

    void cancelsAStalledDownloadAndResumesIt() {
        tamperWithWeights([](HubReply& reply) {
            reply.sent = 5000;
            reply.hang = true;
        });
        std::stop_source stop;
        auto failure = std::async(std::launch::async, [&] { return failureOf(kName, {.stop = stop.get_token()}); });
        const QString part = HubCache(kName).blob(tag()) + ".incomplete";
        const bool stalled = QTest::qWaitFor([&] { return QFileInfo(part).size() == 5000; }, 30000);
        stop.request_stop();
        QVERIFY(stalled);
        QCOMPARE(failure.get(), "Cancelled.");
        QVERIFY(!HubCache(kName).whole());
        hub_->tamper({});
        QCOMPARE(fetchedWeights(), weights_);
        QCOMPARE(ranges().last(), "bytes=5000-");
    }

    void survivesAFullDisk() {
        // A limit on the size of files fails writes as a full disk does, and needs no privileges.
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit small{70000, before.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const QString message = failureOf(kName);
        setrlimit(RLIMIT_FSIZE, &before);
        QVERIFY2(message.contains("Cannot write") && message.contains("too large"), qPrintable(message));
        QVERIFY(!HubCache(kName).whole());
        QCOMPARE(fetchedWeights(), weights_);
        QCOMPARE(ranges().last(), "bytes=70000-");
    }

    void waitsForAnotherProgramsLock() {
        QFile lock(HubCache(kName).lockFile(tag()));
        writeFile(lock.fileName(), {});
        QVERIFY(lock.open(QIODevice::ReadWrite) && flock(lock.handle(), LOCK_EX) == 0);
        fetchModel(kName, {[&](const QString& what, qint64, qint64) {
                       if (what.startsWith("Waiting") && lock.isOpen()) {
                           writeFile(HubCache(kName).blob(tag()), weights_);
                           lock.close();
                       }
                   }});
        QCOMPARE(fetchedWeights(), weights_);
        QVERIFY(ranges().isEmpty());
        QVERIFY(HubCache(kName).shared());
    }
};

BEAMSCOPE_TEST(HubTest)

} // namespace beamscope::hub_test

#include "hub_test.moc"
