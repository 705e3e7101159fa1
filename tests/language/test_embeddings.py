import numpy as np
import pytest

from suchas.language.embeddings import embed, find_model
from suchas.model.errors import SuchasError


def test_a_vector_does_not_depend_on_its_neighbours_and_follows_meaning():
    model = find_model("default")
    violin, cello, tax = embed(["violin", "cello", "value added tax return"], model)
    assert np.array_equal(embed(["violin"], model)[0], violin)
    assert violin @ cello > violin @ tax + 0.2


def test_a_folder_without_the_model_is_refused(tmp_path):
    with pytest.raises(SuchasError, match="--embeddings none"):
        find_model(str(tmp_path))
