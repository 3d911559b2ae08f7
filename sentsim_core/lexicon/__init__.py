"""WordNet as an immutable index, and the similarity of two words."""
