#include "core/translation/completion_text.h"
#include "edited_text.h"
#include "tests/support/test.h"

namespace beamscope::editing_test {

using test::EditedText;

QStringList ownWords(const Edit& edit) {
    QStringList words;
    for (const Span span : edit.own)
        words << span.of(edit.text);
    return words;
}

void choose(Edit& edit, const QString& word, const QString& other, const QString& rewritten) {
    edit.choose(EditedText::placeOf(word, edit.text), other, rewritten);
}

class EditingTest : public QObject {
    Q_OBJECT
private slots:
    void takesTypingBetweenSegments() {
        EditedText text("One.\n\n12\n\nTwo.");
        text.inTarget("12", "zwölf");
        text.type({text.document.targetLength(), text.document.targetLength()}, "\nGruß");
        QCOMPARE(text.copy, "ONE.d\n\nzwölf\n\nTWO.d\nGruß");
        text.translateWith("de", "2");
        QCOMPARE(text.translate(), (QStringList{"One.", "Two."})); // both are still the machine's
        text.inSource("12", "13");
        QVERIFY(text.copy.contains("zwölf") && text.document.items()[1].outOfDate());
    }

    void takesTypingAcrossSegments() {
        EditedText text("One. Two. Three. Four.");
        text.inTarget("NE.d TWO.d TH", "-");
        QCOMPARE(text.copy, "O-REE.d FOUR.d");
        text.translateWith("de", "2");
        QCOMPARE(text.translate(), QStringList{"Four."});
        QCOMPARE(text.copy, "O-REE.d FOUR.d");
        text.undo();
        text.translate();
        QCOMPARE(text.copy, "ONE.d TWO.d THREE.d FOUR.d");
    }

    void givesNewTypingToTheSentenceThatWasEmptied() {
        EditedText text("One. Two.");
        text.translateWith("zh");
        text.translate();
        text.inTarget("TWO.z", "");
        text.type({5, 5}, "二");
        QCOMPARE(text.document.items()[1].text(), "二");
        QCOMPARE(text.document.items()[0].state(), SegmentState::Machine);
    }

    void undoesNoModelsWork() {
        EditedText text("One.");
        text.inTarget("ONE", "Eins");
        text.translateWith("de", "2");
        text.undo();
        QCOMPARE(text.translate(), QStringList{"One."}); // not the first model's translation
    }

    void undoesNothingOutOfSight() {
        EditedText text("One.");
        text.inSource("One.", "One. Two.");
        text.inTarget("ONE", "Eins");
        text.translateWith("fr");
        QVERIFY(text.undo());
        QCOMPARE(text.document.source(), "One.");
        text.translateWith("de");
        QCOMPARE(text.copy, "Eins.d");
    }

    void letsTheModelGoOnAfterAChoice() {
        Edit edit{"Das Haus ist klein und alt."};
        choose(edit, "Haus", "Heim", "Das Heim ist winzig und alt.");
        choose(edit, "winzig", "eng", "Das Heim ist eng und betagt.");
        QCOMPARE(edit.text, "Das Heim ist eng und betagt.");
        QCOMPARE(ownWords(edit), (QStringList{"Heim", "eng"}));
    }

    void keepsAnEarlierChoiceThatStandsLater() {
        Edit edit{"Das Haus ist klein."};
        choose(edit, "klein", "winzig", "Das Haus ist winzig.");
        choose(edit, "Haus", "Heim", "Das Heim ist klein.");
        QCOMPARE(edit.text, "Das Heim ist winzig.");
        choose(edit, "ist", "war", "Das Heim war sehr winzig.");
        QCOMPARE(edit.text, "Das Heim war sehr winzig.");
        QCOMPARE(ownWords(edit), (QStringList{"Heim", "war", "winzig"}));
    }

    void keepsTypedLettersAndDeletionsThroughAChoice() {
        Edit typed{"Er zahlt 40 Euro."};
        typed.replace({9, 10}, "5");
        choose(typed, "zahlt", "gibt", "Er gibt 45 Euro.");
        QCOMPARE(typed.text, "Er gibt 50 Euro.");
        Edit shortened{"Er ist sehr alt."};
        shortened.replace({7, 12}, "");
        choose(shortened, "ist", "war", "Er war sehr alt.");
        QCOMPARE(shortened.text, "Er war alt.");
    }

    void dismissesAFindingWhileItsWordsStay() {
        EditedText text("Pay now.");
        Review review{"Pay now.", "Zahle."};
        const Finding lost{FindingKind::Omission, true, {4, 7}};
        text.apply(dismissing(text.document.items()[0], review, lost));
        const Item& item = text.document.items()[0];
        QVERIFY(isDismissed(item, review, lost) && !isDismissed(item, review, {FindingKind::Omission, true, {0, 3}}));
        QCOMPARE(item.state(), SegmentState::Machine);
    }

    void offersOnlyWhatIsMissingAtTheCaret_data() {
        QTest::addColumn<QString>("continuation");
        QTest::addColumn<QString>("following");
        QTest::addColumn<QString>("offered");
        QTest::newRow("at the end") << "loss ist klein."
                                    << ""
                                    << "loss ist klein.";
        QTest::newRow("in a word") << "loss ist klein."
                                   << " ist klein."
                                   << "loss";
        QTest::newRow("agreed") << " ist sehr klein."
                                << " ist klein."
                                << "";
        QTest::newRow("other words") << " war sehr klein."
                                     << " ist klein."
                                     << " war sehr";
        QTest::newRow("before a word") << "alte Haus."
                                       << "Haus."
                                       << "alte ";
        QTest::newRow("nothing new") << " klein."
                                     << " ist klein."
                                     << "";
    }

    void offersOnlyWhatIsMissingAtTheCaret() {
        QFETCH(QString, continuation);
        QFETCH(QString, following);
        QTEST(completionBefore(continuation, following), "offered");
    }
};

BEAMSCOPE_TEST(EditingTest)

} // namespace beamscope::editing_test

#include "editing_test.moc"
