"""Cutting elements out of XML leaves the rest as a parser would have read it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma._kernel.text.xml_cuts import Cutter

CUTTER = Cutter(["list"], ["ref"])


@pytest.mark.parametrize(
    ("block", "left"),
    [
        (b"a<list>b<c/></list>d", b"ad"),
        (b'<list\nn="1">\n</list>a\n', b"\n\na\n"),
        (b'<ref id="1">\na</ref><ref>b</ref>', b"<ref/>\n<ref/>"),
        (b"<list><list>a</list>b</list>", b"<list>b</list>"),
        (b"<list><lists>a</lists></list>b", b"b"),
    ],
)
def test_whole_elements_go_and_their_line_ends_stay(block, left):
    assert CUTTER.cut(block) == left


@pytest.mark.parametrize(
    "block",
    [b"", b"<", b"<list/>a</list>", b"<lists>a</lists>", b"<list>a</lis", b'<list a="/">b</list>'],
)
def test_what_is_not_plainly_one_element_stays(block):
    assert CUTTER.cut(block) == block


@pytest.mark.parametrize("block", [b"<!-- <list> --></list>", b"<list><![CDATA[</list>]]></list>"])
def test_a_block_with_verbatim_text_is_refused(block):
    assert CUTTER.cut(block) is None


@given(st.lists(st.sampled_from(b"< > / list ref a <list> </list> <ref> </ref> \n".split(b" "))))
def test_no_line_end_is_lost_whatever_the_markup(pieces):
    left = CUTTER.cut(block := b"".join(pieces))
    assert len(left) <= len(block)
    assert left.count(b"\n") == block.count(b"\n")
