#include "core/translation/document.h"
#include "tests/support/test.h"

#include <QRandomGenerator>

namespace beamscope::document_test {

Translation shouted(const QString& source) {
    return {{source, source.toUpper() + "!"}};
}

/// A document with a copy of its target that is kept up by the edits alone, as a pane's is.
struct Mirrored {
    Document document;
    QString copy;

    void apply(const Document::Edits& edits) {
        for (const Replacement& edit : edits)
            copy.replace(edit.span.start, edit.span.length(), edit.text);
    }
    void type(const QString& text) { apply(document.setSource(text)); }
    QStringList translate(int most = 1000) {
        QStringList sources = document.pendingSources(0, most);
        std::vector<Translation> done;
        for (const QString& source : sources)
            done.push_back(shouted(source));
        apply(document.deliver(std::move(done)));
        return sources;
    }
    void choose(int item, const QString& text) {
        const Translation mine{{document.items()[item].segment.source, text}, {}, {}, true};
        apply(document.choose({{item, std::make_shared<const Translation>(mine)}}));
    }
};

class DocumentTest : public QObject {
    Q_OBJECT
private slots:
    void redoesOnlyWhatChanged() {
        Mirrored text;
        text.type("One. Two. One.\n\n- Three");
        QCOMPARE(text.translate(), (QStringList{"One.", "Two.", "Three"}));
        text.type("One. Twelve. One.\n\n- Three");
        QCOMPARE(text.translate(), QStringList{"Twelve."});
        text.type("Two. One.\n\n- Three");
        QCOMPARE(text.translate(), QStringList());
        QCOMPARE(text.copy, "TWO.! ONE.!\n\n- THREE!");
    }

    void startsWithWhatIsOnScreen() {
        Document document;
        document.setSource("One. Two. Three. Four.");
        QCOMPARE(document.pendingSources(2, 3), (QStringList{"Three.", "Four.", "One."}));
    }

    void keepsAChoiceThroughEditsAndSettings() {
        Mirrored text;
        text.type("Yes. Stop. Yes.");
        text.translate();
        text.choose(2, "Doch.");
        text.type("First. Yes. Go. Yes.");
        text.document.invalidate(false);
        text.translate();
        QCOMPARE(text.copy, "FIRST.! YES.! GO.! Doch.");
        text.type("First. Yes. Go. Ye.");
        text.type("First. Yes. Go. Yes.");
        QCOMPARE(text.copy, "FIRST.! YES.! GO.! Doch.");
    }

    void equalsAFreshDocumentAfterAnyEdits() {
        const QStringList bits{
            "the road ", "The long wall of the ",      "went on", ". ", ".\n", "\n", "\n\n", "- ", "12\n", "好。", "🎉",
            "\t",        QString("far ").repeated(45), "Dr. "};
        QRandomGenerator random(2);
        for (int round = 0; round < 40; ++round) {
            Mirrored edited;
            QStringList parts;
            for (int step = 0; step < 50; ++step) {
                const int at = random.bounded(static_cast<int>(parts.size()) + 1);
                parts.remove(at, std::min<int>(random.bounded(2), parts.size() - at));
                for (int i = random.bounded(4); i > 0; --i)
                    parts.insert(at, random.bounded(300) == 0 ? "\n```\n" : bits[random.bounded(bits.size())]);
                edited.type(parts.join(QString()));
                edited.translate(random.bounded(3));
                QCOMPARE(edited.copy, edited.document.target());
                const Layout layout = findLayout(edited.document.source());
                QCOMPARE(edited.document.items().size(), layout.segments.size());
                for (std::size_t i = 0; i < layout.segments.size(); ++i)
                    QVERIFY(edited.document.items()[i].segment == layout.segments[i]);
            }
            Mirrored fresh;
            fresh.type(edited.document.source());
            fresh.translate();
            edited.translate();
            QCOMPARE(edited.copy, fresh.copy);
        }
    }
};

BEAMSCOPE_TEST(DocumentTest)

} // namespace beamscope::document_test

#include "document_test.moc"
