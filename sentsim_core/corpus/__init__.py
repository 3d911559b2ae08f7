"""Word statistics: document frequencies of a corpus, and the reference corpus with its co-occurrences."""
