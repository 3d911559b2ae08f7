"""The first start: get the language data and compile it."""

from sentsim_core.corpus import reference
from sentsim_core.lexicon import index
from sentsim_core.progress import Progress, part, quiet
from sentsim_core.resources import language, spacy_model
from sentsim_core.storage import paths
from sentsim_core.text import tagger


def is_ready() -> bool:
    """Whether the first start is behind us. A file damaged since then is rebuilt when it is read."""
    compiled = all((paths.language_folder() / name).is_file() for name in (index.FILE, reference.FILE))
    return compiled and spacy_model.find() is not None


def prepare(progress: Progress = quiet) -> None:
    """Fetch, verify and load everything, so that nothing later needs the network."""
    if spacy_model.find() is None:
        spacy_model.fetch(part(progress, 0, 0.1))
    language.fetch(part(progress, 0.1, 0.3))
    progress(0.3, "Indexing WordNet")
    index.wordnet()
    progress(0.7, "Loading the tagger")
    tagger.pipeline()
    progress(0.75, "Counting words in the reference corpus")
    reference.reference()
    progress(1, "Ready")
