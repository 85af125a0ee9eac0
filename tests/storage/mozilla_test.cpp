#include "core/storage/mozilla.h"

#include "core/common/files.h"
#include "core/model/checkpoint/unpack.h"
#include "core/storage/routes.h"
#include "tests/support/hub_server.h"
#include "tests/support/test.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>

namespace beamscope::mozilla_test {

QString sha256(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

/// A zstd frame of one raw block, for fewer than 32 bytes.
QByteArray packed(const QByteArray& bytes) {
    return QByteArray("\x28\xB5\x2F\xFD\x20") + char(bytes.size()) + char(bytes.size() * 8 + 1) + '\0' + '\0' + bytes;
}

class MozillaTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::HubServer> server_;
    QJsonArray records_;

    void publish(const QString& to, const QString& architecture, const QString& version,
                 const QJsonObject& changes = {}) {
        for (const QString type : {"model", "vocab", "lex"}) {
            const QByteArray bytes = QString("%1-%2-%3").arg(type, architecture, version).toUtf8();
            server_->addFile("mozilla", bytes, packed(bytes));
            QJsonObject record{{"sourceLanguage", "en"},
                               {"targetLanguage", to},
                               {"architecture", architecture},
                               {"version", version},
                               {"fileType", type},
                               {"filter_expression", ""},
                               {"decompressedHash", sha256(bytes)},
                               {"attachment", QJsonObject{{"location", QString(bytes)},
                                                          {"hash", sha256(packed(bytes))},
                                                          {"size", packed(bytes).size()}}}};
            for (const QString& key : changes.keys())
                record[key] = changes[key];
            records_ << record;
        }
        server_->addFile("mozilla", "records", QJsonDocument(QJsonObject{{"data", records_}}).toJson());
    }

private slots:
    void init() {
        records_ = {};
        server_ = std::make_unique<test::HubServer>();
        server_->becomeTheHub();
    }
    void cleanup() {
        removeMozillaModel("mozilla:en-de");
        server_.reset();
    }

    void takesTheBestReleaseAndThenRanksItFirst() {
        publish("de", "tiny", "3.0");
        publish("de", "base-memory", "2.9");
        publish("de", "base-memory", "2.10");
        publish("de", "base", "4.0", {{"filter_expression", "env.channel == 'nightly'"}});
        publish("zh-Hans", "base", "1.0");
        publish("../x", "base", "1.0");
        QVERIFY(routesFor("en", "de")[0].name() != "mozilla:en-de");
        QVERIFY(server_->requests().empty());

        const std::vector<ListedModel> listed = fetchMozillaList();
        QCOMPARE(listed.size(), 2);
        QCOMPARE(listed[1].name, "mozilla:en-zh");
        QCOMPARE(readUnpacked(fetchModel("mozilla:en-de").path + "/model.ende.bin.zst"), "model-base-memory-2.10");
        const std::size_t asked = server_->requests().size();
        fetchModel("mozilla:en-de");
        QCOMPARE(routesFor("en", "de")[0].name(), "mozilla:en-de");
        QCOMPARE(server_->requests().size(), asked);

        removeModel("mozilla:en-de", false);
        QVERIFY(storedMozillaModels().empty());
        QVERIFY_THROWS_EXCEPTION(Error, fetchModel("mozilla:en-xx"));
    }

    void keepsNothingWithAWrongChecksum() {
        publish("de", "tiny", "1.0", {{"decompressedHash", sha256("other")}});
        QVERIFY_THROWS_EXCEPTION(Error, fetchModel("mozilla:en-de"));
        publish("de", "tiny", "2.0");
        server_->addFile("mozilla", "vocab-tiny-2.0", packed("vocab-tiny-2.X"));
        QVERIFY_THROWS_EXCEPTION(Error, fetchModel("mozilla:en-de"));
        QVERIFY(!storedModel("mozilla:en-de"));
        QVERIFY(routesFor("en", "de")[0].name() != "mozilla:en-de");

        server_->addFile("mozilla", "records", "<html>Sign in</html>");
        QVERIFY_THROWS_EXCEPTION(Error, fetchMozillaList());
    }
};

BEAMSCOPE_TEST(MozillaTest)

} // namespace beamscope::mozilla_test

#include "mozilla_test.moc"
