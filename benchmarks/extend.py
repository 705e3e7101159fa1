"""How many hidden leaves of a gold taxonomy `extend` finds in corpora/general and puts back.

python -m benchmarks.extend DATA [CACHE]
"""

import random

from benchmarks.general import general
from benchmarks.organize import gold_tasks
from suchas.formats.assembly import Assembly
from suchas.graph.arrange import arrange
from suchas.graph.measures import ancestor_pairs
from suchas.language.keys import term_key
from suchas.model.decisions import Lessons
from suchas.pipelines.extend import Extension
from suchas.pipelines.settings import USUAL_VIEWS


def main() -> None:
    with general() as (data, text, run):
        tasks = dict(gold_tasks(data / "gold" / "wordnet"))
        print("| Gold | Hidden | Proposed | Under the right parent | Under a right ancestor | All proposals |")
        for name, task in tasks.items():
            edges = {(term_key(narrower.lower()), term_key(broader.lower())) for narrower, broader in task.edges}
            leaves = sorted({narrower for narrower, _ in task.edges} - {broader for _, broader in task.edges})
            hidden = set(random.Random(0).sample(leaves, len(leaves) // 10))
            vocabulary = Assembly()
            for narrower, broader in task.edges:
                if narrower not in hidden:
                    vocabulary.link(narrower, broader)
            extension = Extension(vocabulary.taxonomy())
            draft = extension.propose(text, run, Lessons())
            links = arrange(draft.terms, draft.pairs, USUAL_VIEWS["extend"]).links  # the surest first
            parent = {link.narrower: link.broader for link in reversed(links) if link.narrower not in extension.ids}
            back = []
            for leaf in sorted(key for label in hidden if (key := term_key(label.lower())) in parent):
                above = parent[leaf]
                while above in parent:  # through other proposals, up to a concept of the vocabulary
                    above = parent[above]
                back.append((leaf, term_key(extension.ids[above].lower())))
            right, near = (sum(pair in truth for pair in back) for truth in (edges, ancestor_pairs(edges)))
            print(f"| {name} | {len(hidden)} | {len(back)} | {right} | {near} | {len(parent):,} |", flush=True)


if __name__ == "__main__":
    main()
