#include "core/common/files.h"
#include "tests/support/test.h"
#include "translate_driver.h"

#include <QRandomGenerator>
#include <QTemporaryDir>

namespace beamscope::editor_properties_test {

using Rig = test::TranslateDriver;
using Tokens = QMap<QString, QSet<QChar>>; ///< by target language

/// Each is typed once, in the translation. No source or model has one, and no edit can part it.
QChar tokenNumber(int number) {
    return QChar(0x1401 + number); // Canadian syllabics
}

QSet<QChar> tokensIn(const QString& text) {
    QSet<QChar> tokens;
    for (const QChar character : text)
        if (character >= tokenNumber(0) && character < tokenNumber(600))
            tokens << character;
    return tokens;
}

/// All that a document holds, in any language, shown or set aside.
Tokens tokensOf(const Document& document) {
    Tokens tokens;
    const auto collect = [&](const Item& item) {
        QMap<QString, Version> versions = item.others;
        versions[document.contents().language] = item.version;
        for (const auto& [language, version] : versions.asKeyValueRange())
            tokens[language] +=
                tokensIn(version.work.gap.value_or(Edit()).text + version.work.text.value_or(Edit()).text);
    };
    std::ranges::for_each(document.parts(), collect);
    for (const auto& [id, item] : document.contents().setAside)
        collect(item);
    tokens.removeIf([](const auto& entry) { return entry.value().isEmpty(); });
    return tokens;
}

/// Works in the window at random, and knows by itself what must be there.
class Typist {
public:
    Typist(unsigned seed, bool realModels, QString path)
        : random_(seed), realModels_(realModels), path_(std::move(path)) {
        changeModel();
    }

    void act() {
        const int dice = below(100);
        if (dice < 30)
            editSource();
        else if (dice < 62)
            editTarget();
        else if (dice < 67)
            confirm();
        else if (dice < 78)
            undoAndRedo();
        else if (dice < 86)
            changeModel();
        else if (dice < 88)
            rig_.page->findChild<QAction*>("keepLines")->trigger();
        else if (dice < 93)
            saveAndReopen();
        else
            translate();
        QCoreApplication::processEvents();
    }

    void check() {
        QVERIFY(QTest::qWaitFor([this] { return !rig_.page->editor().behind(); }, Rig::kPatienceMs));
        QCOMPARE(rig_.source->text(), source_);
        QCOMPARE(rig_.document().source(), source_);
        QCOMPARE(rig_.target->text(), rig_.document().target());
        typed_.removeIf([](const auto& entry) { return entry.value().isEmpty(); });
        QCOMPARE(tokensOf(rig_.document()), typed_);

        // What is kept can be seen, too: in the pane or in the list.
        RemarkList list;
        list.show(rig_.document());
        QString seen = rig_.target->text();
        for (const RemarkList::Remark& remark : list.remarks())
            seen += remark.kind == RemarkList::Kind::SetAside ? remark.words : QString();
        QCOMPARE(tokensIn(seen), typed_.value(language()));
    }

private:
    int below(qsizetype limit) { return random_.bounded(static_cast<int>(limit)); }
    QString language() const { return rig_.document().contents().language; }

    /// Selects nothing, a few characters or a long stretch.
    Span selectIn(TextPane* pane) {
        const auto size = static_cast<int>(pane->text().size());
        const int start = below(size + 1);
        const Span span{start, std::min(size, start + std::array{0, 0, 0, below(4), below(12), below(60)}[below(6)])};
        pane->setFocus();
        pane->select(span);
        return span;
    }

    void enter(TextPane* pane, Span selected, const QString& text) {
        if (text == "\n")
            QTest::keyClick(pane, Qt::Key_Return);
        else if (text.isEmpty() && selected.length() > 0)
            QTest::keyClick(pane, Qt::Key_Backspace);
        else if (text.size() > 5 || text.contains('\n'))
            Rig::paste(pane, text);
        else
            for (const QChar character : text)
                QTest::sendKeyEvent(QTest::Click, pane, Qt::Key_unknown, QString(character), {});
    }

    void editSource() {
        const QStringList bits{
            "The dog is old. ", "We like tea. ", "It rains. ", "Yes. ", "我喜欢猫。", "Dr. ", "and ", ". ", "\n",
            "\n\n- ",           "\n\n12\n\n",    "",           "",      cut_};
        const Span span = selectIn(rig_.source);
        const QString& text = bits[below(bits.size())];
        if (span.length() > 10)
            cut_ = span.of(source_);
        enter(rig_.source, span, text);
        source_.replace(span.start, span.length(), text);
    }

    void editTarget() {
        const Span span = selectIn(rig_.target);
        const QChar token = tokenNumber(nextToken_++);
        const QString text =
            QStringList{token, token, token + QString(" "), token + QString(".\n\nSo. "), "\n", ""}[below(6)];
        QString wanted = rig_.target->text();
        typed_[language()] -= tokensIn(span.of(wanted));
        typed_[language()] += tokensIn(text);
        enter(rig_.target, span, text);
        QCOMPARE(rig_.document().target(), wanted.replace(span.start, span.length(), text));
    }

    void confirm() {
        selectIn(rig_.target);
        QTest::keyClick(rig_.target, Qt::Key_Return, Qt::ControlModifier);
    }

    /// Goes some steps back, and mostly forward again to where it was.
    void undoAndRedo() {
        int undone = 0;
        QObject counter;
        QObject::connect(&rig_.page->editor(), &Editor::edited, &counter, [&undone] { ++undone; });
        for (int steps = 1 + below(6); steps > 0; --steps)
            QTest::keyClick(rig_.target, Qt::Key_Z, Qt::ControlModifier);
        if (below(4) > 0) {
            for (int steps = undone; steps > 0; --steps)
                QTest::keyClick(rig_.target, Qt::Key_Y, Qt::ControlModifier);
            return;
        }
        // What was undone is given up, but only in the language on show.
        source_ = rig_.source->text();
        typed_[language()] = tokensOf(rig_.document()).value(language());
    }

    void changeModel() {
        if (!realModels_) {
            rig_.shout(QStringList{"de", "fr", "zh"}[below(3)], QString::number(below(2)));
            return;
        }
        static const Engine french = Engine::open(test::kHubModel, {.to = "fr"});
        const std::array engines{test::engineNamed(test::kHubModel), &french, test::engineNamed(kTeachingModel)};
        rig_.window.session().setEngine(std::make_shared<const Engine>(*engines[below(3)]));
        rig_.page->live().release();
    }

    void translate() {
        if (realModels_)
            QVERIFY(rig_.settle());
        else
            rig_.shout(language(), rig_.document().madeWith().revision);
    }

    void saveAndReopen() {
        CaseKeeper& keeper = rig_.page->keeper();
        const auto wait = [&keeper] { return QTest::qWaitFor([&keeper] { return !keeper.busy(); }, Rig::kPatienceMs); };
        const Document before = rig_.document();
        keeper.save(path_);
        QVERIFY(wait());
        keeper.startAnew();
        QCOMPARE(rig_.target->text(), QString());
        keeper.open(path_);
        QVERIFY(wait());
        QVERIFY(std::ranges::equal(before.parts(), rig_.document().parts(), [](const Item& a, const Item& b) {
            return a.id == b.id && a.segment == b.segment && a.version.work == b.version.work;
        }));
    }

    Rig rig_{false};
    QRandomGenerator random_;
    bool realModels_;
    QString path_;
    QString source_;
    QString cut_;
    Tokens typed_;
    int nextToken_ = 0;
};

/// BEAMSCOPE_WINDOWS sets how many windows are worked in with the scripted machine; each takes 250 actions.
class EditorPropertiesTest : public QObject {
    Q_OBJECT
    QTemporaryDir folder_;

    void work(unsigned seed, bool realModels, int actions) {
        Typist typist(seed, realModels, folder_.filePath(QString("%1.beamscope").arg(seed)));
        for (int action = 0; action < actions; ++action) {
            typist.act();
            typist.check();
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(QString("Seed %1, action %2").arg(seed).arg(action)));
        }
    }

private slots:
    void cleanupTestCase() { QDir(dataFolder() + "/unsaved").removeRecursively(); }

    void nothingTypedIsLost() {
        const int windows = std::max(6, qEnvironmentVariableIntValue("BEAMSCOPE_WINDOWS"));
        for (int seed = 1; seed <= windows && !QTest::currentTestFailed(); ++seed)
            work(seed, false, 250);
    }

    void nothingTypedIsLostWhileModelsWork() {
        REQUIRE_HUB_MODEL();
        work(0, true, 120);
    }
};

BEAMSCOPE_TEST(EditorPropertiesTest)

} // namespace beamscope::editor_properties_test

#include "editor_properties_test.moc"
