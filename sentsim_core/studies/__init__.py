"""Questions asked of whole data sets: they join the scorer, the data and the metrics."""
