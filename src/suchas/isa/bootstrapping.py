"""Learn patterns from the pairs that known patterns find (Wolska, Schäfer and Pham, 2011)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from suchas.corpus.shards import Corpus
from suchas.isa.gaps import write_gaps
from suchas.isa.patterns import Pattern, learned
from suchas.language.lexicon import PASSING_MODIFIERS, TRANSPARENT_NOUNS
from suchas.model.decisions import Lessons
from suchas.runtime.run import Run
from suchas.terms.stream import PhraseIndex

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


@dataclass(frozen=True)
class Schedule:
    rounds: int
    kept_pairs: int = 3000
    # The share of a body's pairs that must be kept pairs, relative to that share for the known patterns.
    least_precision: float = 0.0


_FEWEST_TEACHERS = 4
# Standard deviations by which one direction must outnumber the other: "and" and "or" have none.
_ONE_WAY = 2.0
# "Of" and "in" find many pairs by being everywhere. A body's mean PMI must be near that of the known ones.
_LEAST_ASSOCIATION = 0.7

# Pointwise mutual information from probabilities, clipped at 0, with Pantel and Ravichandran's discount.
_WEIGH = """
    CREATE TABLE seen AS
    WITH counted AS (SELECT x, y, hash(body) AS body, count(*) AS n FROM gaps GROUP BY ALL),
         by_pair AS (SELECT x, y, sum(n) AS n FROM counted GROUP BY ALL)
    SELECT x, y, body,
           (1000 * greatest(ln(c.n::DOUBLE * (SELECT sum(n) FROM bodies) / by_pair.n / bodies.n), 0) * c.n / (c.n + 1)
            * least(by_pair.n, bodies.n) / (least(by_pair.n, bodies.n) + 1))::INTEGER AS pmi
    FROM counted c JOIN by_pair USING (x, y) JOIN bodies USING (body)
"""
_KEEP_PAIRS = """
    CREATE OR REPLACE TABLE kept AS
    WITH best AS (
        SELECT if(broader_first, y, x) AS narrower, if(broader_first, x, y) AS broader,
               sum(pmi * reliability)::BIGINT AS reliability
        FROM seen JOIN known USING (body) GROUP BY ALL ORDER BY 3 DESC, 1, 2 LIMIT ?
    )
    SELECT * FROM best ANTI JOIN judged USING (narrower, broader) WHERE reliability > 0
    UNION ALL
    SELECT narrower, broader, vote * (SELECT coalesce(max(reliability), 1) FROM best) FROM judged
"""
_RANK_BODIES = """
    WITH met AS (
        SELECT body, true AS broader_first, broader, pmi, reliability
        FROM seen JOIN kept ON x = broader AND y = narrower
        UNION ALL
        SELECT body, false, broader, pmi, reliability FROM seen JOIN kept ON x = narrower AND y = broader
    ), ranked AS (
        SELECT body, broader_first, sum(sign(reliability))::BIGINT AS teachers, count(DISTINCT broader) AS classes,
               sum(pmi::HUGEINT * reliability) AS reliability,
               sum(count(*)) OVER (PARTITION BY body) AS both_ways
        FROM met GROUP BY body, broader_first
    )
    SELECT text, broader_first, teachers, reliability, n FROM ranked JOIN bodies USING (body)
    WHERE classes >= ? AND 2 * teachers - both_ways >= ? * sqrt(abs(both_ways)) ORDER BY text
"""


def learn_patterns(
    corpus: Corpus,
    terms: Sequence[str],
    start: Sequence[Pattern],
    schedule: Schedule,
    run: Run,
    lessons: Lessons | None = None,
) -> list[Pattern]:
    """The patterns in `start`, and then one more from each round.

    A pair that a person accepted is always among the kept ones; one that they rejected counts against its bodies.
    """
    if not schedule.rounds:
        return list(start)
    folder = run.scratch("gaps")
    # These belong to the pattern: "for example", "is a kind of", "and other".
    terms = [key for key in terms if key not in TRANSPARENT_NOUNS and key.partition(" ")[0] not in PASSING_MODIFIERS]
    terms = [key for key in terms if " of " not in key or key.partition(" ")[0] not in TRANSPARENT_NOUNS]
    write = partial(write_gaps, index=PhraseIndex.write(terms, folder), folder=folder)
    list(run.map("Reading between terms", write, corpus.shards))
    with run.step("Learning patterns"), run.sql() as sql:
        sql.read_parquet(str(folder / "*.parquet")).create_view("gaps")
        sql.execute(
            "CREATE TABLE bodies AS SELECT hash(body) AS body, body AS text, count(*) AS n FROM gaps "
            "GROUP BY gaps.body HAVING n >= ?",
            [_FEWEST_TEACHERS],
        )
        sql.execute(_WEIGH)
        sql.execute("CREATE TABLE known (body UBIGINT, broader_first BOOLEAN, reliability BIGINT)")
        _note_verdicts(sql, lessons or Lessons(), terms)
        patterns: list[Pattern] = []
        for pattern in start:
            _adopt(sql, pattern, patterns)
        for round in range(1, schedule.rounds + 1):
            if (best := _best_new_pattern(sql, patterns, schedule, round)) is None:
                break
            _adopt(sql, best, patterns)
    return patterns


def _note_verdicts(sql: "DuckDBPyConnection", lessons: Lessons, terms: Sequence[str]) -> None:
    number = {key: at for at, key in enumerate(terms)}
    sql.execute("CREATE TABLE judged (narrower INTEGER, broader INTEGER, vote INTEGER)")
    for pairs, vote in ((lessons.accepted, 1), (lessons.rejected, -1)):
        known = [(number[n], number[b]) for n, b in pairs if n in number and b in number]
        sql.execute(
            "INSERT INTO judged SELECT unnest(?), unnest(?), ?", [[n for n, _ in known], [b for _, b in known], vote]
        )


def _texts(pattern: Pattern) -> list[str]:
    return [(f"{pattern.prefix}|" if pattern.prefix else "") + " ".join(body) for body in pattern.bodies]


def _adopt(sql: "DuckDBPyConnection", pattern: Pattern, patterns: list[Pattern]) -> None:
    patterns.append(pattern)
    if pattern.teaches:
        values = [_texts(pattern), pattern.broader_first, round(1000 * pattern.reliability)]
        sql.execute("INSERT INTO known SELECT hash(unnest(?)), ?, ?", values)


def _best_new_pattern(
    sql: "DuckDBPyConnection", patterns: list[Pattern], schedule: Schedule, number: int
) -> Pattern | None:
    sql.execute(_KEEP_PAIRS, [schedule.kept_pairs])
    bodies = sql.execute(_RANK_BODIES, [_FEWEST_TEACHERS, _ONE_WAY]).fetchall()
    taken = {text for pattern in patterns for text in _texts(pattern)}
    old = [body[2:] for body in bodies if body[0] in taken]
    found, weight, used = (max(sum(column), 1) for column in zip((0, 0, 0), *old, strict=True))
    new = [
        (text, broader_first, teachers, reliability)
        for text, broader_first, teachers, reliability, uses in bodies
        if not _is_covered(text, taken)
        and teachers / uses >= schedule.least_precision * found / used
        and reliability / teachers >= _LEAST_ASSOCIATION * weight / found
    ]
    if not new:
        return None
    most_reliable = max(body[3] for body in bodies) or 1
    most_productive = max(body[2] for body in bodies)
    text, broader_first, _, reliability = max(new, key=lambda body: body[2] / most_productive + body[3] / most_reliable)
    return learned(text, broader_first, number, round(max(reliability / most_reliable, 0.001), 3))


def _is_covered(text: str, taken: set[str]) -> bool:
    """Whether a known body is part of this one, and so finds its pairs already."""
    between = f" {text.rpartition('|')[2]} "
    return text in taken or any(f" {other} " in between for other in taken if "|" not in other and len(other) > 3)
