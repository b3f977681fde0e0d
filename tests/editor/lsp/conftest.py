import pytest
from editing import Editor


@pytest.fixture
def editor(tmp_path):
    return Editor(tmp_path)
