import pytest
from hypothesis import given
from hypothesis import strategies as st

from ablata.ingest.remote import is_remote
from ablata.ingest.remote.address import parse_address

SPELLINGS = {
    "arxiv:1907.11692": [
        "1907.11692",
        " 1907.11692.\n",
        "arXiv:1907.11692",
        "ARXIV: 1907.11692 [cs.CL]",
        "arXiv preprint arXiv:1907.11692",
        "abs/1907.11692",
        "arxiv.org/abs/1907.11692",
        "<https://www.arxiv.org/abs/1907.11692?context=cs>",
        "http://export.arxiv.org/pdf/1907.11692.pdf#page=3",
        "https://huggingface.co/papers/1907.11692",
        "10.48550/arXiv.1907.11692",
        "https://doi.org/10.48550/ARXIV.1907.11692",
    ],
    "arxiv:1412.6980v9": ["1412.6980V9", "https://arxiv.org/html/1412.6980v9/"],
    "arxiv:math/0309136": ["math.GT/0309136", "https://arxiv.org/abs/math/0309136"],
    "arxiv:hep-th/9901001": ["arXiv:hep-th/9901001"],
    "doi:10.18653/v1/n19-1423": [
        "10.18653/v1/N19-1423",
        "DOI: 10.18653/v1/N19-1423.",
        "doi.org/10.18653/v1/N19-1423",
        "http://dx.doi.org/10.18653%2Fv1%2FN19-1423?via=x",
        "doi: https://doi.org/10.18653/v1/N19-1423",
    ],
    "doi:10.1002/(sici)1097-4571(199009)41:6<391::aid-asi1>3.0.co;2-9": [
        "10.1002/(SICI)1097-4571(199009)41:6<391::AID-ASI1>3.0.CO;2-9"
    ],
    "https://www.example.org/A.pdf?id=B": ["www.example.org/A.pdf?id=B#page=2"],
}


@pytest.mark.parametrize(("clean", "typed"), [(key, one) for key, all in SPELLINGS.items() for one in all])
def test_every_spelling_is_one_address(clean, typed):
    assert str(parse_address(typed)) == clean


@pytest.mark.parametrize(
    "text",
    ["", "paper.pdf", "1907.11692.pdf", "papers/1907.11692", "papers/2024001", "1913.11692", "file:///a.pdf"],
)
def test_a_mistyped_path_is_not_looked_up(text):
    assert not is_remote(text)


@given(
    st.lists(st.sampled_from(["arxiv:", "doi.org/", "10.1234/", "1907.11692", "v2", "/", "%41", "x", " "]))
)
def test_an_address_reads_back_as_itself(parts):
    if address := parse_address("".join(parts)):
        assert parse_address(str(address)) == address
