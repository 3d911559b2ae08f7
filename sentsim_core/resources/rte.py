"""The RTE challenges' XML, which is both a benchmark and part of the reference corpus."""

from xml.etree import ElementTree

FILES = tuple(f"rte/rte{number}_{split}.xml" for number in (1, 2, 3) for split in ("dev", "test"))


def parse(content: bytes) -> list[tuple[str, str, str, bool]]:
    """Each pair's id, text and hypothesis, and whether the text entails the hypothesis."""
    return [
        (
            pair.attrib["id"],
            pair.findtext("t", "").strip(),
            pair.findtext("h", "").strip(),
            pair.get("entailment", pair.get("value")) in ("YES", "TRUE"),
        )
        for pair in ElementTree.fromstring(content).iter("pair")
    ]
