from pathlib import Path

import pytest

from ablata import AblataError
from ablata.runtime.settings import load_settings


def test_options_beat_variables_which_beat_the_file(monkeypatch):
    Path("ablata.toml").write_text('model = "file"\njobs = 3\ngrobid = "file"\n')
    monkeypatch.setenv("ABLATA_MODEL", "variable")
    monkeypatch.setenv("ABLATA_GROBID", "variable")

    settings = load_settings(model="option", grobid=None)

    assert (settings.model, settings.grobid, settings.jobs) == ("option", "variable", 3)


def test_the_file_can_be_saved_by_windows():
    Path("ablata.toml").write_bytes('\ufeffoffline = true\r\nworkspace = "w"\r\n'.encode())
    settings = load_settings()
    assert (settings.offline, settings.workspace) == (True, Path.cwd() / "w")


def test_an_empty_variable_is_unset(monkeypatch):
    monkeypatch.setenv("ABLATA_MODEL", "")
    assert load_settings().model is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('modle = "x"', "no setting 'modle'"),
        ("jobs = 0", "'jobs' cannot be 0"),
        ("budget = nan", "'budget' cannot be nan"),
        ("model = gpt", "not valid TOML"),
    ],
)
def test_a_bad_file_names_its_fault(text, cause):
    Path("ablata.toml").write_text(text)
    with pytest.raises(AblataError, match=cause):
        load_settings()


def test_a_bad_variable_names_itself(monkeypatch):
    monkeypatch.setenv("ABLATA_MODEL_PRICE", "cheap")
    with pytest.raises(AblataError, match="model_price"):
        load_settings()
