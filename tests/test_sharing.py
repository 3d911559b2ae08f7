import math
import re

import numpy as np
import pytest
from lxml import etree, html
from sklearn.decomposition import PCA

from sentsim_core.measures import registry
from sentsim_core.render import pictures

pytestmark = pytest.mark.usefixtures("language", "encoder")
HOSTILE = "Pay <script>x</script> $5 now."


def test_a_comparison_is_one_file_with_every_working_and_no_request(sentsim, tmp_path):
    assert sentsim("compare", HOSTILE, "Pay $6 now.", "-o", tmp_path / "pair.html")[0] == 0
    page = html.parse(tmp_path / "pair.html").getroot()
    workings = {f"#{one.get('id')}" for one in page.cssselect("article")}
    assert workings == {f"#of-{one.id}" for one in registry.from_environment().shown}
    assert {link for _, _, link, _ in page.iterlinks()} == workings
    assert not page.cssselect("script") and HOSTILE in page.text_content()


def test_a_comparison_as_an_image(sentsim, tmp_path):
    assert sentsim("compare", "Eat & rest before noon.", "Eat & rest after noon.", "-o", tmp_path / "pair.svg")[0] == 0
    drawn = etree.parse(tmp_path / "pair.svg")
    assert {"No, they disagree", "Jaccard"} <= set(drawn.getroot().itertext())
    assert drawn.xpath("//*[@text-decoration='underline']/text()") == ["before", "after"]
    assert sentsim("compare", "Eat\x0b 1 < 2 now.", "Eat 1 & 2 now.", "-o", tmp_path / "pair.png")[0] == 0
    assert (tmp_path / "pair.png").read_bytes().startswith(b"\x89PNG")
    code, _, message = sentsim("compare", "Yes.", "No.", "-o", tmp_path / "pair.pdf")
    assert code == 2 and ".html" in message


def test_the_angle_is_that_of_the_cosine():
    drawn = pictures.angle(0.5)
    x, y = map(float, re.search(r'x2="([\d.]+)" y2="(-[\d.]+)"', drawn).groups())
    assert "60° apart" in drawn and math.degrees(math.atan2(-y, x)) == pytest.approx(60, abs=0.1)


def test_the_map_is_the_principal_components_and_says_what_they_lose():
    vectors = np.random.default_rng(0).normal(size=(9, 6))
    places, lost = pictures.projected(vectors)
    fitted = PCA(2).fit(vectors)
    assert lost == pytest.approx(1 - fitted.explained_variance_ratio_.sum())
    ours, theirs = (np.linalg.norm(one[1:] - one[0], axis=1) for one in (places, fitted.transform(vectors)))
    assert ours / ours[0] == pytest.approx(theirs / theirs[0])
