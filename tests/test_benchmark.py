"""The benchmark is not run with the tests, so this checks that the baseline still suits it."""

from itertools import islice

from tests.browser.speed import scattered


def test_the_dashboards_results_all_belong_on_one_chart():
    results = [entry.result for entry in islice(scattered(), 300)]
    assert {result.config.target for result in results} == {"ecp5-85"}
    assert all(result.timing and "mul" in result.operations for result in results)
