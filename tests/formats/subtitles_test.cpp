#include "scripted_translation.h"
#include "tests/support/test.h"

namespace beamscope::subtitles_test {

using namespace test;

QString cues(const QStringList& texts) {
    QString file;
    for (int i = 1; i <= texts.size(); ++i)
        file += QString("%1\n00:00:0%1,000 --> 00:00:0%1,900\n").arg(i) + texts[i - 1] + "\n\n";
    return file;
}

class SubtitlesTest : public QObject {
    Q_OBJECT
private slots:
    void aSentenceIsSharedOutOverLinesAndCues() {
        QCOMPARE(
            translated("a.srt", cues({"We will not\nsell the farm.", "<i>If we stay,</i>", "<i>we miss it.</i>"}),
                       {{"We will not sell the farm.", "Wir werden den Hof nicht verkaufen."},
                        {"If we stay, we miss it.", "Bleiben wir, dann verpassen wir ihn."}}),
            cues({"Wir werden den\nHof nicht verkaufen.", "<i>Bleiben wir,</i>", "<i>dann verpassen wir ihn.</i>"}));
    }

    void spaceAroundLinesChangesNothing() {
        QCOMPARE(
            sourcesOf(
                {"a.srt", cues({"<i>If we</i> \n <i>stay,</i>  ", " <i>we miss it.</i> ", "- Yes \n - No"}).toUtf8()}),
            QStringList({"If we stay, we miss it.", "Yes", "No"}));
    }

    void noCueIsLeftEmpty() {
        const QString file = cues({"I want to give", "up smoking."});
        QCOMPARE(translated("a.srt", file, {{"I want to give up smoking.", "Schluss."}}), cues({"Schluss.", "…"}));
        QCOMPARE(translated("a.srt", file, {{"I want to give up smoking.", "我想要戒烟。"}}, "zh"),
                 cues({"我想要", "戒烟。"}));
    }

    void aTypedLineEndIsObeyed() {
        QCOMPARE(translated("a.srt", cues({"We will not\nsell it."}),
                            {{"We will not sell it.", "Wir\nverkaufen es nicht."}}),
                 cues({"Wir\nverkaufen es nicht."}));
    }

    void speakersAndPositionsStay() {
        QCOMPARE(translated("a.srt", cues({"- Are you well\n- No", "{\\an8}JOHN: Get down!"}),
                            {{"Are you well", "Geht es"}, {"No", "Nein"}, {"Get down!", "Runter!"}}),
                 cues({"- Geht es\n- Nein", "{\\an8}JOHN: Runter!"}));
    }

    void webVttKeepsItsNotesAndSettings() {
        const QString head = "WEBVTT\n\nNOTE checked twice\n\nfirst\n00:01.000 --> 00:03.000 align:start\n<v Ann>";
        QCOMPARE(translated("a.vtt", head + "Salt &amp; pepper\n", {{"Salt & pepper", "Salz & Pfeffer"}}),
                 head + "Salz &amp; Pfeffer\n");
    }
};

BEAMSCOPE_TEST(SubtitlesTest)

} // namespace beamscope::subtitles_test

#include "subtitles_test.moc"
