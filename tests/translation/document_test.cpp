#include "core/common/files.h"
#include "edited_text.h"
#include "tests/support/test.h"

#include <QRandomGenerator>
#include <QTemporaryDir>

namespace beamscope::document_test {

using test::EditedText;

class DocumentTest : public QObject {
    Q_OBJECT
private slots:
    void redoesOnlyWhatChanged() {
        EditedText text;
        text.setSource("One. Two. One.\n\n- Three");
        QCOMPARE(text.translate(), (QStringList{"One.", "Two.", "Three"}));
        text.setSource("One. Twelve. One.\n\n- Three");
        QCOMPARE(text.translate(), QStringList{"Twelve."});
        text.setSource("Two. One.\n\n- Three");
        QCOMPARE(text.translate(), QStringList());
        QCOMPARE(text.copy, "TWO.d ONE.d\n\n- THREEd");
    }

    void startsWithWhatIsOnScreen() {
        Document document;
        document.setSource("One. Two. Three. Four.");
        QStringList sources;
        for (const Segment& segment : document.pendingSegments(2, 3))
            sources << segment.source;
        QCOMPARE(sources, (QStringList{"Three.", "Four.", "One."}));
    }

    void keepsAnEditThroughOtherEditsAndSettings() {
        EditedText text("Yes. Stop. Yes.");
        text.type(text.document.items()[2].target, "Doch.");
        text.setSource("First. Yes. Go. Yes.");
        text.translateWith("de", "2");
        QCOMPARE(text.translate(), (QStringList{"First.", "Yes.", "Go."}));
        QCOMPARE(text.copy, "FIRST.d YES.d GO.d Doch.");
        QCOMPARE(text.document.items()[3].state(), SegmentState::Edited);
    }

    void marksAnEditWhoseSourceChanged() {
        EditedText text("Pay 40 euros. Thanks.");
        text.inTarget("PAY 40 EUROS.d", "Zahle 40 Euro.");
        const quint64 id = text.document.items()[0].id;
        text.inSource("40", "50");
        QCOMPARE(text.translate(), QStringList());
        QCOMPARE(text.copy, "Zahle 40 Euro. THANKS.d");
        QVERIFY(text.document.items()[0].outOfDate() && text.document.items()[0].id == id);
        text.inTarget("40", "50");
        QVERIFY(text.document.items()[0].outOfDate()); // only its writer knows whether that was all
        text.apply(confirming(text.document.items().first(1)));
        QVERIFY(!text.document.items()[0].outOfDate());
        QCOMPARE(text.document.items()[0].state(), SegmentState::Confirmed);
        text.apply(reverting(text.document.items().first(1)));
        text.translate();
        QCOMPARE(text.copy, "PAY 50 EUROS.d THANKS.d");
    }

    void setsAnEditAsideUntilItsSentenceReturns() {
        EditedText text("The house is small. The dog is old.");
        text.inTarget("HOUSE", "Haus");
        text.inSource("The house is small. ", "");
        QCOMPARE(text.copy, "THE DOG IS OLD.d");
        QCOMPARE(text.document.contents().setAside.size(), 1);
        text.inSource("old.", "old.\n\nThe house is small.");
        QCOMPARE(text.copy, "THE DOG IS OLD.d\n\nTHE Haus IS SMALL.d");
        QVERIFY(text.document.contents().setAside.empty() && !text.document.items()[1].outOfDate());
    }

    void followsATextThatIsPastedOverItsEarlierSelf() {
        EditedText text("Hello. The house is small. The dog is old. Bye.");
        text.inTarget("HOUSE", "Haus");
        text.inTarget("DOG", "Hund");
        text.editSource({{spanOf(text.document.source()), "Hi. The house is small. The dog is very old. See you."}});
        text.translate();
        QCOMPARE(text.copy, "HI.d THE Haus IS SMALL.d THE Hund IS OLD.d SEE YOU.d");
        QVERIFY(!text.document.items()[1].outOfDate() && text.document.items()[2].outOfDate());
    }

    void neverMergesTwoEdits() {
        EditedText text("The house is small. The dog is old.");
        text.inTarget("HOUSE", "Haus");
        text.inTarget("DOG", "Hund");
        text.inSource(". The", " and the");
        QCOMPARE(text.copy, "THE Haus IS SMALL.d THE Hund IS OLD.d");
        QVERIFY(text.document.items()[0].outOfDate() && text.document.items()[1].outOfDate());
    }

    void letsAnEditedSentenceGrow() {
        EditedText text("Dear guests");
        text.inTarget("GUESTS", "Gäste");
        for (const QChar letter : QString(" and friends"))
            text.setSource(text.document.source() + letter);
        QCOMPARE(text.document.items().size(), 1);
        QCOMPARE(text.copy, "DEAR Gästed");
    }

    void keepsEditsForEachLanguage() {
        EditedText text("The house is small.");
        text.inTarget("HOUSE", "Haus");
        text.translateWith("fr");
        text.translate();
        text.inTarget("HOUSE", "maison");
        text.inSource("small", "tiny");
        text.translateWith("de");
        QCOMPARE(text.copy, "THE Haus IS SMALL.d");
        QVERIFY(text.document.items()[0].outOfDate());
        text.translateWith("fr");
        QCOMPARE(text.copy, "THE maison IS SMALL.f");
    }

    void givesWhatWasTypedWithoutAModelToTheFirstLanguage() {
        Document document;
        document.setSource("The house.");
        WorkChange work = typedInto(document, {{{4, 9}, "Haus"}});
        document.apply(work);
        document.translateWith(test::scriptedSettings("de"));
        QCOMPARE(document.target(), "The Haus.");
    }

    void writesTheSourcesLayout() {
        const QString wrapped = "The committee met on Monday to discuss the plan for the new\n"
                                "library, which will be built next to the old railway station\n"
                                "in the centre of the town.\n";
        const QTemporaryDir folder;
        writeFile(folder.filePath("a.txt"), QString(wrapped).replace("\n", "\r\n").toUtf8());
        EditedText text;
        text.open(folder.filePath("a.txt"));
        QCOMPARE(text.copy.count('\n'), 1);
        QCOMPARE(translatedFile(text.document), wrapped.toUpper().replace(".", ".d").replace("\n", "\r\n").toUtf8());
        text.inSource("Monday", "Friday");
        QVERIFY_THROWS_EXCEPTION(Error, translatedFile(text.document));
    }

    void equalsAFreshDocumentAfterAnyEdits() {
        const QStringList bits{
            "the road ", "The long wall of the ",      "went on", ". ", ".\n", "\n", "\n\n", "- ", "12\n", "好。", "🎉",
            "\t",        QString("far ").repeated(45), "Dr. "};
        QRandomGenerator random(2);
        for (int round = 0; round < 40; ++round) {
            EditedText edited;
            QStringList parts;
            for (int step = 0; step < 50; ++step) {
                const int at = random.bounded(static_cast<int>(parts.size()) + 1);
                parts.remove(at, std::min<int>(random.bounded(2), parts.size() - at));
                for (int i = random.bounded(4); i > 0; --i)
                    parts.insert(at, random.bounded(300) == 0 ? "\n```\n" : bits[random.bounded(bits.size())]);
                edited.setSource(parts.join(QString()));
                edited.translate(random.bounded(3));
                QCOMPARE(edited.copy, edited.document.target());
                const Layout layout = findLayout(edited.document.source(), {"en"});
                QCOMPARE(edited.document.items().size(), layout.segments.size());
                for (std::size_t i = 0; i < layout.segments.size(); ++i)
                    QVERIFY(edited.document.items()[i].segment == layout.segments[i]);
            }
            edited.translate();
            QCOMPARE(edited.copy, EditedText(edited.document.source()).copy);
        }
    }

    void splitsOnlyNearAChangeInALongParagraph() {
        QString paragraph;
        for (int i = 0; i < 600; ++i)
            paragraph += QString("Room %1 is free. ").arg(i);
        EditedText text(paragraph);
        const SourceChange change =
            resplit(text.document, {{EditedText::placeOf("500 is", paragraph), "500 is closed. It was"}}, {});
        QVERIFY(change.count == 1 && change.segments.size() == 2);
        text.apply(change);
        QCOMPARE(text.translate(), (QStringList{"Room 500 is closed.", "It was free."}));
        QCOMPARE(text.copy, EditedText(text.document.source()).copy);
    }
};

BEAMSCOPE_TEST(DocumentTest)

} // namespace beamscope::document_test

#include "document_test.moc"
