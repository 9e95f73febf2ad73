"""Words that the lexicon lacks, placed among those that it has by a small sentence-embedding model."""

import hashlib
import logging
import os
import uuid
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from witting.core import extras
from witting.core.compile import Array
from witting.core.errors import WittingError
from witting.scenario.describing.lexicon import PROPERTIES, Kind, Quality, kinds, qualities

MODEL, _FILES = "Xenova/all-MiniLM-L6-v2", ("tokenizer.json", "onnx/model.onnx")
#: The regression's penalty, and the score from which a property holds. Both were chosen by leaving words out.
_RIDGE, _LIKELY = 0.2, 0.4
#: The similarity from which an unknown quality is taken for a known one, and a sentence for a purpose.
_SYNONYM, _PARAPHRASE = 0.7, 0.42
#: For descriptions that name no thing.
_PURPOSES = {
    "edible": ("something to eat", "it satisfies hunger", "it tastes good and fills the stomach"),
    "drinkable": ("something to drink", "it quenches thirst"),
    "hot": ("it gives off heat", "it keeps you warm"),
    "cold": ("it is freezing to the touch", "it makes you shiver"),
    "dangerous": ("it will hurt or kill you", "it causes injury"),
    "light": ("it lights up the dark", "you can see and read by it at night"),
    "loud": ("it makes a lot of noise", "you can hear it from far away"),
    "shelter": ("a safe place to sleep", "it protects you from rain and weather"),
    "social": ("someone to talk to and play with", "it keeps you company"),
    "": ("an ordinary object", "a thing that does nothing", "something small and round", "a strange thing"),
}
#: The families that change the sense of other words, and so are never guessed.
_ODD = ("picture", "part")
_BATCHES = 80
_log = logging.getLogger("witting")


class Meanings:
    def __init__(self, tokenizer: Path, weights: Path, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer, options = Tokenizer.from_file(tokenizer).compile(), onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(weights), options, ["CPUExecutionProvider"])
        self._purposes = [(name, text) for name, texts in _PURPOSES.items() for text in texts]
        self._kinds, self._qualities = list(kinds().values()), list(qualities().values())
        known = self._kept(
            [*map(_as_a_thing, kinds()), *qualities(), *(text for _, text in self._purposes)], folder
        )
        ends = np.cumsum([len(self._kinds), len(self._qualities)])
        self._of_kinds, self._of_qualities, self._of_purposes = np.split(known, ends)
        inputs = np.column_stack([self._of_kinds, np.ones(len(self._kinds))])
        wanted = np.array([[each in kind.has for each in PROPERTIES] for kind in self._kinds], float)
        self._weights = np.linalg.solve(
            inputs.T @ inputs + _RIDGE * np.eye(inputs.shape[1]), inputs.T @ wanted
        )

    def _kept(self, texts: list[str], folder: Path) -> Array:
        """The lexicon's embeddings take seconds, and so are kept on disk."""
        path = folder / f"{hashlib.sha256(repr([MODEL, texts]).encode()).hexdigest()[:16]}.npy"
        if not path.is_file():
            _log.warning("Witting is learning its words for describing objects; this happens once.")
            order = np.argsort([len(text) for text in texts], kind="stable")
            pieces = [self._embed([texts[at] for at in batch]) for batch in np.array_split(order, _BATCHES)]
            partial = path.with_name(f"{uuid.uuid4().hex}.npy")
            np.save(partial, np.concatenate(pieces)[np.argsort(order)])
            os.replace(partial, path)
        kept: Array = np.load(path)
        return kept

    def _embed(self, texts: Sequence[str]) -> Array:
        """Unit vectors: the mean of each text's tokens."""
        from tokenizers import Padding

        encoded = self._tokenizer.encode_batch(list(texts), padding=Padding())
        ids = np.array([each.ids for each in encoded], np.int64)
        mask = np.array([each.attention_mask for each in encoded], np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        sums = (self._session.run(None, inputs)[0] * mask[..., None]).sum(axis=1, dtype=np.float32)
        unit: Array = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return unit

    def kind(self, word: str, phrase: str) -> Kind:
        """A regression over the lexicon gives its chief property, and the nearest such thing its family."""
        meaning = self._embed([_as_a_thing(word), _as_a_thing(phrase)]).T @ (0.75, 0.25)
        meaning /= np.linalg.norm(meaning)
        scores = np.append(meaning, 1) @ self._weights
        has = frozenset([PROPERTIES[scores.argmax()]] if scores.max() >= _LIKELY else [])
        similarity = self._of_kinds @ meaning + [
            kind.has == has and kind.family not in _ODD for kind in self._kinds
        ]
        return replace(self._kinds[int(similarity.argmax())], has=has)

    def qualities(self, word: str) -> tuple[Quality, ...]:
        """Those of its nearest synonym. Opposites lie close too, so only what a quality gives is guessed."""
        similarity = self._of_qualities @ self._embed([word])[0]
        nearest = self._qualities[int(similarity.argmax())] if similarity.max() >= _SYNONYM else ()
        return tuple(quality for quality in nearest if quality.gives and not quality.stops)

    def purpose(self, text: str) -> set[str]:
        similarity = self._of_purposes @ self._embed([text])[0]
        return (
            {self._purposes[int(similarity.argmax())][0]} - {""} if similarity.max() >= _PARAPHRASE else set()
        )


def _as_a_thing(words: str) -> str:
    return f"a {words}"


@cache
def load() -> Meanings | str:
    """The model, which is fetched once; or why there is none."""
    try:
        extras.need("words", "reading unusual words", "huggingface_hub", "onnxruntime", "tokenizers")
    except WittingError as hint:
        return str(hint)
    from huggingface_hub import cached_assets_path, hf_hub_download, try_to_load_from_cache

    try:
        paths = [try_to_load_from_cache(MODEL, name) for name in _FILES]
        if not all(isinstance(path, str) for path in paths):
            _log.warning("Witting is fetching %s (90 MB) for describing objects; this happens once.", MODEL)
            paths = [hf_hub_download(MODEL, name) for name in _FILES]
        return Meanings(Path(str(paths[0])), Path(str(paths[1])), cached_assets_path("witting"))
    except Exception as error:  # The network, the disk and the runtime each fail in their own ways.
        return f"{MODEL} could not be loaded ({type(error).__name__})"
