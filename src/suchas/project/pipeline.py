"""Each way in, from text to a scored draft."""

from collections import Counter
from collections.abc import Iterable, Sequence

from suchas.corpus.shards import Corpus
from suchas.isa.bootstrapping import Schedule, learn_patterns
from suchas.isa.chains import without_drift
from suchas.isa.definitions import definitions
from suchas.isa.heads import head_pairs, merged
from suchas.isa.inference import inferred_pairs
from suchas.isa.patterns import KNOWN, SEED, Pattern, cue_of
from suchas.isa.reliability import reliable_pairs
from suchas.isa.scoring.calibration import calibrated
from suchas.isa.scoring.features import Knowledge
from suchas.isa.scoring.refit import refitted
from suchas.isa.scoring.stated import stated_pairs
from suchas.isa.sightings import Sighting, find_sightings
from suchas.language.embeddings import find_model
from suchas.language.keys import head_of
from suchas.model.decisions import Lessons
from suchas.model.draft import Draft, Pair, PatternRecord
from suchas.project.settings import Settings
from suchas.runtime.run import Run
from suchas.terms.meanings import Meanings
from suchas.terms.ranking import published_scores, termhood_scores
from suchas.terms.vectors import TermVectors
from suchas.terms.vocabulary import find_vocabulary

_LISTED_TERMS = 30_000
_WORDS_PER_SALIENT_TERM = 250
_SALIENT_TERMS = range(40, 6000)
_SUBJECTS = 5
_KINDS_OF_A_SUBJECT = 15
_UNTAUGHT = Lessons()


def build(corpus: Corpus, settings: Settings, run: Run, lessons: Lessons = _UNTAUGHT) -> Draft:
    if settings.method == "wolska":
        return _build_as_published(corpus, settings, run)
    model = find_model(settings.embeddings)
    meanings, patterns, sightings = gather(corpus, settings, run, lessons)
    vectors = TermVectors(model, run) if model else None
    with run.step("Scoring"):
        pairs, salient = score(meanings, sightings, vectors, lessons)
    if vectors:
        vectors.save()
    draft = _draft(meanings, meanings.best(_LISTED_TERMS), pairs, sightings, patterns)
    for key in salient:
        draft.terms[key].salient = True
    for key, sentence in definitions(sightings).items():
        draft.terms[key].definition = sentence
    return draft


def gather(
    corpus: Corpus, settings: Settings, run: Run, lessons: Lessons = _UNTAUGHT
) -> tuple[Meanings, list[Pattern], list[Sighting]]:
    """All that the default method reads from a corpus, before any scoring."""
    vocabulary = find_vocabulary(corpus, run, cue_of(KNOWN), settings.model)
    scores = termhood_scores(vocabulary)
    schedule = Schedule(6 if settings.rounds is None else settings.rounds, settings.kept_pairs, least_precision=0.7)
    patterns = learn_patterns(corpus, sorted(scores), KNOWN, schedule, run, lessons)
    meanings, sightings = find_sightings(vocabulary, scores, patterns, run, settings.model)
    return meanings, patterns, sightings


def score(
    meanings: Meanings, sightings: Sequence[Sighting], vectors: TermVectors | None, lessons: Lessons = _UNTAUGHT
) -> tuple[list[Pair], list[str]]:
    """The stated, head and inferred pairs; and the salient terms, which deserve a place without a sentence."""
    if not sightings:
        return [], []
    knowledge, salient = Knowledge(sightings, meanings, vectors), salient_terms(meanings)
    salient += sorted((set(map(meanings.resolve, lessons.kept)) & meanings.aliases.keys()) - set(salient))
    stated = stated_pairs(sightings, knowledge)
    pairs = merged(stated, head_pairs(stated, salient, knowledge))
    pairs += inferred_pairs(salient, pairs, knowledge)
    return calibrated(without_drift(refitted(pairs, sightings, lessons, knowledge), knowledge)), salient


def salient_terms(meanings: Meanings) -> list[str]:
    """The best terms, and further down the list the kinds of the very best: gender bias, in papers on bias."""
    count = max(meanings.vocabulary.corpus.words // _WORDS_PER_SALIENT_TERM, _SALIENT_TERMS.start)
    ranked, subjects = meanings.best(_SALIENT_TERMS.stop), meanings.best(_SUBJECTS)
    salient = [key for key in ranked[:count] if meanings.usage(key).frequency > 1]
    for subject in subjects:
        kinds = [key for key in ranked if head_of(key) == subject and meanings.usage(key).documents > 1]
        salient += [key for key in kinds[:_KINDS_OF_A_SUBJECT] if key not in salient]
    return salient


def _build_as_published(corpus: Corpus, settings: Settings, run: Run) -> Draft:
    vocabulary = find_vocabulary(corpus, run, cue_of([SEED]), settings.model)
    scores = published_scores(vocabulary)
    schedule = Schedule(15 if settings.rounds is None else settings.rounds, settings.kept_pairs)
    patterns = learn_patterns(corpus, sorted(scores), [SEED], schedule, run)
    meanings, sightings = find_sightings(vocabulary, scores, patterns, run, settings.model, published=True)
    return _draft(meanings, meanings.best(len(scores)), reliable_pairs(sightings), sightings, patterns)


def _draft(
    meanings: Meanings,
    listed: Iterable[str],
    pairs: list[Pair],
    sightings: Sequence[Sighting],
    patterns: Sequence[Pattern],
) -> Draft:
    keys = dict.fromkeys([*listed, *(key for pair in pairs for key in (pair.narrower, pair.broader))])
    found = Counter(name for name, _, _ in {(s.passage.pattern.name, s.narrower.key, s.broader.key) for s in sightings})
    return Draft(
        terms={key: meanings.term(key) for key in keys},
        pairs=pairs,
        evidence=[sighting.evidence() for sighting in sightings],
        patterns=[PatternRecord(p.name, p.round, p.reliability, found[p.name]) for p in patterns],
    )
