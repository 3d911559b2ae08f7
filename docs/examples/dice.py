from sentsim_core import Result, Term, Terms, measure


@measure(title="Dice")
def dice(pair):
    """Twice the shared content words, against the words of both sentences."""
    a = {token.word for token in pair.a.content}
    b = {token.word for token in pair.b.content}
    terms = (Term("shared", len(a & b), "words in both"), Term("total", len(a) + len(b), "words in A and in B"))
    return Result(2 * len(a & b) / (len(a) + len(b)), [Terms("Dice", terms, "2 * shared / total")])
