import re

import pytest

from onoma.files.html import line_chart, render_page

HOSTILE = "<script>{{ 7 * 7 }}</script>"


def test_titles_values_and_labels_stay_text():
    chart = line_chart({HOSTILE: [(0, 1)], "b": []}, title=HOSTILE, x_label=HOSTILE)
    page = render_page("{{ name }}{{ chart }}", title=HOSTILE, name=HOSTILE, chart=chart)
    assert "<script>" not in page
    assert "&lt;script&gt;{{ 7 * 7 }}" in page
    assert "<svg" in page


@pytest.mark.parametrize("ys", [[5], [1, 1], [1.0001, 1.0004], [-3, 2e6]])
def test_every_point_falls_inside_the_chart(ys):
    chart = line_chart({"a": list(enumerate(ys))}, title="t", x_label="x")
    points = [point.split(",") for point in re.search('points="(.*?)"', chart)[1].split()]
    assert points
    assert all(0 < float(x) < 400 and 0 < float(y) < 260 for x, y in points)
