"""Text in, taxonomy out.

>>> import suchas
>>> taxonomy = suchas.Project("nlp").build(["papers/"])  # doctest: +SKIP
>>> [link.narrower.label for link in taxonomy["classifier"].narrower]  # doctest: +SKIP
['support vector machine', 'decision tree', ...]
"""

from suchas.model.document import Document, Tag
from suchas.model.draft import Evidence
from suchas.model.errors import SuchasError, UnknownTermError
from suchas.model.taxonomy import Concept, Link, Taxonomy
from suchas.project.project import Project
from suchas.project.taxonomy import ProjectTaxonomy

__all__ = [
    "Concept",
    "Document",
    "Evidence",
    "Link",
    "Project",
    "ProjectTaxonomy",
    "SuchasError",
    "Tag",
    "Taxonomy",
    "UnknownTermError",
]
