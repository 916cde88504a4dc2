#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdio>

namespace {

int cases_that_asserted_nothing = 0;

/// Notices a case that passes only because it checked nothing.
struct EmptyCaseListener : doctest::IReporter {
    const char* name = "";

    explicit EmptyCaseListener(const doctest::ContextOptions& /*options*/) {}

    void test_case_start(const doctest::TestCaseData& data) override { name = data.m_name; }

    void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
        if (stats.numAssertsCurrentTest > 0) return;
        std::printf("\"%s\" asserted nothing\n", name);
        ++cases_that_asserted_nothing;
    }

    void report_query(const doctest::QueryData& /*query*/) override {}
    void test_run_start() override {}
    void test_run_end(const doctest::TestRunStats& /*stats*/) override {}
    void test_case_reenter(const doctest::TestCaseData& /*data*/) override {}
    void test_case_exception(const doctest::TestCaseException& /*exception*/) override {}
    void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
    void subcase_end() override {}
    void log_assert(const doctest::AssertData& /*assertion*/) override {}
    void log_message(const doctest::MessageData& /*message*/) override {}
    void test_case_skipped(const doctest::TestCaseData& /*data*/) override {}
};

} // namespace

int main(int argc, char** argv) {
    doctest::registerReporter<EmptyCaseListener>("empty_cases", 1, false);
    const int status = doctest::Context(argc, argv).run();
    return cases_that_asserted_nothing > 0 ? 1 : status;
}
