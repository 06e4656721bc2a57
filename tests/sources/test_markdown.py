from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sources import assert_well_formed, blocks, cited

from ablata.ingest.formats.markdown import read_markdown
from ablata.schemas.errors import AblataError

PAPER = """# **WideNet**: Going Wider

Ada Dam, Bo Li (2019)

**Abstract.** We go
*wider* than [others](http://example.org) [2].

## 1. Method

- One ![plot](plot.png)part

```python
ignored()
```

## 1.1 Results

Table 1: Scores.

| Model | Top-1 |
|---|---|
| `Net` | 1.5 |

<table><tr><td>Net</td><td><b>2</b> &amp; 3</td></tr></table>

## References

1. K. Ames. Deep nets for all. In NIPS, 2016.
2. J. Cho. Dropout once again. In ICML, 2015.

## Proofs

None.
"""


def test_a_paper_keeps_its_structure():
    document = read_markdown(PAPER.encode())
    work = document.work
    assert (work.title, work.authors, work.year) == ("WideNet: Going Wider", ["Ada Dam", "Bo Li"], 2019)
    assert [block for block in blocks(document) if block[0] not in ("heading", "other")] == [
        ("paragraph", "We go wider than others [2]."),
        ("paragraph", "• One part"),
        ("caption", "Table 1: Scores."),
        ("table", "Model\tTop-1\nNet\t1.5"),
        ("table", "Net\t2 & 3"),
        ("paragraph", "None."),
    ]
    assert [(section.title, section.level, section.appendix) for section in document.sections] == [
        ("Abstract", 1, False),
        ("Method", 1, False),
        ("Results", 2, False),
        ("Proofs", 1, True),
    ]
    assert [(marker, [work.title for work in works]) for marker, works in cited(document)] == [
        ("[2]", ["Dropout once again"])
    ]


def test_a_file_saved_on_windows_reads_the_same():
    assert read_markdown(PAPER.replace("\n", "\r\n").encode("utf-8-sig")) == read_markdown(PAPER.encode())


def test_pandoc_front_matter_and_keys():
    document = read_markdown(
        b"---\nTitle: 'Net: Wider'\nauthor:\n  - name: Ada Dam\n  - Bo Li\n"
        b"date: 2019-07-26\nabstract: Short.\n---\n"
        b"# Background\nAs before [see @ames16; @cho], not [a@b.org].\n"
    )
    work = document.work
    assert (work.title, work.authors, work.year, work.month) == ("Net: Wider", ["Ada Dam", "Bo Li"], 2019, 7)
    assert [section.title for section in document.sections] == ["Abstract", "Background"]
    assert [[work.key for work in works] for _, works in cited(document)] == [["ames16", "cho"]]


@pytest.mark.parametrize("opening", ["# A comment\n", "\n", "header-includes: x\n", '"date created": 1\n'])
def test_front_matter_may_begin_with_anything(opening):
    document = read_markdown(f"---\n{opening}title: Net\n---\nText.".encode())
    assert (document.work.title, document.text) == ("Net", "Text.")


def test_pandoc_keys_find_their_entries():
    document = read_markdown(
        b"Unlike @ames16 and @someone, we widen [@cho; @ames16], as in [@fig:wide].",
        b"@article{Ames16, title={Deep Nets}, year=2016}\n@misc{other, title={Not Cited}}",
    )
    assert [(marker, [work.title or work.key for work in works]) for marker, works in cited(document)] == [
        ("@ames16", ["Deep Nets"]),
        ("[@cho; @ames16]", ["cho", "Deep Nets"]),
    ]
    assert len(document.references) == 2


def test_the_marks_of_pandoc_and_obsidian_stay_out_of_quotes():
    document = read_markdown(
        "# Net\n## Abstract {-}\nWe widen [[ResNet]] and [[Notes/BERT|BERT]].[^1] Cafe\u0301 too.\n\n"
        "[^1]: Only a little.\n\n## Method {#sec:method}".encode()
    )
    assert blocks(document) == [
        ("heading", "Abstract"),
        ("paragraph", "We widen ResNet and BERT. Café too."),
        ("footnote", "Only a little."),
        ("heading", "Method"),
    ]


def test_a_converters_front_matter_is_not_prose():
    document = read_markdown(
        b"# Net\n## Ada Dam<sup>1</sup> Bo Li<sup>2</sup>\nSome Place\n## Abstract\nShort."
    )
    assert document.work.authors == ["Ada Dam", "Bo Li"]
    assert [kind for kind, _ in blocks(document)] == ["other", "other", "heading", "paragraph"]


def test_what_is_not_stated_stays_unknown():
    assert not read_markdown(b"## Introduction\n\nIn 2019 we began.").work.model_dump(exclude_defaults=True)


def test_broken_front_matter_is_named():
    with pytest.raises(AblataError, match=r"front matter .*line 2"):
        read_markdown(b"---\ntitle: Net: Wider\n---\nText.")


LINES = [
    *PAPER.splitlines(),
    "---",
    "title: A",
    "author: {a: b}",
    "> > q",
    "[@k]",
    "@k [^1]",
    "[1]",
    "#",
    "$$x$$",
    "|",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(LINES) | st.text(max_size=4), max_size=20))
def test_any_text_gives_a_well_formed_document_or_a_refusal(lines):
    with suppress(AblataError):
        assert_well_formed(read_markdown("\n".join(lines).encode()))


def test_more_words_than_any_paper_has_are_refused():
    with pytest.raises(AblataError, match="more than 1,000,000 words"):
        read_markdown(b"word " * 1_000_001)
