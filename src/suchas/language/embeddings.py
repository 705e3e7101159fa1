"""Vectors for terms, from a small sentence encoder that is fetched once."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from suchas.model.errors import SuchasError

Vectors = npt.NDArray[np.float32]
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
SIZE = 384
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_OTHER_WAYS = (
    f"Give a folder that holds {' and '.join(_FILES)} from huggingface.co/{REPOSITORY} with --embeddings DIR, "
    "or do without, at some cost in quality, with --embeddings none."
)


def find_model(setting: str) -> Path | None:
    """The model's folder for "default" or a path, and None for "none". Fails at once if it cannot be had."""
    if setting.lower() == "none":
        return None
    folder = _fetch() if setting == "default" else Path(setting).expanduser().absolute()
    try:
        size = embed(["test"], folder).shape[1]
    except Exception as error:  # onnxruntime and tokenizers raise their own kinds
        raise SuchasError(f"{folder} does not hold the embedding model. {_OTHER_WAYS}") from error
    if size != SIZE:
        raise SuchasError(f"{folder} holds another model than the one the score was trained with. {_OTHER_WAYS}")
    return folder


def _fetch() -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    paths = [try_to_load_from_cache(REPOSITORY, name) for name in _FILES]
    if not all(isinstance(path, str) for path in paths):
        try:
            paths = [hf_hub_download(REPOSITORY, name) for name in _FILES]
        except Exception as error:  # the hub's errors and its HTTP client's have no common base
            raise SuchasError(
                f"The embedding model (23 MB) could not be fetched ({type(error).__name__}). {_OTHER_WAYS}"
            ) from error
    return Path(str(paths[-1])).parent


@cache
def _load(folder: Path) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.padding = None
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    weights = folder / _FILES[0] if (folder / _FILES[0]).exists() else folder / Path(_FILES[0]).name
    return tokenizer.compile(), onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])


def embed(texts: list[str], folder: Path) -> Vectors:
    """A unit vector for each text. One a call, because a quantized model's output depends on its batch."""
    tokenizer, session = _load(folder)
    vectors = []
    for text in texts:
        ids = np.array([tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = session.run(None, inputs)[0][0].mean(axis=0)
        vectors.append(vector / np.linalg.norm(vector))
    return np.array(vectors, np.float32)
