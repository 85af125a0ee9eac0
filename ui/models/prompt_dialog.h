#pragma once

#include "ui/session.h"

#include <QDialog>

class QPlainTextEdit;
class QSpinBox;

namespace beamscope {

class Banner;

/// Shows how the session's language model is asked for a translation, and saves a change to its profile.
class PromptDialog : public QDialog {
    Q_OBJECT
public:
    /// The session's model must have a prompt.
    PromptDialog(Session& session, QWidget* parent);

private:
    void save(const std::optional<Prompt>& prompt);

    Session& session_;
    Banner* banner_;
    QPlainTextEdit* text_;
    QSpinBox* context_;
};

} // namespace beamscope
