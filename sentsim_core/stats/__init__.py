"""Statistics on plain arrays of scores and labels: metrics, intervals, tests, the splitter and thresholds."""
