#include "tests/support/test.h"

#include <QCoreApplication>

BEAMSCOPE_TEST_MAIN(QCoreApplication)
