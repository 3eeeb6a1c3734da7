"""A folder's scan, as a page and as JSON."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ...alignment.passage import Passage, RewordedPassage
from ...files.documents.folders import Unread
from ...reports.viewer import Score, Shown, ShownPair, viewer
from ...text.prose import Span
from .common import Stretch
from .findings import Findings

_MOST_LISTED = 2000  # pairs of each kind


@dataclass(frozen=True)
class Report:
    folder: Path
    paths: list[Path]  # the essays', and then the sources'
    texts: list[str]
    unread: list[Unread]
    findings: Findings
    scores: list[list[Score]]  # for each pair
    notices: list[list[str]]  # for each document
    quoted: Sequence[Sequence[Span]]  # for each essay, unless quotations count

    def name(self, path: Path) -> str:
        return str(path.relative_to(self.folder) if self.folder in path.parents else path)

    @cached_property
    def names(self) -> list[str]:
        essays = len(self.findings.documents)
        return [self.name(path) + " (source)" * (n >= essays) for n, path in enumerate(self.paths)]

    @property
    def counts(self) -> dict[str, int]:
        essays = len(self.findings.documents)
        return {"documents": essays, "sources": len(self.paths) - essays}

    def plain(self) -> dict[str, Any]:
        findings, paths = self.findings, list(map(str, self.paths))
        pairs = [
            {
                "a": paths[pair.a],
                "b": paths[pair.b],
                "shared": pair.shared,
                "weight": pair.weight,
                "coverage": dict(zip("ab", pair.coverage, strict=True)),
                "measures": [{"measure": m, "dimension": d, "score": s} for d, m, s in scores],
                "passages": [self._plain(own, pair.a, pair.b) for own in pair.passages],
            }
            for pair, scores in zip(findings.pairs, self.scores, strict=True)
        ]

        def listed(stretches: list[Stretch]) -> list[dict[str, Any]]:
            return [
                {"text": text, "documents": count, "paths": [paths[n] for n in holders]}
                for text, count, holders, _ in stretches
            ]

        return {
            "read": self.counts,
            "unread": [file.to_dict() for file in self.unread],
            "notices": [
                {"path": path, "notice": notice}
                for path, own in zip(paths, self.notices, strict=True)
                for notice in own
            ],
            "pairs": pairs,
            "reworded": [
                {"a": paths[pair.a], "b": paths[pair.b], "strength": pair.strength}
                | {"passages": [self._plain(own, pair.a, pair.b) for own in pair.passages]}
                for pair in findings.reworded
            ],
            "documents": [
                {"path": paths[n], **d._asdict()} for n, d in enumerate(findings.documents)
            ],
            "groups": [[paths[number] for number in group] for group in findings.groups],
            "common": listed(findings.common),
            "widespread": listed(findings.widespread),
            "quotations": listed(findings.quotations),
            "uncited": [
                plain | {"quoted_in": [paths[number] for number in own.marked]}
                for plain, own in zip(listed(findings.uncited), findings.uncited, strict=True)
            ],
        }

    def page(self) -> str:
        findings, listed = self.findings, self.findings.pairs[:_MOST_LISTED]
        shown = {
            (pair.a, pair.b): ShownPair(*pair[:3], pair.weight, pair.coverage, scores)
            for pair, scores in zip(listed, self.scores, strict=False)
        }
        reworded = findings.reworded[:_MOST_LISTED]
        for a, b, passages in reworded:
            pair = shown.get((a, b), ShownPair(a, b, []))
            shown[a, b] = pair._replace(passages=[*pair.passages, *passages])
        ranks = {documents: rank for rank, documents in enumerate(shown, 1)}
        ranked = list(enumerate(listed, 1))
        return viewer(
            "scan",
            [Path(__file__).with_name(name) for name in ("finding.js", "overview.js")],
            list(map(self._shown, range(len(self.paths)))),
            list(shown.values()),
            report=self,
            names=self.names,
            listed=len(listed),
            direct=[both for both in ranked if not (both[1].is_indirect and findings.widespread)],
            indirect=[both for both in ranked if both[1].is_indirect],
            reworded=[(ranks[pair.a, pair.b], pair) for pair in reworded],
            partners=Counter(
                number for pair in {p[:2] for p in (*findings.pairs, *reworded)} for number in pair
            ),
            by_coverage=sorted(enumerate(findings.documents), key=lambda row: -row[1].coverage),
        )

    def _shown(self, number: int) -> Shown:
        findings, notices = self.findings, self.notices[number]
        shown = Shown(
            self.names[number], self.texts[number], findings.lengths[number], None, notices
        )
        if number >= len(findings.documents):
            return shown
        return shown._replace(
            coverage=findings.documents[number].coverage,
            discounted=findings.discounted[number],
            quoted=self.quoted[number] if self.quoted else (),
        )

    def _plain(self, passage: Passage, a: int, b: int) -> dict[str, Any]:
        found = asdict(passage) | {
            "a_text": self.texts[a][passage.a_start : passage.a_end],
            "b_text": self.texts[b][passage.b_start : passage.b_end],
        }
        if isinstance(passage, RewordedPassage):
            found["sentences"] = [self._plain(own, a, b) for own in passage.sentences]
        return found
